// Whatever call the bare 6502 answers, it must leave the registers and flags as the real ROM does.
// One program makes each call in turn and keeps the results; it is run on both, and they are compared.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Scratch } from "./support/scratch.mjs";

const [OSRDCH, OSASCI, OSNEWL, OSWRCH, OSWORD, OSBYTE] = [0xffe0, 0xffe3, 0xffe7, 0xffee, 0xfff1, 0xfff4];
const [NO_FLAGS, ALL_FLAGS] = [0x00, 0xc3];
const BLOCK = 0x900;

// These variables count time, or show what an interrupt is doing. Y gives the variable after.
const RESTLESS = [176, 184, 188, 193, 243].flatMap((number) => [number - 1, number]);

const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);
const osbyte = (a, x, y, flags = NO_FLAGS) => ({ address: OSBYTE, a, x, y, flags });
const osword = (a, block) => ({ address: OSWORD, a, x: BLOCK & 255, y: BLOCK >> 8, flags: ALL_FLAGS, block });

const WITHOUT_KEYS = [
    ...range(166, 256).filter((a) => !RESTLESS.includes(a)).map((a) => osbyte(a, 0, 255)),
    ...[229, 241, 200].flatMap((a) => [osbyte(a, 1, 0), osbyte(a, 4, 1, ALL_FLAGS), osbyte(a, 0, 0)]),
    ...[0, 1, 2, 3].flatMap((channel) => [1, 2].map(() => osword(7, [channel, 0, 0xf1, 0xff, 50, 0, 9, 0]))),
    ...[1, 4].map((number) => osword(8, [number, 1, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 99, 99])),
    osword(12, [1, 2, 0, 0, 0]),
    ...range(0, 166).flatMap((a) => [osbyte(a, 2, 0, ALL_FLAGS), osbyte(a, 1, 0), osbyte(a, 0, 0)]),
    ...[4, 9, 15, 16, 21, 124, 126].flatMap((a) => [osbyte(a, 4, 0x55), osbyte(a, 0, 0xaa, ALL_FLAGS)]),
    ...[0, 0x9d, 0xff].map((x) => osbyte(129, x, 255)),
    ...[0xe2, 0x20].map((x) => osbyte(121, x, 9)),
    ...[OSWRCH, OSASCI, OSNEWL].flatMap((address) =>
        [0, 13, 65, 0x81].flatMap((a) => [NO_FLAGS, ALL_FLAGS].map((flags) => ({ address, a, x: 1, y: 2, flags }))),
    ),
];

const WITH_KEYS = [
    ...[NO_FLAGS, ALL_FLAGS].map((flags) => ({ address: OSRDCH, a: 0, x: 1, y: 2, flags })),
    osbyte(129, 9, 0, ALL_FLAGS),
    ...[0x9d, 0xff, 0xbe, 0xef].map((x) => osbyte(129, x, 255)),
    ...[0xe2, 0x80, 0x90, 0x00, 0x10, 0x42, 0x63, 0x7f].map((x) => osbyte(121, x, 9)),
    osbyte(122, 0, 9),
];

const describe = ({ address, a, x, y, flags }) => `&${address.toString(16)} A=${a} X=${x} Y=${y} P=${flags}`;

function source(cpu, calls) {
    const routines = calls.map(({ address, a, x, y, flags, block = [] }, index) => {
        const fill = block.map((byte, at) => `LDA #${byte}:STA ${BLOCK + at}:`).join("");
        return `.call${index} ${fill}LDA #${flags}:PHA:LDA #${a}:LDX #${x}:LDY #${y}:PLP:JSR ${address}:JMP keep`;
    });
    return [
        `CPU ${cpu}`,
        "ORG &2000",
        `.all LDA #LO(results):STA &70:LDA #HI(results):STA &71:${prepareRom(calls)}`,
        ...calls.map((_, index) => `JSR call${index}`),
        ".done JMP done",
        ...routines,
        ".keep PHP:STY &72:LDY #0:JSR put:TXA:JSR put:LDA &72:JSR put:PLA:AND #&CF",
        ".put STA (&70),Y:INC &70:BNE stay:INC &71",
        ".stay RTS",
        `.results SKIP ${4 * calls.length}`,
    ].join("\n");
}

// What the bare 6502 is given as `input`, the ROM is given in its keyboard buffer.
function prepareRom(calls) {
    const insert = (letter) => `LDA #138:LDX #0:LDY #'${letter}':JSR ${OSBYTE}`;
    const typing = `LDA #19:JSR ${OSBYTE}:JSR ${OSBYTE}:JSR ${OSBYTE}:LDA #15:LDX #1:JSR ${OSBYTE}:${[..."pqr"].map(insert).join(":")}`;
    return calls[0].address === OSRDCH ? `IF @defined(ROM):${typing}:ENDIF` : "";
}

function testFile(tests) {
    return `source: calls.6502\ntests:\n${tests.map((line) => `  ${line}\n`).join("")}`;
}

function simulated(scratch, cpu, calls, prepare) {
    scratch.write("calls.6502", source(cpu, calls));
    scratch.write("a.test.yaml", testFile(calls.map((_, n) => `t${n}: {${prepare}, set: {"&71": 9}, call: call${n}}`)));
    const refused = [...scratch.attempt(["test"]).stdout.matchAll(/^FAIL .*: t(\d+)\n.*error: (.*)/gm)];
    for (const [, , reason] of refused) assert.match(reason, /not simulated/);
    return calls.filter((_, index) => !refused.some(([, number]) => Number(number) === index));
}

function compare(scratch, machine, cpu, allCalls, keys) {
    const prepare = `keys: [${keys.map((key) => `"${key}"`)}], input: ${keys.length > 0 ? `'"pqr"'` : "[]"}`;
    const calls = simulated(scratch, cpu, allCalls, prepare);
    scratch.write("calls.6502", source(cpu, calls));
    const script = keys.length > 0 ? `0:${keys.join("+")}/999` : "";
    const flags = ["--machine", machine, "-D", "ROM", "--frames", "999", "--keys", script, "--break", "done"];
    const printed = scratch.adder("run", "calls.6502", ...flags, "--print", `results:${4 * calls.length}`);
    const real = printed.match(/&[0-9A-F]{2}\b/g).map((byte) => parseInt(byte.slice(1), 16));
    assert.equal(real.length, 4 * calls.length);
    const checks = calls.map((_, n) => `"results+${4 * n}": [${real.slice(4 * n, 4 * n + 4)}]`);
    scratch.write("a.test.yaml", testFile([`all: {${prepare}, call: all, until: done, expect: {${checks.join(", ")}}}`]));
    const { status, stdout } = scratch.attempt(["test"]);
    const wrong = [...stdout.matchAll(/error: results\+(\d+).*/g)].map(
        ([line, at]) => `${describe(calls[at / 4])} gives ${real.slice(at, Number(at) + 4)}: ${line}`,
    );
    assert.equal(status, 0, wrong.join("\n") || stdout);
    return calls.length;
}

for (const [machine, cpu] of [["bbc-b", 0], ["master", 1]]) {
    test(`the simulated calls answer as the ROM of a ${machine} does`, (context) => {
        const scratch = new Scratch(context);
        assert.ok(compare(scratch, machine, cpu, WITHOUT_KEYS, []) > 400);
        assert.equal(compare(scratch, machine, cpu, WITH_KEYS, ["space", "shift", "A", "9"]), WITH_KEYS.length);
    });
}
