import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Beeb } from "./support/beeb.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

test("the pointing-down sample boots, and knows its own size", async (context) => {
    const scratch = new Scratch(context);
    const source = join(ROOT, "samples", "pointing-down", "pointing-down.6502");
    scratch.adder(source, "down.ssd", "-boot", "Down");
    scratch.adder(source, "down.bin");
    const beeb = await Beeb.bootDisc(scratch.path("down.ssd"));
    await beeb.runUntil(() => beeb.text().includes("this sentence"));
    await beeb.screenshot("pointing-down");
    const rows = beeb.text().match(/\*+/g);
    assert.deepEqual(rows.map((row) => row.length), [1, 3, 5, 7, 9, 11, 13, 15]);
    assert.match(beeb.text(), new RegExp(`is ${scratch.read("down.bin").length} bytes long`));
});
