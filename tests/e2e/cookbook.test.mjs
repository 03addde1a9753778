// The cookbook's recipes that depend on the BBC Micro's own hardware and operating system.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Beeb, MODELS } from "./support/beeb.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

function discOf(context, heading, ...options) {
    const recipe = readFileSync(join(ROOT, "docs", "cookbook.md"), "utf8").split(`\n## ${heading}\n`)[1];
    const scratch = new Scratch(context);
    scratch.write("recipe.6502", recipe.match(/^```beebasm\n(.*?)^```/ms)[1]);
    scratch.adder("recipe.6502", "recipe.ssd", ...options);
    return scratch.path("recipe.ssd");
}

test("a game moves itself below PAGE", async (context) => {
    const beeb = await Beeb.bootDisc(discOf(context, "A game below PAGE", "-boot", "Game"));
    await beeb.runUntilText("Running at &E00");
});

for (const model of [MODELS.dfs, MODELS.master]) {
    test(`two banks are found and unpacked on ${model}`, async (context) => {
        const beeb = await Beeb.bootDisc(discOf(context, "Two packed banks", "-boot", "Banks"), model);
        await beeb.runUntil(() => /Hello\nBonjour\n>/.test(beeb.text()));
        assert.deepEqual([...beeb.read(0x70, 2)], [7, 6]);
    });
}

test("a sideways ROM answers *HELP and its commands", async (context) => {
    const beeb = await Beeb.switchOn({ disc: discOf(context, "A sideways ROM"), model: MODELS.master });
    await beeb.session.boot();
    await beeb.command("*SRLOAD Tools 8000 4 Q");
    beeb.keyDown("CTRL");
    beeb.session.reset(false);
    await beeb.run(0.5);
    beeb.keyUp("CTRL");
    await beeb.run(0.5);
    await beeb.command("*HELP TOOLS");
    await beeb.command("*YE. hello");
    await beeb.command("*YELLS");
    assert.match(beeb.text(), /Tools 1\.00\n {2}BEEP\n {2}YELL\n.*\nHELLO\n.*Bad command/s);
});
