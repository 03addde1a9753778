// The game that `adder init bbc` starts a project with.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Beeb } from "./support/beeb.mjs";
import { Scratch } from "./support/scratch.mjs";

// As the template's source lays out its variables.
const [FROG_X, FROG_Y, FLY_X, FLY_Y, SCORE] = [0x74, 0x75, 0x76, 0x77, 0x7a];

test("the frog catches three flies", async (context) => {
    const scratch = new Scratch(context);
    scratch.adder("init", "bbc");
    scratch.adder("build");
    const beeb = await Beeb.bootDisc(scratch.path("out/game.ssd"));
    await beeb.runUntil(() => beeb.byte(FROG_X) === 9 && beeb.byte(FROG_Y) === 9);
    await beeb.run(0.5);
    for (let hops = 0; hops < 120 && beeb.byte(SCORE) < 3; hops++) {
        const across = beeb.byte(FLY_X) - beeb.byte(FROG_X);
        const down = beeb.byte(FLY_Y) - beeb.byte(FROG_Y);
        const key = across < 0 ? "Z" : across > 0 ? "X" : down < 0 ? "COLON_STAR" : "SLASH";
        await beeb.press(key, 0.07);
    }
    await beeb.run(0.1);
    await beeb.screenshot("init-bbc");
    assert.equal(beeb.byte(SCORE), 3);
});
