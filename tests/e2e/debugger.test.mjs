// The debug adapter, driven by Microsoft's own client; and going back on the BBC Micro.
import assert from "node:assert/strict";
import { realpathSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";

import { DebugClient } from "@vscode/debugadapter-testsupport";

import { ADDER, Scratch } from "./support/scratch.mjs";

const THREAD = { threadId: 1 };

// The two programs match line for line.
const OCTO = `:alias laps v1
:macro bump {
  laps += 1
}
: keep
  i := score
  save laps - laps
  return
: main v2 := 9
: lap
  bump
  keep
  if v2 key then jump pressed
  jump lap
: pressed sprite v3 v3 1  buzzer := v2
: spin jump spin
: score 0
`;
const BEEB = `ORG &2000
MACRO BUMP
  INC &70
ENDMACRO
.keep
  LDA &70
  STA score
  RTS
.main LDA #0 : STA &70
.lap
  BUMP
  JSR keep
  LDA #129 : LDX #&BD : LDY #&FF : JSR &FFF4 : TXA : BNE pressed
  JMP lap
.pressed LDA #'!' : JSR &FFEE : LDA #7 : JSR &FFEE
.spin JMP spin
.score EQUB 0
SAVE "Game", keep, P%, main
`;
const MACHINES = [
    { file: "game.8o", source: OCTO, key: "9", laps: "laps", peek: "@ score", first: "i := score", register: "v0", hex: "0x" },
    { file: "game.6502", source: BEEB, key: "X", laps: "?&70", peek: "?score", first: "LDA &70", register: "Y", hex: "&" },
];

class Client extends DebugClient {
    /** @param {import("node:test").TestContext} context */
    static async open(context, launch) {
        const client = new Client(ADDER, "dap", "adder");
        client.defaultTimeout = 120_000;
        await client.start();
        context.after(() => client.stop());
        client.capabilities = (await client.initializeRequest()).body;
        await Promise.all([client.waitForEvent("initialized"), client.launchRequest(launch)]);
        return client;
    }

    async ask(command, details) {
        return (await this.send(command, details)).body;
    }

    /** Sends a request that runs the program, and checks why and where it next stops. */
    async stops(command, details, reason, line) {
        const [{ body }] = await Promise.all([this.waitForEvent("stopped"), this.send(command, { ...THREAD, ...details })]);
        const { stackFrames } = await this.ask("stackTrace", THREAD);
        assert.deepEqual([body.reason, line && stackFrames[0].line], [reason, line], command);
        return stackFrames;
    }

    async number(expression) {
        return parseInt((await this.ask("evaluate", { expression })).result);
    }
}

async function setsBreakpointsAndSteps(client, path, { laps }) {
    const place = (...breakpoints) => client.ask("setBreakpoints", { source: { path }, breakpoints });
    const { breakpoints } = await place({ line: 5, condition: `${laps} == 3` }, { line: 99 });
    assert.deepEqual(breakpoints.map(({ verified, line }) => [verified, line]), [[true, 6], [false, undefined]]);
    const frames = await client.stops("configurationDone", {}, "breakpoint", 6);
    assert.deepEqual(frames.map(({ name, source, line }) => [name, source.path, line]), [["keep", path, 6], ["lap+2", path, 12]]);
    await client.stops("next", {}, "step", 7);
    await client.stops("stepOut", {}, "step", 13);
    await client.stops("next", {}, "step", 14);
    await client.stops("next", {}, "step", 11);
    assert.deepEqual((await client.stops("stepIn", {}, "step", 3)).map(({ line }) => line), [3, 11]);
    await client.stops("stepIn", {}, "step", 12);
    await client.stops("stepBack", {}, "step", 11);
    await client.stops("stepBack", { granularity: "instruction" }, "step", 14);
    await client.stops("reverseContinue", {}, "breakpoint", 6);
    assert.equal(await client.number(laps), 3);

    let log = "";
    client.on("output", ({ body }) => (log += body.output));
    await place({ line: 12, logMessage: `lap {${laps}}` }, { line: 14, hitCondition: "3" });
    await client.stops("continue", {}, "breakpoint", 14);
    assert.equal(log, "lap 4\nlap 5\n");
    await place();
}

async function looksAndChanges(client, { peek, first, register, hex }) {
    await client.ask("setFunctionBreakpoints", { breakpoints: [{ name: "keep" }] });
    const [{ id, instructionPointerReference: memoryReference }] = await client.stops("continue", {}, "function breakpoint", 6);
    await client.ask("setFunctionBreakpoints", { breakpoints: [] });

    const { instructions } = await client.ask("disassemble", { memoryReference, instructionOffset: -1, instructionCount: 4 });
    assert.deepEqual([instructions[1].instruction, instructions[1].symbol, instructions[2].line], [first, "keep", 7]);
    await client.ask("setInstructionBreakpoints", { breakpoints: [{ instructionReference: instructions[2].address }] });
    await client.stops("continue", {}, "instruction breakpoint", 7);
    await client.ask("setInstructionBreakpoints", { breakpoints: [] });

    const { scopes } = await client.ask("scopes", { frameId: id });
    const scope = (name) => ({ variablesReference: scopes.find((each) => each.name === name).variablesReference });
    const score = (await client.ask("variables", scope("Variables"))).variables.find(({ name }) => name === "score");
    assert.equal(score.value, `${hex}05`);
    const { dataId } = await client.ask("dataBreakpointInfo", { ...scope("Variables"), name: "score" });
    await client.ask("setDataBreakpoints", { breakpoints: [{ dataId, accessType: "write" }] });
    await client.stops("reverseContinue", {}, "data breakpoint", 7);
    assert.equal(await client.number(peek), 4);
    await client.stops("continue", {}, "data breakpoint", 8);
    await client.ask("setDataBreakpoints", { breakpoints: [] });

    const memory = { memoryReference: score.memoryReference };
    assert.equal((await client.ask("readMemory", { ...memory, count: 1 })).data, btoa("\x05"));
    await client.ask("writeMemory", { ...memory, data: btoa("*") });
    const changed = await client.ask("setVariable", { ...scope("Registers"), name: register, value: `( ${peek} ) + 1` });
    assert.equal(changed.value, `${hex}2B`);
    assert.equal(await client.number(register), 43);
}

async function plays(client, { key }) {
    const picture = async () => inflateSync(Buffer.from((await client.ask("adder/screen")).pixels, "base64"));
    await client.stops("adder/nextFrame", {}, "step");
    const before = await picture();
    await client.ask("adder/view", { enabled: true });
    await client.send("continue", THREAD);
    await Promise.all([client.waitForEvent("adder/sound"), client.waitForEvent("adder/screen"), client.ask("adder/keys", { keys: [key] })]);
    await client.stops("pause", {}, "pause");
    await client.ask("setFunctionBreakpoints", { breakpoints: [{ name: "spin" }] });
    await client.stops("continue", {}, "function breakpoint", 16);
    assert.notDeepEqual(await picture(), before);
}

for (const machine of MACHINES) {
    test(`the adapter answers each request for ${machine.file}`, async (context) => {
        const scratch = new Scratch(context);
        scratch.write(machine.file, machine.source);
        const path = realpathSync(scratch.path(machine.file));
        const client = await Client.open(context, { program: path });
        assert.ok(client.capabilities.supportsStepBack);
        await setsBreakpointsAndSteps(client, path, machine);
        await looksAndChanges(client, machine);
        await plays(client, machine);
    });

    test(`the adapter launches a target and a test for ${machine.file}`, async (context) => {
        const scratch = new Scratch(context);
        const isBeeb = machine.source === BEEB;
        scratch.write(machine.file, machine.source);
        scratch.write("adder.yaml", `targets: {game: {source: ${machine.file}, output: game.${isBeeb ? "ssd" : "ch8"}}}`);
        scratch.write("a.test.yaml", `${isBeeb ? "machine: bbc-b\n" : ""}tests: {keeps: {call: keep, expect: {score: 77}}}`);
        const target = await Client.open(context, { cwd: scratch.folder, target: "game", stopOnEntry: true });
        await target.stops("configurationDone", {}, "entry", isBeeb ? 9 : undefined);
        const failing = await Client.open(context, { cwd: scratch.folder, test: "a.test.yaml" });
        await failing.stops("configurationDone", {}, "step");
        await failing.stops("stepBack", {}, "step", 8);
        await failing.stops("continue", {}, "step");
        await Promise.all([failing.waitForEvent("terminated"), failing.send("continue", THREAD)]);
    });
}

test("on the BBC Micro, a stray write is found a thousand frames later", (context) => {
    const scratch = new Scratch(context);
    scratch.write("a.6502", `ORG &2000
.start LDA #19 : JSR &FFF4
LDX #0 : LDA count + 1 : BNE keep : LDA count : CMP #31 : BNE keep : LDX #3
.keep LDA #&40 : STA scores, X
INC count : BNE same : INC count + 1
.same LDA count + 1 : CMP #4 : BNE start : LDA count : CMP #9 : BNE start
JMP (handler)
.count EQUW 0
.scores EQUW 0
.handler EQUW start
`);
    const out = scratch.adder("debug", "a.6502", "-ex", "continue", "-ex", "last-write handler:2");
    assert.match(out, /crash at &40.. in frame 103\d/);
    assert.match(out, /handler\+1, now &20, is about to be written\n.*a.6502:4: .*\n {2}in frame 3\d,/);
});

test("on the BBC Micro, steps at random find the states of a straight run", (context) => {
    const scratch = new Scratch(context);
    scratch.write("game.6502", BEEB);
    const MOVES = ["si 7", "s", "n", "n 3", "ni", "nf", "nf 3", "rsi 5", "rs", "rn", "rn 3", "rni", "rf", "rf 2"];
    const show = "info time\ninfo registers\nx/1024 0\nx/1 score\necho ---\n";
    const states = (commands) => {
        scratch.write("script.txt", commands.map((command) => `${command}\n${show}`).join(""));
        const parts = scratch.adder("debug", "game.6502", "--keys", "3:A/9", "-x", "script.txt").split("---\n").slice(0, -1);
        return parts.map((part) => ({ clock: Number(part.match(/^In frame \d+, (\d+)/m)[1]), state: part.slice(part.lastIndexOf("\n  A &")) }));
    };
    let seed = 1;
    const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
    const found = states(["nf 12", ...Array.from({ length: Number(process.env.MOVES ?? 60) }, () => MOVES[below(MOVES.length)])]);
    assert.ok(found.some(({ clock }, at) => clock < found[at - 1]?.clock));
    const clocks = [...new Set(found.map(({ clock }) => clock))].sort((a, b) => a - b);
    const straight = states(clocks.map((clock) => `goto ${clock}`));
    for (const { clock, state } of found) {
        assert.deepEqual({ clock, state }, straight[clocks.indexOf(clock)]);
    }
});
