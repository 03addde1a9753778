// Starts the system's Chromium, or the one that CHROMIUM names, headless and offline.
import { chromium } from "playwright-core";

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
        executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
        args: FLAGS,
        // Chromium cannot use its sandbox as root; this passes --no-sandbox only then.
        chromiumSandbox: process.getuid() !== 0,
    });
}
