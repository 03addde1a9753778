// What @teletext and @sixels make, and their previews, are what a BBC Micro shows in MODE 7.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { Beeb } from "./support/beeb.mjs";
import { colourAt, sampler } from "./support/screen.mjs";
import { Scratch } from "./support/scratch.mjs";

const SCREEN = 0x7c00;
const WHITE_ROW = '"{new background}"';

// Patches of colour with ragged edges, so that the rows need every kind of control code.
function patches() {
    const picture = new PNG({ width: 76, height: 54 });
    for (let y = 0; y < picture.height; y++) {
        for (let x = 0; x < picture.width; x++) {
            const colour = (Math.floor((x + ((y * y) % 5)) / 11) * 3 + Math.floor(y / 8)) % 8;
            const channels = [1, 2, 4].map((bit) => (colour & bit ? 255 : 0));
            picture.data.set([...channels, 255], 4 * (y * picture.width + x));
        }
    }
    return picture;
}

test("a page of sixels appears as its preview, and close to its picture", async (t) => {
    const scratch = new Scratch(t);
    const picture = patches();
    scratch.write("patches.png", PNG.sync.write(picture));
    const call = `@teletext(${WHITE_ROW}, @sixels("patches.png", margin=2),
        "{graphics red}{double height}5j{hold}{graphics cyan}{&7F}{normal height}{&7F}", "",
        "{graphics green}{&7F}{conceal}{&7F}{graphics blue}{&7F}{hold}{red} {release}", "", "", ${WHITE_ROW})`.replaceAll("\n", "");
    scratch.adder("gen", call, "-o", "page.bin");
    scratch.adder("gen", call, "-o", "page.png", "--scale", "1");

    const beeb = await Beeb.switchOn();
    await beeb.session.boot();
    await beeb.command("VDU 23,1,0;0;0;0;");
    beeb.write(SCREEN, scratch.read("page.bin"));
    await beeb.run(0.1);
    const shown = sampler(await beeb.screenshot("sixels"), 80, 250);
    const preview = PNG.sync.read(scratch.read("page.png"));
    let right = 0;
    for (let y = 0; y < 75; y++) {
        const line = 10 * Math.floor(y / 3) + [1, 4, 8][y % 3];
        for (let x = 0; x < 80; x++) {
            assert.equal(shown(x, line), colourAt(preview, 3 * x + 1, line), `x=${x}, y=${y}`);
            const inside = x >= 4 && y >= 3 && y < 3 + picture.height;
            right += inside && shown(x, line) === colourAt(picture, x - 4, y - 3) ? 1 : 0;
        }
    }
    assert.ok(right > 0.75 * picture.width * picture.height, `${right} sixels are right`);
});

test("text has the codes that the operating system puts on the screen", async (t) => {
    const scratch = new Scratch(t);
    const codes = (options) => {
        scratch.adder("gen", `@teletext("a#£_{red}"${options})`, "-o", "text.bin");
        return [...scratch.read("text.bin")];
    };
    const beeb = await Beeb.switchOn();
    await beeb.session.boot();
    await beeb.command(`CLS:VDU 97,35,96,95,129,${codes(", vdu=1")}`);
    const screen = [...beeb.read(SCREEN, 10)];
    assert.deepEqual(screen.slice(0, 5), codes(""));
    assert.deepEqual(
        screen.slice(5).map((code) => code & 0x7f),
        codes("").map((code) => code & 0x7f),
    );
});
