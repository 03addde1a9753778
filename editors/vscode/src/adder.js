// Finding and running the adder program.
"use strict";
const { execFile } = require("node:child_process");
const { existsSync } = require("node:fs");
const { dirname, join } = require("node:path");
const vscode = require("vscode");

const NOT_SEARCHED = "**/{node_modules,.*}/**";

function settings() {
    return vscode.workspace.getConfiguration("adder");
}

/** @returns {string} */
function program() {
    return settings().get("path") || "adder";
}

/**
 * Never fails: why the program could not start comes as its error output.
 * @param {string[]} options
 * @param {string} cwd
 * @param {AbortSignal} [signal]
 * @returns {Promise<{out: string, err: string}>}
 */
function run(options, cwd, signal) {
    return new Promise((resolve) => {
        execFile(program(), options, { cwd, signal, maxBuffer: 64 << 20 }, (error, out, err) => {
            resolve({ out, err: err || (typeof error?.code === "string" ? error.message : "") });
        });
    });
}

/**
 * Whether there is an adder.yaml beside the file or above it.
 * @param {string} path
 * @returns {boolean}
 */
function isInProject(path) {
    const folder = dirname(path);
    return folder !== path && (existsSync(join(folder, "adder.yaml")) || isInProject(folder));
}

/** @param {string} pattern */
function findFiles(pattern) {
    return vscode.workspace.findFiles(pattern, NOT_SEARCHED);
}

module.exports = { findFiles, isInProject, program, run, settings };
