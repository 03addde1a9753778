// What @bbc and @tune make is what a BBC Micro shows and plays.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { Beeb } from "./support/beeb.mjs";
import { colourAt, sampler } from "./support/screen.mjs";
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

for (const [mode, format] of [
    [1, "ula"],
    [2, "ula"],
    [4, "ula"],
    [5, "vdu"],
]) {
    test(`@palette's ${format} bytes give mode ${mode} a picture's colours`, async (t) => {
        const scratch = new Scratch(t);
        const { width, screen, colours } = MODES.find((each) => each.mode === mode);
        const picture = noise(width, [6, 4, 5, 2, 1].slice(0, colours.length - 1));
        scratch.write("noise.png", PNG.sync.write(picture));
        scratch.write(
            "show.6502",
            `picture = @image("noise.png", palette="auto", colours=${colours.length})
            ORG ${screen - 0x100}
            FOR n, 0, ${format === "ula" ? 15 : 23}
                LDA #@at(@palette(picture, format="${format}", mode=${mode}), n)
                ${format === "ula" ? "STA &FE21" : "JSR &FFEE"}
            NEXT
            LDA #99 : STA &70
            .wait JMP wait
            SKIPTO ${screen} : EQUB @bbc(picture, mode=${mode})
            SAVE "PICTURE", ${screen - 0x100}, &8000`,
        );
        scratch.adder("-i", "show.6502", "-do", "show.ssd");
        const beeb = await Beeb.switchOn({ disc: scratch.path("show.ssd") });
        await beeb.session.boot();
        await beeb.session.type(`MODE ${mode}:VDU 23,1,0;0;0;0;:*PICTURE`);
        await beeb.runUntil(() => beeb.byte(0x70) === 99);
        await beeb.run(0.1);
        const shown = sampler(await beeb.screenshot(`palette${mode}`), width);
        for (let x = 0; x < width; x++) assert.equal(shown(x, 9), colourAt(picture, x, 9), `x=${x}`);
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
