// The simulated 6502s must give jsbeeb's results and times for the undocumented and Rockwell
// instructions, in every addressing mode.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fake6502, fake65C02 } from "jsbeeb/src/fake6502.js";

import { Scratch } from "./support/scratch.mjs";

const TRIALS = Number(process.env.TRIALS ?? 12);
const [CODE, SLOT] = [0x4000, 4];
const READ_MODIFY_WRITE = ["&70", "&60,X", "&2000", "&2080,X", "&2080,Y", "(&60,X)", "(&70),Y"];
const BITS = [0, 1, 2, 3, 4, 5, 6, 7];
const FLAGS = ["C", "Z", "I", "D", "V", "N"];

let state = 1;
const below = (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
const anyByte = () => (below(3) ? below(256) : [0, 1, 0x7f, 0x80, 0x99, 0xff][below(6)]);
const inModes = (names, modes) => names.split(" ").flatMap((name) => modes.map((mode) => `${name} ${mode}`));

const UNDOCUMENTED = [
    ...inModes("SLO RLA SRE RRA DCP ISB", READ_MODIFY_WRITE),
    ...inModes("ANC ARR ARR ARR ASR SBX NOP", ["#VALUE"]),
    ...inModes("LAX", ["&70", "&60,Y", "&2000", "&2080,Y", "(&60,X)", "(&70),Y"]),
    ...inModes("SAX", ["&70", "&60,Y", "&2000", "(&60,X)"]),
    ...inModes("NOP", ["&70", "&60,X", "&2000", "&2080,X"]),
    "LDS &2080,Y",
];
const ROCKWELL = [
    ...inModes("RMB SMB", BITS.map((bit) => `${bit}, &70`)),
    ...inModes("BBR BBS", BITS.flatMap((bit) => [`${bit}, &70, P% + 9`, `${bit}, &70, P% - 120`])),
];

/** Runs the instruction at `address` in jsbeeb from a random state, and gives a test that expects the same. */
function trial(cpu, address) {
    // Memory is made up as it is read. A pointer's later bytes are small, so that it misses the code.
    const inputs = new Map();
    const touched = new Set();
    cpu.readmem = cpu.readmemZpStack = (at) => {
        if (at < CODE && !touched.has(at)) {
            inputs.set(at, at < 0x100 && inputs.size > 0 ? 0x20 + below(0x1e) : anyByte());
            cpu.ramRomOs[at] = inputs.get(at);
            touched.add(at);
        }
        return cpu.ramRomOs[at];
    };
    cpu.writemem = cpu.writememZpStack = (at, byte) => {
        cpu.ramRomOs[at] = byte;
        touched.add(at);
    };
    [cpu.a, cpu.x, cpu.y, cpu.s, cpu.pc] = [anyByte(), anyByte(), anyByte(), anyByte(), address];
    FLAGS.forEach((flag) => (cpu.p[flag.toLowerCase()] = below(2) === 1));
    const registers = () => ({
        ...{ A: cpu.a, X: cpu.x, Y: cpu.y, S: cpu.s },
        ...Object.fromEntries(FLAGS.map((flag) => [flag, Number(cpu.p[flag.toLowerCase()])])),
    });
    const before = registers();
    const start = cpu.currentCycles;
    cpu.incpc();
    cpu.runner.run(cpu.ramRomOs[address]);
    const cycles = cpu.currentCycles - start;
    return {
        set: { ...before, ...Object.fromEntries(inputs), pc: address },
        until: cpu.pc,
        expect: { ...registers(), ...Object.fromEntries([...touched].map((at) => [at, cpu.ramRomOs[at]])) },
        cycles: [cycles, cycles],
    };
}

for (const [name, makeCpu, instructions] of [
    ["6502x", fake6502, UNDOCUMENTED],
    ["r65c02", fake65C02, ROCKWELL],
]) {
    test(`${name} instructions do what jsbeeb's do`, async (t) => {
        const scratch = new Scratch(t);
        const lines = instructions.flatMap((line) => Array.from({ length: TRIALS }, () => line.replace("VALUE", anyByte())));
        const code = lines.map((line) => `${line} : ALIGN ${SLOT}`).join("\n");
        scratch.write("code.6502", `@cpu("${name}")\nORG ${CODE}\n${code}\nSAVE "code", ${CODE}, P%\n`);
        scratch.adder("code.6502");
        const cpu = makeCpu();
        await cpu.initialise();
        cpu.ramRomOs.set(scratch.read("code"), CODE);
        const tests = Object.fromEntries(lines.map((line, at) => [`${at} ${line}`, trial(cpu, CODE + SLOT * at)]));
        // Keys in double quotes would be text.
        scratch.write("code.test.yaml", JSON.stringify({ source: "code.6502", tests }, null, 1).replaceAll('"', "'"));
        assert.equal(scratch.adder("test"), `${lines.length} passed, 0 failed\n`);
    });
}
