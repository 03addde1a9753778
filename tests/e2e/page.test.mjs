// The web page, played in headless Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { startChromium } from "./support/chromium.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

const PAINT = join(ROOT, "tests/e2e/programs/paint.8o");
const FAST = ["--option", "tickrate=100"];

let browser;
before(async () => (browser = await startChromium()));
after(() => browser?.close());

/** Builds a page and opens it. A script error or a request for anything else fails the test. */
async function open(t, scratch, build, { fragment = "", device = {}, prepare } = {}) {
    scratch.adder(build[0], "game.html", ...build.slice(1));
    const address = pathToFileURL(scratch.path("game.html")).href;
    const page = await browser.newPage(device);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address + fragment);
    return page;
}

async function step(page, frames) {
    for (let frame = 0; frame < frames; frame++) await page.keyboard.press(".");
}

async function assertSamePicture(page, scratch, run) {
    scratch.adder("run", ...run, "--screenshot", "run.png", "--scale", "1");
    const expected = PNG.sync.read(scratch.read("run.png"));
    const url = await page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    const actual = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
    assert.ok(new Set(new Uint32Array(new Uint8Array(expected.data).buffer)).size > 1, "the picture is blank");
    assert.equal(actual.width, expected.width);
    assert.ok(actual.data.equals(expected.data), "the page and adder run show different pictures");
}

test("the keyboard gives the same picture as adder run", async (t) => {
    const scratch = new Scratch(t);
    const page = await open(t, scratch, [PAINT, ...FAST], { fragment: "#seed=41&paused" });
    await step(page, 2);
    await page.keyboard.down("ArrowRight");
    await step(page, 5);
    await page.keyboard.down("s");
    await step(page, 3);
    await page.keyboard.up("ArrowRight");
    await page.keyboard.up("s");
    await page.keyboard.press("Space");
    await step(page, 4);
    assert.equal(await page.getByRole("status").textContent(), "Paused at frame 14");
    const keys = "2:9/8 7:8/3 10:6/1";
    await assertSamePicture(page, scratch, [PAINT, ...FAST, "--seed", "41", "--frames", "14", "--keys", keys]);
});

test("the game runs by itself, and can be paused and restarted", async (t) => {
    const scratch = new Scratch(t);
    const page = await open(t, scratch, [PAINT, ...FAST], { fragment: "#seed=5" });
    const first = await page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    await page.waitForFunction((old) => document.querySelector("canvas").toDataURL() !== old, first);
    await page.getByRole("button", { name: "Pause" }).click();
    const [frames] = (await page.getByRole("status").textContent()).match(/\d+/);
    await assertSamePicture(page, scratch, [PAINT, ...FAST, "--seed", "5", "--frames", frames]);
    await page.getByRole("button", { name: "Restart" }).click();
    await step(page, 1);
    await assertSamePicture(page, scratch, [PAINT, ...FAST, "--seed", "5", "--frames", "1"]);
});

for (const [mode, turn] of [["none", 90], ["gamepad", 180], ["vip", 270]]) {
    test(`touch keys work on a phone: ${mode}, turned ${turn} degrees`, async (t) => {
        const scratch = new Scratch(t);
        const game = [PAINT, ...FAST, `--option=touchInputMode=${mode}`, `--option=screenRotation=${turn}`];
        const device = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
        const page = await open(t, scratch, game, { fragment: "#seed=0&paused", device });
        assert.equal(await page.locator("#keypad button").count(), mode === "gamepad" ? 6 : 16);
        for (const part of ["canvas", "#keypad"]) {
            const { x, y, width, height } = await page.locator(part).boundingBox();
            assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640 && width > 100, part);
        }
        await page.getByRole("button", { name: "Key 7" }).tap();
        await step(page, 3);
        await assertSamePicture(page, scratch, [...game, "--frames", "3", "--keys", "0:7/1"]);
    });
}

test("the buzzer plays the program's pattern at its pitch, unless muted", async (t) => {
    const prepare = () => {
        window.played = [];
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (when) {
            window.played.push([...this.buffer.getChannelData(0)]);
            window.sound = this.context;
            start.call(this, when);
        };
    };
    const page = await open(t, new Scratch(t), [PAINT, ...FAST], { prepare });
    await page.keyboard.down("Space");
    await page.waitForFunction(() => window.played.length > 0);
    await page.keyboard.press("m");
    const [samples] = await page.evaluate(() => window.played.splice(0));
    // Pitch 112 is 8000 bits a second, and the pattern repeats every 16 bits: 500 Hz.
    const falls = samples.flatMap((sample, at) => (sample < 0.125 && samples[at - 1] >= 0.125 ? [at] : []));
    const period = (falls.at(-1) - falls[0]) / (falls.length - 1);
    assert.equal(Math.round((await page.evaluate(() => window.sound.sampleRate)) / period), 500);
    await page.keyboard.press("p");
    await step(page, 3);
    assert.deepEqual(await page.evaluate(() => window.played), []);
});

test("a title stays text", async (t) => {
    const title = `</title></script><img src=x onerror="alert('&amp;')"> {{game}} £é`;
    const page = await open(t, new Scratch(t), [PAINT, "--title", title]);
    assert.equal(await page.title(), title);
    assert.equal(await page.getByRole("heading").textContent(), title);
    assert.equal(await page.locator("img").count(), 0);
});

test("saved flags outlast a reload, and the page says how a game stopped", async (t) => {
    const scratch = new Scratch(t);
    scratch.write("game.8o", ": main loadflags v0 if v0 == 1 then return v0 := 1 saveflags v0 exit");
    const page = await open(t, scratch, ["game.8o"]);
    await page.getByText("The game has ended").waitFor();
    await page.reload();
    await page.getByText("Crash at 0x0204: there is no call to return from").waitFor();
});

test("every colour name means what it does to the browser", async (t) => {
    const source = readFileSync(join(ROOT, "backends/chip8/css_colour.c"), "utf8");
    const named = [...source.matchAll(/([a-z]+) ([0-9A-F]{6}) /g)].map(([, name, digits]) => [name, digits]);
    assert.equal(named.length, 148);
    const page = await open(t, new Scratch(t), [PAINT]);
    const known = await page.evaluate((pairs) => {
        const pen = document.createElement("canvas").getContext("2d");
        return pairs.map(([name]) => {
            pen.fillStyle = name;
            return [name, pen.fillStyle.slice(1).toUpperCase()];
        });
    }, named);
    assert.deepEqual(named, known);
});
