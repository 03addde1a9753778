// Follows docs/tutorial.md for each machine: its commands, its edits and its files, in order.
// The pictures in docs/images must be the ones that its commands take; RETAKE=1 replaces them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { PNG } from "pngjs";

import { ADDER, ROOT, Scratch } from "./support/scratch.mjs";

const DOCS = join(ROOT, "docs");
const TUTORIAL = readFileSync(join(DOCS, "tutorial.md"), "utf8");
const JSBEEB = join(ROOT, "tests", "e2e", "node_modules", "jsbeeb");

function applyDiff(scratch, diff) {
    const [, name, hunks] = /^--- (.*)\n([^]*)/.exec(diff);
    let text = scratch.read(name).toString();
    for (const hunk of hunks.split("@@\n")) {
        const without = (mark) => `\n${hunk.replace(new RegExp(`^[${mark}].*\n`, "gm"), "").replace(/^./gm, "")}`;
        assert.equal(text.split(without("+")).length, 2, `one place must match:${without("+")}`);
        text = text.replace(without("+"), () => without("-"));
    }
    scratch.write(name, text);
}

/** The lines shown under a command are some of what it prints, and those after a prompt are typed. */
function runCommand(scratch, words, shown) {
    const typed = shown.filter((line) => line.startsWith("(adder) "));
    const done = spawnSync(ADDER, words, {
        cwd: scratch.folder,
        env: { ...process.env, ADDER_JSBEEB: JSBEEB },
        input: typed.map((line) => `${line.slice("(adder) ".length)}\n`).join(""),
        encoding: "utf8",
        timeout: 300_000,
    });
    const printed = done.stdout + done.stderr;
    if (process.env.RETAKE) console.log(printed);
    assert.equal(done.status, shown.some((line) => line.startsWith("FAIL")) ? 1 : 0, printed);
    assert.doesNotMatch(printed, /warning/);
    for (const line of shown.filter((each) => !typed.includes(each))) assert.ok(printed.includes(line), printed);

    const picture = words.includes("--screenshot") && words.at(-1);
    if (picture && process.env.RETAKE) copyFileSync(scratch.path(picture), join(DOCS, "images", picture));
    if (picture) {
        const inManual = PNG.sync.read(readFileSync(join(DOCS, "images", picture)));
        assert.ok(PNG.sync.read(scratch.read(picture)).data.equals(inManual.data), `${picture} is out of date`);
    }
}

for (const machine of ["CHIP-8", "BBC Micro"]) {
    test(`the tutorial for ${machine}`, (t) => {
        const scratch = new Scratch(t);
        const part = TUTORIAL.split(/^## /m).find((each) => each.startsWith(machine));
        const project = Object.assign(Object.create(scratch), { folder: scratch.folder });
        for (const [, language, text, example] of part.matchAll(/^```(\w+)\n([^]*?)^```|\(examples\/(.*?)\) as/gm)) {
            if (example) project.write(join("art", example), readFileSync(join(DOCS, "examples", example)));
            if (language === "diff") applyDiff(project, text);
            if (language === "yaml") project.write(/^# (.*)/.exec(text)[1], text);
            for (const command of language === "console" ? text.split(/^\$ /m).slice(1) : []) {
                const [line, ...shown] = command.trimEnd().split("\n");
                const [program, ...words] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
                if (program === "cd") project.folder = project.path(words[0]);
                else runCommand(project, words, shown);
            }
        }
        assert.match(project.adder("test"), /^2 passed/);
    });
}
