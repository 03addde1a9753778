// `adder run` and `adder debug`, in a terminal that tmux provides.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ADDER, ROOT, Scratch } from "./support/scratch.mjs";

const PAINT = [join(ROOT, "tests/e2e/programs/paint.8o"), "--option", "tickrate=100"];
const PALETTE = ["153;102;0", "255;204;0", "255;102;0", "102;34;0"];

// Runs its arguments, then says how they ended and whether the terminal's settings are as they were.
const WRAPPER = `trap : INT; before=$(stty -g)
sh -c 'echo $$ >pid; exec "$@"' sh "$@"; status=$?
[ "$before" = "$(stty -g)" ] && echo "status $status, restored" || echo "status $status, damaged"
read -r line`;

/** A private tmux server with one window. */
class Terminal {
    constructor(t, options, { columns = 130, rows = 50, files = {}, verb = "run" } = {}) {
        t.after(() => this.tmux("kill-server")); // first, while its socket is still there
        this.scratch = new Scratch(t);
        Object.entries({ ...files, wrapper: WRAPPER }).forEach(([name, text]) => this.scratch.write(name, text));
        const command = ["env", "-u", "NO_COLOR", "COLORTERM=truecolor", "sh", "wrapper", ADDER, verb, ...options];
        this.tmux("new-session", "-d", "-x", columns, "-y", rows, "-c", this.scratch.folder, ...command);
    }

    tmux(...options) {
        const server = ["-u", "-f", "/dev/null", "-S", this.scratch.path("socket")];
        return execFileSync("tmux", [...server, ...options.map(String)], { encoding: "utf8" });
    }

    press(...keys) {
        this.tmux("send-keys", ...keys);
    }

    async waitFor(pattern) {
        let text = "";
        for (let tries = 0; tries < 1200 && !pattern.test(text); tries++) {
            await sleep(25);
            text = this.tmux("capture-pane", "-p");
        }
        assert.match(text, pattern);
        return text;
    }

    /** The 128 by 64 picture, in the form of a text screenshot. */
    picture() {
        const pen = {};
        const lines = this.tmux("capture-pane", "-p", "-e", "-N").split("\n").slice(0, 32);
        const rows = lines.flatMap((line) => {
            const halves = ["", ""];
            for (const [piece] of line.matchAll(/.\[[\d;]*m|./g)) {
                for (const [, layer, colour] of piece.matchAll(/([34]8);2;(\d+;\d+;\d+)/g)) {
                    pen[layer] = ".#+@"[PALETTE.indexOf(colour)];
                }
                if (piece.length === 1) {
                    halves[0] += piece === "▀" ? pen[38] : pen[48];
                    halves[1] += pen[48];
                }
            }
            return halves;
        });
        return rows.map((row) => `${row.slice(0, 128)}\n`).join("");
    }

    async assertRestored(status) {
        const text = await this.waitFor(new RegExp(`status ${status}, restored`));
        assert.equal(this.tmux("display-message", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"), "0 1 1\n");
        return text;
    }
}

test("typed keys give the same picture as a scripted run", async (t) => {
    const terminal = new Terminal(t, [...PAINT, "--seed", "9", "--paused"]);
    await terminal.waitFor(/Stopped in frame 0,/);
    terminal.press(".", "Right", ".", ".", "s", ...Array(9).fill("."));
    await terminal.waitFor(/Stopped in frame 12,/);
    const run = ["--seed", "9", "--frames", "12", "--keys", "1:9/6 3:8/6", "--screenshot", "-"];
    assert.equal(terminal.picture(), terminal.scratch.adder("run", ...PAINT, ...run));
    terminal.press("Escape");
    await terminal.assertRestored(0);
});

test("a game played at full speed repeats from its recording", async (t) => {
    const terminal = new Terminal(t, [...PAINT, "--record", "keys.txt"]);
    await terminal.waitFor(/P pauses/);
    terminal.press("Left");
    // The note stays for as long as the buzzer sounds, which a held key keeps going.
    for (let tries = 0; tries < 1200 && !terminal.tmux("capture-pane", "-p").includes("♪"); tries++) {
        terminal.press("Space");
        await sleep(25);
    }
    terminal.press("p");
    await terminal.waitFor(/Call stack/);
    const picture = terminal.picture();
    terminal.press("Escape");
    await terminal.assertRestored(0);
    const recording = terminal.scratch.read("keys.txt").toString();
    assert.match(recording, /[:+]7/);
    assert.match(recording, /:6/);
    const run = [...recording.split("\n")[0].split(" ").slice(1), "--keys-file", "keys.txt", "--screenshot", "-"];
    assert.equal(picture, terminal.scratch.adder("run", ...PAINT, ...run));
});

test("a breakpoint pauses, steps and continues into a crash", async (t) => {
    const files = { "game.8o": ":monitor v1 1\n: main\n:breakpoint here\nv1 := 7\nreturn\n" };
    const terminal = new Terminal(t, ["game.8o"], { columns: 80, rows: 24, files });
    await terminal.waitFor(/Breakpoint 'here'[^]*v1 = 0x00[^]*game.8o:4: v1 := 7/);
    terminal.press("n");
    await terminal.waitFor(/v1 = 0x07[^]*game.8o:5: return/);
    terminal.press("p");
    assert.match(await terminal.assertRestored(1), /game.8o:5:1: error: crash at 0x0202/);
});

test("a small terminal gets dots, until it is made larger", async (t) => {
    const terminal = new Terminal(t, PAINT, { columns: 80, rows: 24 });
    await terminal.waitFor(/^([\u2800-\u28FF]{64}\n){16}/);
    terminal.tmux("resize-window", "-x", 130, "-y", 40);
    await terminal.waitFor(/^([ ▀]*\n){32}.*P pauses/);
    terminal.press("C-c");
    await terminal.assertRestored(130);
});

test("a signal leaves the terminal as it was", async (t) => {
    const terminal = new Terminal(t, PAINT);
    await terminal.waitFor(/P pauses/);
    process.kill(Number(terminal.scratch.read("pid")), "SIGTERM");
    await terminal.assertRestored(143);
});

test("the debugger's prompt completes, remembers, repeats and pauses", async (t) => {
    const files = { "a.8o": ": count-up v0 += 1 ;\n: main loop\ncount-up\nagain\n" };
    const terminal = new Terminal(t, ["a.8o", "--frames", "100000000"], { files, verb: "debug" });
    await terminal.waitFor(/\(adder\)/);
    terminal.press("tbr", "Tab", " cou", "Tab", "Enter");
    await terminal.waitFor(/Breakpoint 1 at count-up[^]*\(adder\)/);
    terminal.press("c", "Enter");
    await terminal.waitFor(/Breakpoint 1, count-up[^]*\(adder\)/);
    terminal.press("Up", "Enter");
    await terminal.waitFor(/\(adder\) c\n[^]*\(adder\) c\n/);
    // The key may come before the program has started to run, so it is pressed until it tells.
    for (let tries = 0; tries < 300 && !terminal.tmux("capture-pane", "-p").includes("Paused"); tries++) {
        terminal.press("C-c");
        await sleep(100);
    }
    await terminal.waitFor(/Paused/);
    terminal.press("goto 1", "Enter");
    await terminal.waitFor(/goto 1\n.*a.8o:3: count-up\n\(adder\)/);
    terminal.press("si", "Enter");
    await terminal.waitFor(/si\n0x0202 count-up,.*\n\(adder\)/);
    terminal.press("Enter");
    await terminal.waitFor(/0x0204 count-up\+2,.*\n\(adder\)/);
    terminal.press("C-d");
    await terminal.waitFor(/status 0, restored/);
});
