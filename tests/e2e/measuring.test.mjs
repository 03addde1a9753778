// Profiles, sound and watchpoints on the BBC Micro, against figures worked out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Scratch } from "./support/scratch.mjs";

test("a profile is exact, whatever the interrupts do, and a note has its frequency", (context) => {
    const scratch = new Scratch(context);
    // The sound chip divides 125 kHz by the period that it is given.
    const PERIOD = 284;
    scratch.write("a.6502", `ORG &2000
.start SEI : LDA #&FF : STA &FE43
LDA #${0xc0 | (PERIOD & 15)} : JSR sound : LDA #${PERIOD >> 4} : JSR sound : LDA #&D0 : JSR sound
CLI : LDA #9 : STA &70
.frame LDA #19 : JSR &FFF4 : JSR work : DEC &70 : BNE frame
.idle JMP idle
.work LDY #20
.again JSR delay : DEY : BNE again : RTS
.delay LDX #100
.spin DEX : BNE spin : RTS
.sound STA &FE4F : LDA #0 : STA &FE40 : FOR n, 1, 8 : NOP : NEXT : LDA #8 : STA &FE40 : RTS
`);
    const profile = scratch.adder("run", "a.6502", "--frames", "60", "--profile", "-", "--audio", "a.wav");
    const row = (name) => profile.match(new RegExp(`^${name} +(\\d+) +(\\d+) +(\\d+) +(\\d+)`, "m")).slice(1).map(Number);
    const delay = 2 + 100 * (2 + 3) - 1 + 6;
    const work = 2 + 20 * (6 + 2 + 3) - 1 + 6;
    assert.deepEqual(row("delay"), [9 * 20, 9 * 20 * delay, 9 * 20 * delay, 0]);
    assert.deepEqual(row("work"), [9, 9 * work, 9 * (work + 20 * delay), 0]);
    assert.ok(row("OSBYTE")[3] > 8 * 20_000, "the wait for vertical sync is waiting");
    assert.ok(row("\\(interrupts\\)")[0] > 60);

    const file = scratch.read("a.wav");
    const rate = file.readUInt32LE(24);
    const second = Array.from({ length: rate }, (_, at) => file.readInt16LE(file.length - 2 * (rate - at)));
    const middle = (Math.min(...second) + Math.max(...second)) / 2;
    const rises = second.filter((sample, at) => sample > middle && second[at - 1] <= middle).length;
    assert.ok(Math.abs(rises - 125_000 / PERIOD) <= 1, `${rises} Hz`);
});

test("a watchpoint names the instruction", (context) => {
    const scratch = new Scratch(context);
    scratch.write("a.6502", "ORG &2000\n.start LDX #0\n.more STA table, X\nINX : BNE more\n.table SKIP 4\n.lives EQUB 3\n");
    const { stderr } = scratch.attempt(["run", "a.6502", "--frames", "1", "--break-write", "lives"]);
    assert.match(stderr, /lives, now &.., was written by\n {2}&2002 more, a.6502:3: [^]* X &04/);
});
