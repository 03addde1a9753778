// From `adder init bbc` to a game in a browser, as a new user goes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";

import { startChromium } from "./support/browsers.mjs";
import { ADDER, Scratch } from "./support/scratch.mjs";

const PATIENCE = { timeout: 120_000 };

// The frog is drawn in green, and is the largest green thing below the score. This runs in the page.
function frogColumn() {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(32, 56, 640, 480);
    const counts = new Map();
    for (let at = 0; at < data.length; at += 4) {
        const cell = `${Math.floor(((at / 4) % 640) / 32)},${Math.floor(at / 4 / 640 / 32)}`;
        if (data[at] === 0 && data[at + 1] === 255 && data[at + 2] === 0) counts.set(cell, (counts.get(cell) ?? 0) + 1);
    }
    const [cell, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? ["", 0];
    return count > 200 ? parseInt(cell) : -1;
}

test("the template is set up, played and edited", async (context) => {
    const scratch = new Scratch(context);
    const env = { ADDER_JSBEEB: "", XDG_DATA_HOME: scratch.path("data"), BROWSER: "true" };
    scratch.adder("init", "bbc", "g");
    const setup = scratch.attempt(["setup", "bbc"], env);
    assert.equal(setup.status, 0, setup.stderr);
    const adder = spawn(ADDER, ["run"], { cwd: scratch.path("g"), env: { ...process.env, ...env } });
    context.after(() => adder.kill("SIGKILL"));
    const [address] = String((await once(adder.stdout, "data"))[0]).match(/http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\//);
    assert.equal((await fetch(new URL("/", address))).status, 404);

    const browser = await startChromium();
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.addInitScript(`window.frogColumn = ${frogColumn};`);
    await page.addInitScript(() => {
        const { copyToChannel } = AudioBuffer.prototype;
        AudioBuffer.prototype.copyToChannel = function (samples, channel) {
            window.loudest = Math.max(window.loudest ?? 0, ...samples);
            copyToChannel.call(this, samples, channel);
        };
    });
    await page.goto(address);
    await page.locator("canvas").click(); // a browser makes no sound until the page is used
    await page.waitForFunction(() => window.loudest > 0.02, null, PATIENCE); // the title's music
    await page.keyboard.down("Space");
    await page.waitForFunction(() => frogColumn() === 9, null, PATIENCE);
    await page.keyboard.up("Space");
    await page.keyboard.down("x");
    await page.waitForFunction(() => frogColumn() > 9, null, PATIENCE);
    await page.keyboard.up("x");

    const source = String(scratch.read("g/src/main.6502"));
    scratch.write("g/src/main.6502", `${source}\nLDA nowhere\n`);
    await page.getByText("has errors").waitFor(PATIENCE);
    const edited = source.replace(": BEQ wait_for_key", "").replace("LDA #9 : STA frog_x", "LDA #3 : STA frog_x");
    scratch.write("g/src/main.6502", edited);
    await page.waitForFunction(() => frogColumn() === 3, null, PATIENCE);

    adder.kill("SIGINT");
    await once(adder, "close");
    await page.getByText("adder has stopped").waitFor(PATIENCE);
});

test("the template runs with a second processor", (context) => {
    const scratch = new Scratch(context);
    scratch.adder("init", "bbc");
    const flags = ["--frames", "60", "--keys", "0:space/10 20:X/40", "--print", "frog_x"];
    const [, column] = scratch.adder("run", "--machine", "bbc-b-tube", ...flags).match(/frog_x = &(..)/);
    assert.ok(parseInt(column, 16) > 9);
});
