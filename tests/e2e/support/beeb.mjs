// A BBC Micro, emulated by jsbeeb. All times are in emulated seconds, so a run is repeatable.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { MachineSession } from "jsbeeb/machine-session";
import { loadTapeFromData } from "jsbeeb/src/tapes.js";
import { BBC } from "jsbeeb/src/utils.js";
import { PNG } from "pngjs";

const CYCLES_PER_SECOND = 2_000_000;
const TELETEXT = { start: 0x7c00, size: 0x400, columns: 40, rows: 25 };
const SCREEN_START_VARIABLE = 0x350;

export const MODELS = { dfs: "B-DFS1.2", adfs: "B1770A", master: "Master" };

// jsbeeb reports its progress through console.log, which would bury the test results.
console.log = () => {};

/** @param {string} disc */
const isAdfs = (disc) => /\.ad[fl]$/i.test(disc);

export class Beeb {
    /** @param {MachineSession} session */
    constructor(session) {
        this.session = session;
        this.processor = session._machine.processor;
    }

    /**
     * A machine that has just been switched on and has not run yet.
     * @param {{disc?: string, model?: string}} options
     */
    static async switchOn({ disc, model } = {}) {
        const usual = disc && isAdfs(disc) ? MODELS.adfs : MODELS.dfs;
        const session = new MachineSession(model ?? usual, { discImage: disc });
        await session.initialise();
        return new Beeb(session);
    }

    /**
     * Starts a disc with SHIFT+BREAK, and returns while it is still loading.
     * @param {string} disc @param {string} [model]
     */
    static async bootDisc(disc, model) {
        const beeb = await Beeb.switchOn({ disc, model });
        if (isAdfs(disc)) {
            // DFS also boots when the machine is switched on, but ADFS waits for a real BREAK.
            await beeb.run(2);
            beeb.session.reset(false);
        }
        await beeb.press("SHIFT", 1);
        return beeb;
    }

    /**
     * Plays a tape and types the command that starts it, such as `CHAIN ""` or `*RUN`.
     * @param {string} tape @param {string} command @param {string} [model]
     */
    static async loadTape(tape, command, model) {
        const beeb = await Beeb.switchOn({ model });
        await beeb.session.boot();
        beeb.processor.acia.setTape(await loadTapeFromData(tape, new Uint8Array(readFileSync(tape))));
        await beeb.command("*TAPE");
        await beeb.session.type(command);
        return beeb;
    }

    /** @param {number} seconds */
    async run(seconds) {
        await this.session.runFor(Math.round(seconds * CYCLES_PER_SECOND));
    }

    /**
     * Runs until `done` is true, looking every `step`. Fails, showing the screen, after `seconds`.
     * @param {() => boolean} done
     */
    async runUntil(done, seconds = 30, step = 0.1) {
        for (let elapsed = 0; !done(); elapsed += step) {
            if (elapsed > seconds) assert.fail(`waited ${seconds} s for ${done}\n${this.text()}`);
            await this.run(step);
        }
    }

    /** @param {string} text to appear on the mode 7 screen */
    async runUntilText(text, seconds = 30) {
        await this.runUntil(() => this.text().includes(text), seconds);
    }

    /**
     * Types a line at the prompt, and waits for the next prompt.
     * @param {string} line
     */
    async command(line) {
        await this.session.type(line);
        await this.session.runUntilPrompt();
    }

    /** @param {string} key as jsbeeb names the BBC's: "Z", "K1", "SPACE", "RETURN", "COLON_STAR" */
    keyDown(key) {
        assert.ok(BBC[key], `there is no key called ${key}`);
        this.processor.sysvia.keyDownRaw(BBC[key]);
    }

    /** @param {string} key */
    keyUp(key) {
        this.processor.sysvia.keyUpRaw(BBC[key]);
    }

    /** @param {string} key */
    async press(key, seconds = 0.1) {
        this.keyDown(key);
        await this.run(seconds);
        this.keyUp(key);
    }

    /** @param {number} address @param {number} length */
    read(address, length) {
        return Buffer.from(this.session.readMemory(address, length));
    }

    /** @param {number} address */
    byte(address) {
        return this.read(address, 1)[0];
    }

    /** @param {number} address @param {ArrayLike<number>} bytes */
    write(address, bytes) {
        this.session.writeMemory(address, bytes);
    }

    /** The mode 7 screen as 25 lines, with a space for each control code. */
    text() {
        const { start, size, columns, rows } = TELETEXT;
        const memory = this.read(start, size);
        const scroll = this.read(SCREEN_START_VARIABLE, 2).readUInt16LE() % size;
        const cells = Buffer.concat([memory.subarray(scroll), memory]).map((code) => Math.max(code & 0x7f, 32));
        const line = (row) => cells.toString("latin1", row * columns, (row + 1) * columns).trimEnd();
        return Array.from({ length: rows }, (_, row) => line(row)).join("\n");
    }

    /**
     * The last whole frame, as `width`, `height` and RGBA `data`.
     * If $ADDER_SCREENSHOTS names a folder, it is also saved there as NAME.png.
     * @param {string} name
     */
    async screenshot(name) {
        const file = await this.session.screenshotActive({ scale: 1 });
        const folder = process.env.ADDER_SCREENSHOTS;
        if (folder) {
            mkdirSync(folder, { recursive: true });
            writeFileSync(join(folder, `${name}.png`), file);
        }
        return PNG.sync.read(file);
    }
}
