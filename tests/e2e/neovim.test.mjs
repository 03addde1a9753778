// The language server under a real client: Neovim, or the one that NVIM names, with no screen.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import test from "node:test";

import { ADDER, ROOT, Scratch } from "./support/scratch.mjs";

test("Neovim shows an error, mends it, follows a definition and renames across files", (t) => {
    const scratch = new Scratch(t);
    const manual = readFileSync(join(ROOT, "docs", "editors.md"), "utf8");
    scratch.write("setup.lua", /```lua\n(.*?)```/s.exec(manual)[1]);
    scratch.write("adder.yaml", "targets:\n  game: {source: main.6502, output: game.ssd, define: {LIVES: 3}}\n");
    scratch.write("draw.6502", "\\ Draws the ship.\r\n.draw RTS\r\n");
    const main = 'ORG &1900\nLDA #LIVES\nPRINT "🐍" : JSR drwa\nINCLUDE "draw.6502"\nSAVE "GAME", &1900, P%\n';
    scratch.write("main.6502", main);

    const script = join(ROOT, "tests", "e2e", "support", "neovim.lua");
    const done = spawnSync(process.env.NVIM ?? "nvim", ["--headless", "-n", "-i", "NONE", "-u", "setup.lua", "-S", script], {
        cwd: scratch.folder,
        env: { PATH: dirname(ADDER) + delimiter + process.env.PATH, HOME: scratch.folder, LANG: "C.UTF-8" },
        encoding: "utf8",
        timeout: 300_000,
    });
    assert.ifError(done.error);
    assert.equal(done.status, 0, done.stderr);

    const seen = JSON.parse(scratch.read("seen.json").toString());
    assert.match(seen.error.message, /'drwa' is not defined/);
    assert.equal(seen.error.marked, "drwa");
    assert.deepEqual(seen.definition, { file: "draw.6502", line: 2, column: 1 });
    assert.match(seen.hover, /&1905.*Draws the ship/s);
    assert.equal(scratch.read("main.6502").toString(), main.replace("drwa", "paint"));
    assert.equal(scratch.read("draw.6502").toString(), "\\ Draws the ship.\r\n.paint RTS\r\n");
});
