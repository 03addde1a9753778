// Runs the built program in a folder that lasts for one test.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "..", "..", "..");
export const ADDER = resolve(process.env.ADDER ?? join(ROOT, "build", "adder"));

// The tests' own copy serves `adder run` and `adder test`.
process.env.ADDER_JSBEEB ??= join(ROOT, "tests", "e2e", "node_modules", "jsbeeb");

export class Scratch {
    /** @param {import("node:test").TestContext} test */
    constructor(test) {
        this.folder = mkdtempSync(join(tmpdir(), "adder-e2e-"));
        test.after(() => rmSync(this.folder, { recursive: true, force: true }));
    }

    /** @param {string} name */
    path(name) {
        return resolve(this.folder, name);
    }

    /** @param {string} name @param {string | Uint8Array} contents */
    write(name, contents) {
        mkdirSync(dirname(this.path(name)), { recursive: true });
        writeFileSync(this.path(name), contents);
    }

    /** @param {string} name */
    read(name) {
        return readFileSync(this.path(name));
    }

    /** Runs adder, and returns its `status`, `stdout` and `stderr`. */
    attempt(options, env = {}) {
        const settings = { cwd: this.folder, env: { ...process.env, ...env }, encoding: "utf8", timeout: 300_000 };
        const done = spawnSync(ADDER, options, settings);
        assert.ifError(done.error);
        return done;
    }

    /**
     * Runs adder, which must succeed, and returns its standard output.
     * @param {...string} options
     */
    adder(...options) {
        const done = this.attempt(options);
        assert.equal(done.status, 0, done.stdout + done.stderr);
        return done.stdout;
    }
}
