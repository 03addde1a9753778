// `adder run` and `adder test` on the BBC Micro.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ADDER, Scratch } from "./support/scratch.mjs";

const GREETING = `
ORG &2000
.start LDX #0
.print LDA text, X : JSR &FFE3 : INX : CMP #13 : BNE print
.wait LDA #19 : JSR &FFF4 : INC count : JMP wait
.text EQUS "#1 £_", 145, 255, 181, 13
.count EQUB 0
SAVE "Game", start, P%
`;
const GREETING_SHOWN = /^#1 £_ █▌$/m;

test("each medium starts, on each machine", (context) => {
    const scratch = new Scratch(context);
    scratch.write("game.6502", GREETING);
    scratch.write("hello.bas", 'PRINT "From BASIC"');
    scratch.write("basic.6502", 'PUTBASIC "hello.bas", "Hello"');
    scratch.adder("game.6502", "game.adf", "game.uef", "-boot", "Game");
    const screen = (...options) => scratch.adder("run", ...options, "--frames", "10", "--screenshot", "-");
    assert.match(screen("game.adf"), GREETING_SHOWN);
    assert.match(screen("game.uef", "--machine", "master"), GREETING_SHOWN);
    assert.match(screen("basic.6502", "--machine", "bbc-b-tube"), /^From BASIC$/m);
    // The program is in the second processor, and so is what --print shows.
    assert.match(screen("game.6502", "--machine", "master-tube", "--print", "text"), /text = &23/);
});

test("crashes name their source", (context) => {
    const scratch = new Scratch(context);
    const crash = (body) => {
        scratch.write("a.6502", `ORG &2000\n.start JSR inner\n.spin JMP spin\n.inner\n${body}\n`);
        return scratch.attempt(["run", "a.6502", "--frames", "5"]);
    };
    for (const [body, message] of [
        ['BRK : EQUB 9 : EQUS "Oops" : EQUB 0', /a.6502:5:1: error: crash .* error 9, "Oops"/],
        ["LDA #2 : STA next\n.next NOP", /a.6502:6:7: error: crash .* jams/],
        ['JMP table\n.table EQUS "Hello, world"', /ran into data[^]*a.6502:5:1: note/],
    ]) {
        const { status, stderr } = crash(body);
        assert.equal(status, 1);
        assert.match(stderr, message);
        assert.match(stderr, /Call stack:[^]*a.6502:2: .start JSR inner/);
    }
    assert.equal(crash("EQUB &2C : LDA #0 : EQUB &A7, &70 : EQUB &E8, &E8, &E8, &60").stderr, "");
});

test("a test file runs on the ROMs", (context) => {
    const scratch = new Scratch(context);
    const routines = `
.load LDX #LO(command) : LDY #HI(command) : JMP &FFF7
.command EQUS "LOAD Data 3000", 13
.read LDA #15 : LDX #0 : JSR &FFF4 : JMP &FFE0
.space LDA #129 : LDX #&9D : LDY #&FF : JMP &FFF4
.stick LDA #19 : JSR &FFF4 : JSR &FFF4 : JSR &FFF4 : LDA #128 : LDX #1 : JMP &FFF4
.blue LDA #22 : JSR &FFEE : LDA #2 : JSR &FFEE : LDA #&20 : STA &3000 : RTS
@save("Data", "abc")`;
    scratch.write("game.6502", GREETING + routines);
    scratch.write(
        "a.test.yaml",
        `source: game.6502
machine: bbc-b
tests:
  files: {call: load, expect: {"&3000": "abc"}}
  afresh: {call: space, expect: {X: 0, "&3001": 0}}
  input: {input: "k", call: read, expect: {A: "k"}}
  keys: {keys: [space], call: space, expect: {X: 255}}
  joystick: {keys: [joy-left], call: stick, expect: {Y: 255}}
  boots: [{frames: 5, screen: "1 £_"}, {frames: 10, calls: {wait: 10}}]
  picture: [{call: blue}, {frames: 3, at: [32, 24], screen: '@grid(2, 4, 0)'}]
  absent: {frames: 5, screen: "Goodbye"}
`,
    );
    const { stdout } = scratch.attempt(["test"]);
    assert.match(stdout, /^FAIL a.test.yaml: absent\n[^]*\|#1 £_[^]*\n7 passed, 1 failed\n$/);
});

/** @param {number} pid */
const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ").filter(Boolean);

/** @param {string} pid */
function isRunning(pid) {
    try {
        return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    } catch {
        return false;
    }
}

async function startLongRun(context) {
    const scratch = new Scratch(context);
    scratch.write("game.6502", GREETING);
    const adder = spawn(ADDER, ["run", "game.6502", "--frames", "99999999"], { cwd: scratch.folder });
    context.after(() => adder.kill("SIGKILL"));
    const said = [];
    adder.stderr.on("data", (chunk) => said.push(chunk));
    const isNode = (pid) => readFileSync(`/proc/${pid}/comm`, "utf8").startsWith("node");
    while (!childrenOf(adder.pid).some(isNode)) await sleep(20);
    return { adder, node: Number(childrenOf(adder.pid).find(isNode)), said };
}

test("a driver that dies or hangs is reported, and none is left", { concurrency: true }, async (context) => {
    const outcome = async (signal, message) => {
        const { adder, node, said } = await startLongRun(context);
        process.kill(node, signal);
        assert.deepEqual(await once(adder, "close"), [1, null]);
        assert.match(said.join(""), message);
        assert.ok(!isRunning(String(node)));
    };
    const orphan = async () => {
        const { adder, node } = await startLongRun(context);
        adder.kill("SIGKILL");
        for (let looks = 0; isRunning(String(node)); looks++) {
            assert.ok(looks < 600, "the driver outlived adder");
            await sleep(50);
        }
    };
    await Promise.all([outcome("SIGKILL", /emulator ended/), outcome("SIGSTOP", /has not answered/), orphan()]);
});

test("without jsbeeb or Node, the message says what to run", (context) => {
    const scratch = new Scratch(context);
    scratch.write("game.6502", GREETING);
    const run = (env) => scratch.attempt(["run", "game.6502", "--frames", "1"], env).stderr;
    assert.match(run({ ADDER_JSBEEB: "", XDG_DATA_HOME: scratch.folder }), /not installed; run 'adder setup bbc'/);
    assert.match(run({ ADDER_JSBEEB: scratch.folder }), /ADDER_JSBEEB .* not there/);
    assert.match(run({ PATH: scratch.folder }), /needs Node.js 20/);
    scratch.write("node", "#!/bin/sh\necho rubbish\nexec /bin/cat >/dev/null\n");
    chmodSync(scratch.path("node"), 0o755);
    assert.match(run({ PATH: scratch.folder }), /makes no sense/);
});
