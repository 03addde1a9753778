// Each CHIP-8 game among the samples, played on a phone by its labelled buttons alone.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { startChromium } from "./support/browsers.mjs";
import { PHONE, assertSamePicture, openTab, step } from "./support/page.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

const KEYPAD = "X123QWEASDZC4RFV";

const taps = (letters, rest) => [...letters].map((letter) => [letter, 2, rest]);

/** The turns and steps of a route through a maze, for a player who starts by facing north. */
function follow(route) {
    const turns = (to, index) => ("NESW".indexOf(to) - "NESW".indexOf(route[index - 1] ?? "N") + 4) % 4;
    return taps([...route].map((to, index) => `${["", "D", "DD", "A"][turns(to, index)]}W`).join(""), 16);
}

/** For each game: its presses, as a key, the frames held and the frames after; and how they leave it. */
const GAMES = {
    dungeon: {
        presses: [["E", 2, 30], ...taps("DSSDEDSSDDDEDDDWWDDWWDDSSESE", 4)],
        ending: { monster: 5, health: 1 },
    },
    motobug: {
        presses: [["E", 4, 41], ["D", 8, 2], ["E", 2, 36], ["D", 110, 7], ["A", 110, 5]],
        ending: { "rings-left": 0 },
    },
    "viper-maze": {
        presses: [
            ["V", 2, 60],
            ...taps("EEE", 40),
            ...follow("NNNNNNEESSEEEENNEEWWSSEESSWWSSEEEWWWWNNWWEESSEENNEENNWWWWNNN"),
            ["E", 2, 120],
        ],
        ending: { "best-stars": 3 },
    },
};

let browser;
before(async () => (browser = await startChromium()));
after(() => browser?.close());

for (const [name, { presses, ending }] of Object.entries(GAMES)) {
    test(name, async (t) => {
        const scratch = new Scratch(t);
        cpSync(join(ROOT, "samples", name), scratch.folder, { recursive: true });
        scratch.adder("build");
        const context = await browser.newContext(PHONE);
        t.after(() => context.close());
        const page = await openTab(t, context, scratch.path(`out/${name}.html`), { fragment: "#seed=0&paused" });
        const touch = await context.newCDPSession(page);
        const places = await page.locator("#keypad .named").evaluateAll((buttons) => buttons.map((button) => {
            const { x, y, width, height } = button.getBoundingClientRect();
            return [button.querySelector("small").textContent.at(-1), { x: x + width / 2, y: y + height / 2 }];
        }));
        let frame = 5;
        const script = [];
        await step(page, frame);
        for (const [letter, held, rest] of presses) {
            const place = new Map(places).get(letter);
            assert.ok(place, `no button is named for ${letter}`);
            await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [place] });
            await step(page, held);
            await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
            await step(page, rest);
            script.push(`${frame}:${KEYPAD.indexOf(letter).toString(16)}/${held}`);
            frame += held + rest;
        }
        const run = ["--frames", String(frame), "--keys", script.join(" ")];
        await assertSamePicture(page, scratch, run);
        for (const [place, value] of Object.entries(ending)) {
            assert.equal(Number(scratch.adder("run", ...run, "--print", place).split("=")[1]), value, place);
        }
    });
}
