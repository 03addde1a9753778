// The ClapTraps sample, played by key presses on an emulated BBC Micro.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Beeb, MODELS } from "./support/beeb.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

const KEYS = { U: "COLON_STAR", D: "SLASH", L: "Z", R: "X", X: "SPACE" };
const NO_KEY = 5;
const SCREEN = { start: 0x6800, rows: 24, columns: 32 };
const STATUS_ROW = SCREEN.rows - 1;

/** Builds a copy of the sample, and finds its labels. */
function build(context) {
    const scratch = new Scratch(context);
    cpSync(join(ROOT, "samples", "claptraps"), scratch.folder, { recursive: true });
    scratch.adder("build");
    scratch.adder("-i", "src/main.6502", "-do", "labelled.ssd", "-d", "-labels", "labels.txt");
    const pairs = scratch.read("labels.txt").toString().matchAll(/'(\w+)':(\d+)/g);
    return { scratch, labels: new Map([...pairs].map(([, name, address]) => [name, Number(address)])) };
}

class Game {
    constructor(beeb, labels) {
        this.beeb = beeb;
        this.labels = labels;
    }

    static async boot({ scratch, labels }, model) {
        const game = new Game(await Beeb.bootDisc(scratch.path("out/claptraps.ssd"), model), labels);
        await game.waitFor("MUDDLE MEADOW");
        return game;
    }

    byte(label) {
        return this.beeb.byte(this.labels.get(label));
    }

    /** The rows of the screen, read by matching the game's font. Anything else is a question mark. */
    rows() {
        const glyphs = (address, count) => this.beeb.read(address, count * 8).toString("hex").match(/.{16}/g);
        const font = glyphs(this.labels.get("font"), 64);
        const letter = (glyph) => (font.includes(glyph) ? String.fromCharCode(32 + font.indexOf(glyph)) : "?");
        return glyphs(SCREEN.start, SCREEN.rows * SCREEN.columns).map(letter).join("").match(/.{32}/g);
    }

    status() {
        return this.rows()[STATUS_ROW].trim();
    }

    shows(words) {
        return this.rows().some((row) => row.includes(words));
    }

    async waitFor(words, seconds = 30, step = 0.2) {
        await this.beeb.runUntil(() => this.shows(words), seconds, step);
        await this.beeb.run(0.2);
    }

    async tap(key) {
        await this.beeb.press(key, 0.04);
        await this.beeb.run(0.03);
    }

    /** Presses SPACE through the messages and the guide, until the level is waiting for a move. */
    async skipToLevel() {
        await this.beeb.runUntil(() => this.shows("PRESS SPACE") || this.shows("READY?"));
        await this.beeb.run(0.2);
        if (this.shows("READY?")) return;
        await this.tap("SPACE");
        await this.skipToLevel();
    }

    /** Taps a key for each move, as soon as the game has taken the last. */
    async play(moves) {
        for (const move of moves) {
            await this.tap(KEYS[move]);
            await this.beeb.runUntil(() => this.byte("pressed") === NO_KEY, 1, 0.01);
        }
    }

    /** Whether either voice of the tune sounds during the next two seconds. */
    async playsMusic() {
        let heard = false;
        for (let sample = 0; sample < 20; sample++) {
            await this.beeb.run(0.1);
            const [melody, bass] = this.beeb.processor.soundChip.volume;
            heard ||= melody > 0 || bass > 0;
        }
        return heard;
    }
}

function firstSolution(scratch) {
    const [, level] = scratch.read("tests/solutions.test.yaml").toString().split(/^ {2}level .*/m);
    return [...level.matchAll(/"(.*)"/g)].map(([, moves]) => moves).join("");
}

function coloursIn({ data }) {
    const colours = new Set();
    for (let pixel = 0; pixel < data.length; pixel += 4) colours.add(data.toString("hex", pixel, pixel + 3));
    return colours;
}

for (const model of [MODELS.dfs, MODELS.master]) {
    test(`the disc boots on a ${model}, and key presses finish the first level`, async (context) => {
        const built = build(context);
        const game = await Game.boot(built, model);
        const colours = coloursIn(await game.beeb.screenshot("claptraps-title"));
        for (const colour of ["ff0000", "00ff00", "ffff00", "00ffff"]) assert.ok(colours.has(colour), colour);

        await game.tap("SPACE");
        await game.waitFor("SOMEBODY LEFT THE POND OPEN.");
        await game.skipToLevel();
        assert.equal(game.status(), "LEVEL 1-1  TARGET 60  READY?");
        await game.play(firstSolution(built.scratch));
        await game.waitFor("NEW IN LEVEL 1-2");
        await game.skipToLevel();
        await game.play("D");
        await game.waitFor("1-2  ? 000/060  SCORE 0060  ?5");
    });
}

test("an apple costs a life, a restart does not, and the fifth apple ends the game", async (context) => {
    const game = await Game.boot(build(context));
    const underTheApple = "DRRRD";
    await game.tap("K2");
    await game.skipToLevel();
    await game.play("DR");
    await game.tap("R");
    await game.waitFor("READY?");
    assert.deepEqual([game.byte("dave_x"), game.byte("dave_y"), game.byte("lives")], [1, 1, 5]);

    for (let left = 4; left >= 0; left--) {
        await game.waitFor("READY?");
        await game.play(underTheApple);
        await game.waitFor(`SCORE 0000  ?${left}`, 2);
    }
    await game.waitFor("G A M E   O V E R");
    await game.tap("SPACE");
    await game.waitFor("H WHO'S WHO");
});

test("M turns the music off and on, and P stops the world", async (context) => {
    const game = await Game.boot(build(context));
    assert.ok(await game.playsMusic());
    await game.tap("M");
    assert.ok(!(await game.playsMusic()));
    await game.tap("M");
    await game.tap("K2");
    await game.skipToLevel();
    assert.ok(await game.playsMusic());

    await game.play("DRRRD");
    await game.tap("P");
    await game.waitFor("PAUSED");
    await game.beeb.press("X", 1);
    assert.deepEqual([game.byte("lives"), game.byte("dave_x"), game.byte("camera_x")], [5, 4, 12]);
    await game.tap("P");
    await game.waitFor("SCORE 0000  ?4", 2);
});

test("the tape loads, with all three sets", async (context) => {
    const { scratch, labels } = build(context);
    const game = new Game(await Beeb.loadTape(scratch.path("out/claptraps.uef"), 'CHAIN ""'), labels);
    await game.waitFor("MUDDLE MEADOW", 400, 2);
    for (const [key, words] of [["K1", "POND OPEN"], ["K2", "APPLES ARE RIPE"], ["K3", "THE MILLER"]]) {
        await game.tap(key);
        await game.waitFor(words);
        await game.skipToLevel();
        await game.tap("ESCAPE");
        await game.waitFor("H WHO'S WHO");
    }
});
