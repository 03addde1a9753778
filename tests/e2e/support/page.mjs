// Opening an exported page, and comparing it with adder run. All but `prepare` also suits Puppeteer.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Opens the file in a new tab. A script error or a request for anything else fails the test. */
export async function openTab(t, context, path, { fragment = "", prepare } = {}) {
    const address = pathToFileURL(path).href;
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
    t.after(() => assert.deepEqual(faults, []));
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address + fragment);
    return page;
}

/** Runs frames of a paused game, as the full stop key does. */
export function step(page, frames) {
    return page.evaluate((count) => {
        for (let frame = 0; frame < count; frame++) window.dispatchEvent(new KeyboardEvent("keydown", { code: "Period" }));
    }, frames);
}

export function picture(page) {
    return page.evaluate(() => document.querySelector("canvas").toDataURL());
}

export async function assertSamePicture(page, scratch, run) {
    scratch.adder("run", ...run, "--screenshot", "run.png", "--scale", "1");
    const expected = PNG.sync.read(scratch.read("run.png"));
    const url = await picture(page);
    const actual = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
    assert.ok(new Set(new Uint32Array(new Uint8Array(expected.data).buffer)).size > 1, "the picture is blank");
    assert.equal(actual.width, expected.width);
    assert.ok(actual.data.equals(expected.data), "the page and adder run show different pictures");
}
