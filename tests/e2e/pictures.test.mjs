// What @bbc and @tune make is what a BBC Micro shows and plays.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { Beeb } from "./support/beeb.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

const LINES = 256;
const WHITE = 7;

// Each mode's default colours, with red as 1, green as 2 and blue as 4.
const MODES = [
    { mode: 0, width: 640, screen: 0x3000, colours: [0, 7] },
    { mode: 1, width: 320, screen: 0x3000, colours: [0, 1, 3, 7] },
    { mode: 2, width: 160, screen: 0x3000, colours: [0, 1, 2, 3, 4, 5, 6, 7] },
    { mode: 4, width: 320, screen: 0x5800, colours: [0, 7] },
    { mode: 5, width: 160, screen: 0x5800, colours: [0, 1, 3, 7] },
];

const rgb = (colour) => [1, 2, 4].map((bit) => (colour & bit ? 255 : 0));

function colourAt(picture, x, y) {
    const start = 4 * (y * picture.width + x);
    return [0, 1, 2].reduce((sum, channel) => sum | ((picture.data[start + channel] >> 7) << channel), 0);
}

// Noise inside a white frame, which shows where the screen's edges are.
function noise(width, colours) {
    const picture = new PNG({ width, height: LINES });
    let seed = width + colours.length;
    for (let y = 0; y < LINES; y++) {
        for (let x = 0; x < width; x++) {
            seed = (seed * 48271) % 0x7fffffff;
            const edge = x % (width - 1) === 0 || y % (LINES - 1) === 0;
            picture.data.set([...rgb(edge ? WHITE : colours[(seed >> 8) % colours.length]), 255], 4 * (y * width + x));
        }
    }
    return picture;
}

// The colour in the middle of each of the mode's pixels, within the part of the frame that is lit.
function sampler(frame, width) {
    const lit = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
    for (let y = 0; y < frame.height; y++) {
        for (let x = 0; x < frame.width; x++) {
            if (colourAt(frame, x, y) !== 0) {
                lit.left = Math.min(lit.left, x);
                lit.top = Math.min(lit.top, y);
                lit.right = Math.max(lit.right, x + 1);
                lit.bottom = y + 1;
            }
        }
    }
    const across = (lit.right - lit.left) / width;
    const down = (lit.bottom - lit.top) / LINES;
    return (x, y) => colourAt(frame, Math.floor(lit.left + (x + 0.5) * across), Math.floor(lit.top + (y + 0.5) * down));
}

for (const { mode, width, screen, colours } of MODES) {
    test(`a picture in mode ${mode} appears as it is in the PNG`, async (t) => {
        const scratch = new Scratch(t);
        const picture = noise(width, colours);
        const palette = colours.map((colour) => Buffer.from(rgb(colour)).toString("hex")).join(" ");
        scratch.write("noise.png", PNG.sync.write(picture));
        scratch.write(
            "show.6502",
            `ORG ${screen}
            EQUB @bbc(@image("noise.png", palette="${palette}"), mode=${mode})
            SAVE "PICTURE", ${screen}, &8000`,
        );
        scratch.adder("-i", "show.6502", "-do", "show.ssd");

        const beeb = await Beeb.switchOn({ disc: scratch.path("show.ssd") });
        await beeb.session.boot();
        await beeb.session.type(`MODE ${mode}:VDU 23,1,0;0;0;0;:OSCLI "LOAD PICTURE":?&70=99:REPEAT UNTIL 0`);
        await beeb.runUntil(() => beeb.byte(0x70) === 99);
        await beeb.run(0.1);
        const shown = sampler(await beeb.screenshot(`mode${mode}`), width);
        for (let y = 0; y < LINES; y++) {
            const row = (colourOf) => Array.from({ length: width }, (_, x) => colourOf(x)).join("");
            assert.equal(
                row((x) => shown(x, y)),
                row((x) => colourAt(picture, x, y)),
                `line ${y}`,
            );
        }
    });
}

test("the island sample draws each pixel of its map as a tile", async (t) => {
    const scratch = new Scratch(t);
    const folder = join(ROOT, "samples", "island");
    const [map, tiles] = ["island.png", "tiles.png"].map((name) => PNG.sync.read(scratch.read(join(folder, name))));
    scratch.adder(join(folder, "island.6502"), "island.ssd", "-boot", "Island");
    const beeb = await Beeb.bootDisc(scratch.path("island.ssd"));
    await beeb.run(5);
    const shown = sampler(await beeb.screenshot("island"), 160);
    for (let y = 0; y < LINES; y++) {
        for (let x = 0; x < 160; x++) {
            const tile = colourAt(map, x >> 3, y >> 4);
            assert.equal(shown(x, y), colourAt(tiles, 8 * tile + (x % 8), y % 16), `x=${x}, y=${y}`);
        }
    }
});

test("SOUND plays a tune's notes at their frequencies", async (t) => {
    const scratch = new Scratch(t);
    const beeb = await Beeb.switchOn();
    await beeb.session.boot();
    for (const [note, hertz] of Object.entries({ C4: 261.63, A4: 440, E5: 659.26 })) {
        const pitch = Number(scratch.adder("gen", `@at(@tune("${note}", chip="bbc"), 0)`));
        await beeb.command(`SOUND &11,-15,${pitch},254`);
        await beeb.run(0.2);
        // Channel 1 is the chip's last tone, and is not detuned. One step of pitch is 1.5%.
        const heard = 125_000 / beeb.processor.soundChip.registers[2];
        assert.ok(Math.abs(heard / hertz - 1) < 0.01, `${note} sounds at ${heard} Hz`);
    }
});
