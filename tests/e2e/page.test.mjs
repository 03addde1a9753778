// The web page's layout, touch, sound and text, in headless Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { startChromium } from "./support/browsers.mjs";
import { PHONE, assertSamePicture, openTab, step } from "./support/page.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

const PAINT = join(ROOT, "tests/e2e/programs/paint.8o");
const FAST = ["--option", "tickrate=100"];

let browser;
before(async () => (browser = await startChromium()));
after(() => browser?.close());

async function open(t, scratch, build, { device = {}, ...options } = {}) {
    scratch.adder(build[0], "game.html", ...build.slice(1));
    const context = await browser.newContext(device);
    t.after(() => context.close());
    return openTab(t, context, scratch.path("game.html"), options);
}

for (const [mode, turn] of [["none", 90], ["gamepad", 180], ["vip", 270]]) {
    test(`touch keys work on a phone: ${mode}, turned ${turn} degrees`, async (t) => {
        const scratch = new Scratch(t);
        const game = [PAINT, ...FAST, `--option=touchInputMode=${mode}`, `--option=screenRotation=${turn}`];
        const page = await open(t, scratch, game, { fragment: "#seed=0&paused", device: PHONE });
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

test("so do labels and instructions", async (t) => {
    const text = "</script><img src=x>&lt;";
    const page = await open(t, new Scratch(t), [PAINT, `--control=E=${text}`, `--instructions=${text}\n{{game}} é`]);
    assert.equal(await page.locator("#keypad button span").textContent(), text);
    assert.equal(await page.locator("#instructions").innerText(), `${text}\n{{game}} é`);
    assert.equal(await page.locator("img").count(), 0);
});

test("with no controls named, a phone shows the keyboard's letters", async (t) => {
    const page = await open(t, new Scratch(t), [PAINT], { device: PHONE });
    assert.equal((await page.locator("#keypad span").allInnerTexts()).join(""), "1234QWERASDFZXCV");
});

for (const [width, height] of [[320, 568], [667, 320]]) {
    test(`all sixteen keys can be named on a screen of ${width} by ${height}, clear of a notch`, async (t) => {
        const controls = [..."1234QWERASDFZXCV"].map((letter) => `--control=${letter}=Do ${letter}`);
        const device = { ...PHONE, viewport: { width, height } };
        const page = await open(t, new Scratch(t), [PAINT, ...controls, "--instructions=Paint."], { device });
        const notch = width > height ? { left: 44, right: 44, top: 0 } : { left: 0, right: 0, top: 44 };
        const session = await page.context().newCDPSession(page);
        await session.send("Emulation.setSafeAreaInsetsOverride", { insets: notch });
        const boxes = await page.locator("button:visible, canvas, #notice").evaluateAll((parts) =>
            parts.map((part) => ({ name: part.outerHTML, ...part.getBoundingClientRect().toJSON() })));
        assert.equal(boxes.length, 16 + 5 + 2);
        for (const a of boxes) {
            assert.ok(a.left >= notch.left && a.right <= width - notch.right, a.name);
            assert.ok(a.top >= notch.top && a.bottom <= height, a.name);
            const covers = (b) => b !== a && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            assert.equal(boxes.find(covers)?.name, undefined, a.name);
        }
    });
}

test("a controller reaches every named key", async (t) => {
    const scratch = new Scratch(t);
    scratch.write("keys.8o", ": main loop v0 := key i := hex v0 sprite v1 v2 5 v1 += 5 again");
    const prepare = () => {
        window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
        navigator.getGamepads = () => [null, window.pad];
    };
    const controls = ["Z=Undo", "W=Up", "D=Right", "R=Again", "0xB=Quit"].map((pair) => `--control=${pair}`);
    const page = await open(t, scratch, ["keys.8o", ...controls], { fragment: "#seed=0&paused", prepare });
    for (const [button, lean] of [[0, 0], [1, 0], [2, 0], [12, 0], [-1, 1]]) {
        for (const isDown of [true, false]) {
            await page.evaluate(([pressed, x]) => {
                window.pad.buttons.forEach((own, index) => (own.pressed = index === pressed));
                window.pad.axes[0] = x;
            }, isDown ? [button, lean] : [-1, 0]);
            await step(page, 2);
        }
    }
    await assertSamePicture(page, scratch, ["keys.8o", "--frames", "20", "--keys", "0:A/2 4:D/2 8:B/2 12:5/2 16:9/2"]);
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
