// Visual Studio Code, as code-server on this machine's loopback address, in Chromium.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { startChromium } from "./browsers.mjs";
import { ADDER, ROOT, Scratch } from "./scratch.mjs";

const CODE_SERVER = process.env.CODE_SERVER ?? join(ROOT, "build", "code-server", "bin", "code-server");
const VSIX = join(ROOT, "build", "adder.vsix");
const SCREENSHOTS = join(ROOT, "build", "screenshots");
const PATIENCE = Number(process.env.PATIENCE ?? 180_000);
const SETTINGS = {
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "extensions.ignoreRecommendations": true,
    "files.autoSave": "off",
    "git.enabled": false,
    "workbench.colorTheme": "Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
};

export const NO_VS_CODE = !existsSync(CODE_SERVER) && "code-server is not installed: that needs micromamba";

export class VsCode {
    /** Installs the extension, and opens the folder. */
    static async open(test, folder) {
        const stops = [];
        test.after(async () => {
            for (const stop of stops.reverse()) await stop();
        });
        const home = new Scratch(test);
        home.write("user-data-dir/User/settings.json", JSON.stringify(SETTINGS));
        home.write("user-data-dir/Machine/settings.json", JSON.stringify({ "adder.path": ADDER }));
        const places = ["config", "user-data-dir", "extensions-dir"].flatMap((name) => [`--${name}`, home.path(name)]);
        // It needs the Node.js beside it. With no gallery, it asks no other machine for anything.
        const PATH = dirname(CODE_SERVER) + delimiter + process.env.PATH;
        const env = { ...process.env, PATH, HOME: home.folder, EXTENSIONS_GALLERY: "{}" };
        const installed = spawnSync(CODE_SERVER, [...places, "--install-extension", VSIX], { env, encoding: "utf8" });
        assert.match(installed.stdout, /successfully installed/, installed.stderr);

        const offline = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
        const server = spawn(CODE_SERVER, [...places, ...offline, "--auth", "none", "--bind-addr", "127.0.0.1:0"], {
            env,
            detached: true,
            stdio: ["ignore", "pipe", "ignore"],
        });
        const ended = once(server, "exit");
        stops.push(() => (process.kill(-server.pid, "SIGKILL"), ended));
        let address;
        for await (const line of createInterface(server.stdout)) {
            if ((address = /listening on (http:\S+)/.exec(line)?.[1])) break;
        }
        server.stdout.resume();

        const browser = await startChromium();
        stops.push(() => browser.close());
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        const code = new VsCode(page);
        stops.push(() => code.screenshot("last"));
        stops.push(() => cpSync(home.path("user-data-dir/logs"), join(SCREENSHOTS, "logs"), { recursive: true }));
        page.setDefaultTimeout(PATIENCE);
        await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
        await code.see(".explorer-item");
        return code;
    }

    constructor(page) {
        this.page = page;
    }

    /** Waits for it to be in view, and gives it. */
    async see(selector, hasText) {
        const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
        await found.waitFor();
        return found;
    }

    async pick(typed, shown) {
        await this.page.keyboard.press("F1");
        await (await this.see(".quick-input-widget input")).fill(typed);
        await (await this.see(".quick-input-list .monaco-list-row", shown)).click();
    }

    command(title) {
        return this.pick(`>${title}`, title);
    }

    async openFile(name) {
        await this.pick(name, name);
        await this.see(".tab.active", name);
    }

    async goTo(line, column = 1) {
        await this.pick(`:${line}:${column}`, `line ${line}`);
        await this.see(".statusbar-item", `Ln ${line},`);
    }

    /** The page in the Screen panel, which is two frames deep. */
    panel() {
        return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    }

    async screenshot(name) {
        mkdirSync(SCREENSHOTS, { recursive: true });
        await this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
    }
}
