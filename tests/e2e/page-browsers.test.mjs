// The web page's keys, pausing and saves, in both Chromium and Firefox.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { PUPPETEER_BROWSERS } from "./support/browsers.mjs";
import { assertSamePicture, openTab, picture, step } from "./support/page.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

const PAINT = [join(ROOT, "tests/e2e/programs/paint.8o"), "--option", "tickrate=100"];

// It reads its flags once. Key 1, 2 or 3 adds one to that flag, and saves them all.
const COUNTER = `: main loadflags v3 loop
    v4 := key
    if v4 == 1 then v1 += 1  if v4 == 2 then v2 += 1  if v4 == 3 then v3 += 1
    saveflags v3
again`;

const button = (page, name) => page.locator(`::-p-xpath(//button[.//text() = "${name}"])`);
const status = (page) => page.$eval("[role=status]", (notice) => notice.textContent);

function waitForStatus(page, start) {
    return page.waitForFunction((text) => document.querySelector("[role=status]").textContent.startsWith(text), {}, start);
}

async function count(page, keys) {
    await page.bringToFront();
    for (const key of keys) {
        await page.keyboard.press(key);
        await step(page, 3);
    }
}

/** Flags 1 to 3 of each game that has saved. Another tab's writes take a moment to arrive. */
function waitForSaves(page, expected) {
    return page.waitForFunction((wanted) => {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith("adder flags")).sort();
        return keys.map((key) => JSON.parse(localStorage[key]).slice(1, 4).join("")).join(" ") === wanted;
    }, { polling: 20 }, expected);
}

for (const [name, start] of Object.entries(PUPPETEER_BROWSERS)) describe(name, () => {
    let browser;
    before(async () => (browser = await start()));
    after(() => browser?.close());

    /** Gives a folder, and a way to open its pages in tabs that share their storage. */
    async function begin(t) {
        const scratch = new Scratch(t);
        const context = await browser.createBrowserContext();
        t.after(() => context.close());
        scratch.write("main.8o", COUNTER);
        return [scratch, (file, fragment = "#paused") => openTab(t, context, scratch.path(file), { fragment })];
    }

    test("the keyboard and the buttons give the same picture as adder run", async (t) => {
        const [scratch, open] = await begin(t);
        scratch.adder(...PAINT, "game.html", "--control", "left=Go left");
        const page = await open("game.html", "#seed=41&paused");
        await button(page, "Step").click();
        await page.keyboard.press(".");
        await page.keyboard.down("ArrowRight");
        await step(page, 5);
        await page.keyboard.down("s");
        await step(page, 3);
        await page.keyboard.up("ArrowRight");
        await page.keyboard.up("s");
        await page.keyboard.press(" ");
        await step(page, 4);
        await button(page, "Go left").click();
        await step(page, 2);
        assert.equal(await status(page), "Paused at frame 16");
        const keys = "2:9/8 7:8/3 10:6/1 14:7/1";
        await assertSamePicture(page, scratch, [...PAINT, "--seed", "41", "--frames", "16", "--keys", keys]);
    });

    test("pausing, restarting and muting", async (t) => {
        const [scratch, open] = await begin(t);
        scratch.adder(...PAINT, "game.html");
        const page = await open("game.html", "#seed=5&paused");
        const first = await picture(page);
        await page.keyboard.press("ArrowRight"); // forgotten on resuming
        await button(page, "Resume").click();
        await page.waitForFunction((old) => document.querySelector("canvas").toDataURL() !== old, {}, first);
        await page.keyboard.down("p");
        await page.evaluate(() => window.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyP", repeat: true })));
        await page.keyboard.up("p");
        const paused = await status(page);
        await assertSamePicture(page, scratch, [...PAINT, "--seed", "5", "--frames", paused.match(/\d+/)[0]]);

        await button(page, "Restart").click();
        await button(page, "Keep playing").click();
        await page.keyboard.press("Enter");
        assert.equal(await page.$("dialog[open]"), null);
        assert.equal(await status(page), paused);
        await button(page, "Restart").click();
        await button(page, "Start again").click();
        await step(page, 1);
        await assertSamePicture(page, scratch, [...PAINT, "--seed", "5", "--frames", "1"]);

        await button(page, "Mute").click();
        await page.reload();
        await button(page, "Unmute").wait();
    });

    test("a second tab adds to the first one's progress, and never undoes it", async (t) => {
        const [scratch, open] = await begin(t);
        scratch.adder("main.8o", "game.html");
        const [first, second] = [await open("game.html"), await open("game.html")];
        for (const page of [first, second]) await step(page, 1);
        await count(first, "112");
        await waitForSaves(second, "210");
        await count(second, "3");
        await waitForSaves(second, "211");
        await count(second, "1");
        await button(second, "Resume").click();
        await waitForStatus(second, "Not saved: another tab");
        await waitForSaves(second, "211");
    });

    test("games from two main.8o keep their own saves, starting from what release 0.1.0 saved", async (t) => {
        const [scratch, open] = await begin(t);
        scratch.adder("main.8o", "one.html");
        scratch.adder("main.8o", "two.html");
        scratch.adder("main.8o", "titled.html", "--title", "Viper");
        const page = await open("one.html");
        // Firefox gives each local file storage of its own, so each page is handed the old saves.
        for (const [file, key] of [["one.html", "1"], ["two.html", "2"], ["titled.html", "3"]]) {
            await page.goto(new URL(`${file}#paused`, page.url()).href);
            await page.evaluate(() => {
                localStorage["adder flags 1 main"] ??= JSON.stringify([0, 5, 5, 5, ...Array(12).fill(0)]);
                localStorage["adder flags 1 Viper"] ??= JSON.stringify([0, 7, 7, 7, ...Array(12).fill(0)]);
            });
            await page.reload();
            await step(page, 1);
            await count(page, key);
            const saves = await page.evaluate(() => Object.entries(localStorage).map(([at, flags]) =>
                `${at.split(/[ /]/).at(-1)} ${JSON.parse(flags).slice(1, 4).join("")}`));
            assert.ok(saves.includes({ 1: "one.html 655", 2: "two.html 565", 3: "Viper 778" }[key]), String(saves));
        }
    });

    test("saved flags outlast a reload, and the page says how a game stopped", async (t) => {
        const [scratch, open] = await begin(t);
        scratch.write("game.8o", ": main loadflags v0 if v0 == 1 then return v0 := 1 saveflags v0 exit");
        scratch.adder("game.8o", "game.html");
        const page = await open("game.html", "");
        await waitForStatus(page, "The game has ended");
        await page.reload();
        await waitForStatus(page, "Crash at 0x0204: there is no call to return from");
    });
});
