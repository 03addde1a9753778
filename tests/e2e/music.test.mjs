// The library's players on a BBC Micro: pitches are measured from the sound that it makes.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Scratch } from "./support/scratch.mjs";

const WAV_HEADER = 44;
const RATE_FIELD = 24;

// Runs a source that defines `begin` and `tick` for a second, and gives a way to measure it.
function listen(scratch, source) {
    scratch.write(
        "play.6502",
        `ORG &1900
        .start JSR begin
        .frame LDA #19 : JSR &FFF4 : JSR tick : JMP frame
        ${source}`,
    );
    scratch.adder("run", "play.6502", "--frames", "50", "--audio", "heard.wav");
    const file = scratch.read("heard.wav");
    const rate = file.readUInt32LE(RATE_FIELD);
    return (start, end) => {
        const length = Math.floor((end - start) * rate);
        const samples = Array.from({ length }, (_, n) => file.readInt16LE(WAV_HEADER + 2 * Math.floor(start * rate + n)));
        const middle = (Math.max(...samples) + Math.min(...samples)) / 2;
        const rises = samples.flatMap((sample, n) => (samples[n - 1] <= middle && sample > middle ? [n] : []));
        return ((rises.length - 1) * rate) / (rises.at(-1) - rises[0]);
    };
}

const assertNear = (heard, hertz) => assert.ok(Math.abs(heard / hertz - 1) < 0.005, `${heard} Hz, not ${hertz}`);

test("a tune and an effect sound at their frequencies", (t) => {
    const heard = listen(
        new Scratch(t),
        `INCLUDE "adder/music"
        tick = music_tick
        .begin MUSIC_PLAY theme : MUSIC_EFFECT 1, effect : RTS
        .theme EQUW 0, notes, 0, 0
        .notes EQUB @tune("A4:35 C3:15", chip="sn76489")
        .effect EQUB @tune("E5:20", chip="sn76489")`,
    );
    assertNear(heard(0.15, 0.35), 659.26);
    assertNear(heard(0.5, 0.68), 440);
    assertNear(heard(0.82, 0.98), 130.81);
});

test("a Master System's VGM keeps its pitches", (t) => {
    const scratch = new Scratch(t);
    const CLOCK = 3579545;
    const header = Buffer.alloc(64);
    header.write("Vgm ");
    header.writeUInt32LE(0x101, 8);
    header.writeUInt32LE(CLOCK, 12);
    const held = (...bytes) => [...bytes.flatMap((byte) => [0x50, byte]), ...Array(30).fill(0x62)];
    // A period of 254, and then periodic noise from a period of 100.
    const commands = [...held(0x8e, 0x0f, 0x90), ...held(0x9f, 0xc4, 0x06, 0xe3, 0xf0), 0x66];
    scratch.write("tune.vgm", Buffer.concat([header, Buffer.from(commands)]));
    const heard = listen(
        scratch,
        `INCLUDE "adder/vgm"
        tick = vgm_tick
        .begin VGM_PLAY tune : RTS
        .tune EQUB @vgm("tune.vgm")`,
    );
    assertNear(heard(0.15, 0.45), CLOCK / 32 / 254);
    assertNear(heard(0.65, 0.98), CLOCK / 32 / 100 / 16);
});
