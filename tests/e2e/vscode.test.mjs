// The extension in Visual Studio Code itself. It leaves screenshots in build/screenshots.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";

import { Scratch } from "./support/scratch.mjs";
import { NO_VS_CODE, VsCode } from "./support/vscode.mjs";

const TESTS = `tests:
  scores: {call: eat, expect: {score: 1}}
  scores twice: {call: eat, expect: {score: 2}}
`;

/** Runs in the panel: the colours on the screen. */
function colours(canvas) {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...new Set(new Uint32Array(data.buffer))].map((colour) => colour.toString(16)).sort();
}

/** Runs in the panel: settles with the range of the first sound that is played and is not silence. */
function nextSound() {
    const { prototype } = globalThis.AudioBufferSourceNode;
    const { start } = prototype;
    return new Promise((resolve) => {
        prototype.start = function (when) {
            const levels = this.buffer.getChannelData(0);
            const swing = Math.max(...levels) - Math.min(...levels);
            if (swing > 0.01) resolve({ swing, state: this.context.state });
            start.call(this, when);
        };
    });
}

test("the extension", { skip: NO_VS_CODE }, async (t) => {
    const scratch = new Scratch(t);
    scratch.adder("init", "chip8", "frog");
    scratch.adder("init", "bbc", "pond");
    scratch.write("frog/frog.test.yaml", TESTS);
    scratch.write("frog/ours.asm", "LDA #nothing\n");
    scratch.write("theirs.asm", "mov eax, 1\n");
    const lines = scratch.read("frog/src/main.8o").toString().split("\n");
    const lineOf = (text) => lines.findIndex((line) => line.includes(text)) + 1;
    const code = await VsCode.open(t, scratch.folder);
    const { keyboard } = code.page;
    // Each step starts where the last left off, so after a failure the rest would only time out.
    let unfinished = false;
    const step = (name, work) =>
        t.test(name, { skip: unfinished }, async () => {
            unfinished = true;
            await work();
            unfinished = false;
        });

    await step("takes .asm only inside a project", async () => {
        await code.openFile("ours.asm");
        await code.see(".squiggly-error");
        await code.openFile("theirs.asm");
        await code.see(".statusbar-item", "Plain Text");
        await code.command("View: Close All Editors");
    });

    await step("shows an error as it is typed, until the quick fix mends it", async () => {
        await code.openFile("main.8o");
        await code.goTo(lineOf("  new-fly"), 99);
        await keyboard.insertText(" flip-scroe");
        await code.see(".squiggly-error");
        await code.command("Show or Focus Hover");
        await code.see(".monaco-hover", "did you mean 'flip-score'");
        await code.screenshot("error");
        await keyboard.press("Escape");
        await code.command("Auto Fix");
        await code.page.locator(".squiggly-error").waitFor({ state: "detached" });
        await code.see(".view-line", /new-fly\sflip-score/);
        await code.command("File: Revert File");
    });

    await step("follows a definition, and shows a generator's picture", async () => {
        await code.goTo(lineOf("  new-fly"), 5);
        await code.command("Go to Definition");
        await code.see(".statusbar-item", `Ln ${lineOf(": new-fly")},`);
        await code.goTo(lineOf("@chip8"), 3);
        await code.command("Show or Focus Hover");
        const picture = await code.see(".monaco-hover img");
        assert.ok(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth > 16)));
        await code.screenshot("hover");
        await keyboard.press("Escape");
    });

    await step("runs on F5, takes keys, and stops at a breakpoint with the screen showing", async () => {
        await code.goTo(lineOf("if vf != 0 then eat"));
        await keyboard.press("F9");
        await keyboard.press("F5");
        const screen = code.panel().locator("#screen");
        await code.panel().getByText("Click the screen").waitFor();
        await screen.click();
        await keyboard.down("KeyD");
        await code.see(".debug-top-stack-frame-line");
        await keyboard.up("KeyD");
        await code.see(".statusbar-item", `Ln ${lineOf("if vf != 0 then eat")},`);
        await code.see(".debug-call-stack", "hop");
        // The project's two colours, as a canvas holds them.
        assert.deepEqual(await screen.evaluate(colours), ["ff4b3214", "ff6be38f"]);
        await code.screenshot("breakpoint");
        await code.command("Debug: Stop");
    });

    await step("runs the tests", async () => {
        await code.command("Test: Run All Tests");
        await code.command("Testing: Focus on Test Explorer View");
        await code.see(".test-explorer .result-summary", "1/2");
        await code.screenshot("tests");
    });

    await step("debugs a test", async () => {
        await code.openFile("main.8o");
        await code.goTo(lineOf("buzzer := v0"));
        await keyboard.press("F9");
        await code.goTo(1);
        await code.command("Test: Debug All Tests");
        await code.see(".statusbar-item", `Ln ${lineOf("buzzer := v0")},`);
        await code.see(".debug-call-stack", "eat");
        await code.command("Debug: Stop");
    });

    await step("plays a BBC Micro game, with its sound and its keys", async () => {
        const pond = scratch.read("pond/src/main.6502").toString().split("\n");
        const line = pond.findIndex((text) => text.includes("DEC next_x")) + 1;
        await code.openFile("main.6502");
        await code.goTo(line);
        await keyboard.press("F9");
        await keyboard.press("F5");
        const screen = code.panel().locator("#screen");
        await code.panel().getByText("BBC Micro").waitFor();
        await screen.click();
        const sound = await screen.evaluate(nextSound);
        assert.ok(sound.state === "running" && sound.swing <= 2, JSON.stringify(sound));
        // Z leaves the title, and then hops left.
        await keyboard.down("KeyZ");
        await code.see(".debug-top-stack-frame-line");
        await keyboard.up("KeyZ");
        await code.see(".statusbar-item", `Ln ${line},`);
        // Blue, green, white and black.
        assert.deepEqual(await screen.evaluate(colours), ["ff000000", "ff00ff00", "ffff0000", "ffffffff"]);
        await code.screenshot("bbc");
        await code.command("Debug: Stop");
    });

    await step("builds", async () => {
        await code.command("Tasks: Run Build Task");
        await (await code.see(".quick-input-list .monaco-list-row", "adder: build in frog")).click();
        for (let tries = 0; tries < 1800 && !existsSync(scratch.path("frog/out/game.ch8")); tries++) {
            await code.page.waitForTimeout(100);
        }
        assert.ok(existsSync(scratch.path("frog/out/game.ch8")));
    });
});
