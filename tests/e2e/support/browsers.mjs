// Starts the system's browsers, or those that CHROMIUM and FIREFOX name, headless and offline.
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
const FIREFOX = process.env.FIREFOX ?? "/usr/bin/firefox-esr";

const FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

export function startChromium() {
    return chromium.launch({
        executablePath: CHROMIUM,
        args: FLAGS,
        // Chromium cannot use its sandbox as root; this passes --no-sandbox only then.
        chromiumSandbox: process.getuid() !== 0,
    });
}

/** For tests that run in both. Playwright cannot drive Debian's Firefox, so these use Puppeteer. */
export const PUPPETEER_BROWSERS = {
    Chromium: () => puppeteer.launch({
        executablePath: CHROMIUM,
        args: process.getuid() === 0 ? [...FLAGS, "--no-sandbox"] : FLAGS,
        timeout: 300_000,
    }),
    Firefox: () => puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, timeout: 300_000 }),
};
