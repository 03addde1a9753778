// The page's machine and the simulator must agree on random programs, under random quirks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { ROOT, Scratch } from "./support/scratch.mjs";

const PROGRAMS = 60;
const INSTRUCTIONS = 150;
const FRAMES = 40;
const QUIRKS = ["shift", "loadStore", "vfOrder", "clip", "vBlank", "jump", "logic"];
const [CALL, RETURN, JUMP, JUMP0, EXIT, NATIVE, SET_I, SET_I_LONG] = [
    0x2000, 0x00ee, 0x1000, 0xb000, 0x00fd, 0x0000, 0xa000, 0xf000,
];

const Machine = runInNewContext(`${readFileSync(join(ROOT, "output/player/machine.js"), "utf8")}; Machine`);

let state = 1;
const below = (bound) => (state = (state * 48271) % 0x7fffffff) % bound;

function gameIn(scratch, source, options) {
    scratch.write("game.8o", source);
    scratch.adder("game.8o", "game.html", ...options);
    return JSON.parse(scratch.read("game.html").toString().match(/application\/json">([^<]*)</)[1]);
}

/** A loop of instructions that keep running, with i pointing at random bytes beyond them. */
function randomSource(opcodes) {
    const lines = [": leaf vE += 3 ; : main i := data"];
    for (let line = 0; line < INSTRUCTIONS; line++) {
        const [pattern, mask] = opcodes[below(opcodes.length)];
        // Equal operands are where carries and skips turn.
        const operands = below(4) === 0 ? below(16) * 0x111 : below(0x1000);
        const word = pattern | (operands & ~mask);
        const special = {
            [CALL]: "leaf",
            [JUMP0]: `v0 := 0 v0 := 0 ${[..."234567"].map((x) => `v${x} := 2`).join(" ")}
                jump0 to${line} : to${line} vD += 1`,
            [SET_I]: "i := data",
            [SET_I_LONG]: `i := long ${0xfff0 + below(16)} load v${below(10)} i := data`,
        };
        if (![RETURN, JUMP, EXIT, NATIVE].includes(pattern)) {
            lines.push(special[pattern] ?? `${word >> 8} ${word & 0xff} vC += vF`);
        }
        if (below(4) === 0) lines.push(`v${below(10)} := ${[1, 0x7f, 0x80, 0xff][below(4)]}`);
        if (below(4) === 0) lines.push(`v${below(10)} := random ${[15, 255][below(2)]} sprite v1 v2 ${below(16)}`);
    }
    lines.push("v0 := v0 jump main : data", ...Array.from({ length: 600 }, () => below(256)));
    return lines.join("\n");
}

test("the two machines end with the same registers and picture", (t) => {
    const scratch = new Scratch(t);
    const { opcodes } = gameIn(scratch, ": main exit", []);
    const met = new Set();
    for (let program = 0; program < PROGRAMS; program++) {
        const options = QUIRKS.map((quirk) => `--option=${quirk}Quirks=${below(2)}`);
        const machine = new Machine(gameIn(scratch, randomSource(opcodes), options), program);
        const keys = Array.from({ length: FRAMES }, () => below(16));
        keys.forEach((key) => machine.runFrame(1 << key));
        machine.decoded.forEach((pattern) => met.add(pattern));

        const { pixels, width } = machine.display;
        const picture = [...pixels].map((pixel, at) => ".#+@"[pixel] + ((at + 1) % width ? "" : "\n")).join("");
        const values = [...machine.v, machine.i, machine.pc, machine.delay, machine.buzzer];
        const prints = [`v0:${"%i ".repeat(16)}`, "i:%2i", "pc:%2i", "delay:%i", "buzzer:%i"];
        const printed = scratch.adder(
            ...["run", "game.8o", ...options, `--seed=${program}`, `--frames=${FRAMES}`, "--screenshot=-"],
            `--keys=${keys.map((key) => `+0:${key.toString(16)}/1`).join(" ")}`,
            ...prints.map((print) => `--print=${print}`),
        );
        assert.deepEqual(printed.match(/(?<= )\d+/g).map(Number), values, `program ${program}`);
        assert.equal(printed.split("\n").slice(prints.length).join("\n"), picture, `program ${program}`);
    }
    assert.deepEqual(opcodes.map(([pattern]) => pattern).filter((pattern) => !met.has(pattern)), [EXIT, NATIVE]);
});
