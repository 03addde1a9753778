// The ClapTraps sample, played by key presses with `adder test` and `adder run`.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { picturesOf } from "./support/gif.mjs";
import { ROOT, Scratch } from "./support/scratch.mjs";

const KEYS = { U: "colon", D: "slash", L: "Z", R: "X", X: "space" };
const STICK = { U: "joy-up", D: "joy-down", L: "joy-left", R: "joy-right", X: "fire" };
const CODE_FOR_LEVEL_3_5 = "MIAEM";

function copySample(context) {
    const scratch = new Scratch(context);
    cpSync(join(ROOT, "samples", "claptraps"), scratch.folder, { recursive: true });
    return scratch;
}

function solution(scratch, level) {
    const [, text] = String(scratch.read("tests/solutions.test.yaml")).split(`level ${level}:`);
    return [...text.split("call:")[0].matchAll(/"(.*)"/g)].map(([, moves]) => moves).join("");
}

// ---- Steps of a test file

const reach = (place, more = "") => `{keys: [], until: ${place}${more && `, ${more}`}}`;
// The next step must begin before the game acts on the key, or it could miss the place that it waits for.
const tap = (key) => [`{keys: [], frames: 2}`, `{keys: ["${key}"], until: queue_press}`];
const TITLE = reach("title_screen.each_step");
const pressOn = (key = "space") => [reach("wait_for_space.wait"), ...tap(key)];
const NO_MESSAGES = "{stub: [opening_screen, introduce_level]}";
const READY = reach("wait_until_ready.wait");
const walk = (moves, keys = KEYS) => [...moves].map((move) => `{keys: [${keys[move] ?? ""}], until: tick}`);
// The same moves in a twentieth of the time, with nothing drawn.
const hurry = (moves) => [
    "{keys: [X], stub: [follow_and_draw, print_status], until: tick}",
    ...[...moves].map((move, index) => `{keys: [], set: {A: ${"URDLX.".indexOf(move)}}, until: ${index + 1 < moves.length ? "tick" : "fly_away"}}`),
];
const type = (text) => `{keys: [], input: "${text}\\r", until: read_line}`;

function play(scratch, machine, tests) {
    const lines = Object.entries(tests).map(([name, steps]) => `  ${name}: [${steps.flat(2).join(",\n    ")}]\n`);
    scratch.write("play.test.yaml", `machine: ${machine}\ntests:\n${lines.join("")}`);
    scratch.adder("test", "play.test.yaml");
}

test("a set made in Tiled loads from the disc by name, and is solved", (context) => {
    const scratch = copySample(context);
    const levels = [1, 2, 3, 4, 5].map((level) => [
        ...(level <= 3 ? pressOn() : []), // these have things that are new
        READY,
        level === 1 ? [...walk(solution(scratch, "4-1")), reach("fly_away")] : hurry(solution(scratch, `4-${level}`)),
    ]);
    const finish = [reach("closing_screen", "expect: {progress + 3: 5, word best: 28}"), ...pressOn(), TITLE];
    play(scratch, "bbc-b", { garden: [TITLE, tap("4"), type("garden"), pressOn(), levels, finish] });
});

for (const machine of ["master", "bbc-b-tube"]) {
    test(`it boots on a ${machine}, plays by joystick, and loads another set after`, (context) => {
        const scratch = copySample(context);
        const start = [TITLE, NO_MESSAGES, tap("fire"), READY];
        const moves = walk("RRRRRRRDDDLLLDDU", STICK);
        const again = [tap("escape"), TITLE, tap("2"), reach("load_level", "expect: {loaded_set: 1}")];
        play(scratch, machine, { stick: [start, moves, "{keys: [], until: draw, expect: {dave_x: 5, dave_y: 5}}", again] });
    });
}

test("lives, pausing, music, ESCAPE, codes and wrong files", (context) => {
    const scratch = copySample(context);
    const wood = [TITLE, NO_MESSAGES, tap("2"), READY];
    const underTheApple = [...walk("DRRRD"), reach("lose_life")];
    const refused = (key, text, message) => [TITLE, tap(key), type(text), reach("give_up"), `{frames: 9, screen: "${message}"}`, `{input: " ", until: title_screen}`];
    play(scratch, "bbc-b", {
        "a restart is free, and the last apple ends the game": [
            wood, walk("DR"), tap("R"), reach("wait_until_ready.wait", "expect: {dave_x: 1, dave_y: 1, lives: 5}"),
            underTheApple, reach("wait_until_ready.wait", "expect: {lives: 4}"), "{set: {lives: 1}}", underTheApple, reach("game_over_screen"), pressOn(), TITLE,
        ],
        "P stops the world": [wood, walk("DRRRD"), tap("P"), reach("look_around.each_step"),
            "{keys: [X], frames: 50, calls: {tick: 0}, expect: {camera_x: 12}}", tap("P"), reach("lose_life")],
        "M turns the music off and on": [TITLE, [255, 0].map((off) => [tap("M"), `{frames: 1, expect: {music_off: ${off}}}`])],
        "ESCAPE leaves who's who at once": [TITLE, tap("H"), reach("wait_for_space.wait"), "{keys: [escape], until: title_screen, calls: {show_page: 0}}"],
        "a code brings back progress": [TITLE, tap("C"), type(CODE_FOR_LEVEL_3_5.toLowerCase()),
            reach("title_screen.each_step", `expect: {progress: [0, 0, 4, 0], code: "${CODE_FOR_LEVEL_3_5}"}`)],
        "a wrong code": refused("C", "MIAEA", "not a code"),
        "a missing set": refused("4", "NONE", "Not found"),
        "a file that is no set": refused("4", "GAME", "not a set"),
    });
});

test("the tape loads the game, and then a set", (context) => {
    const scratch = copySample(context);
    scratch.write("adder.yaml", String(scratch.read("adder.yaml")).replace("out/claptraps.ssd, ", ""));
    const flags = ["--frames", "1500", "--keys", "50:1", "--break", "opening_screen", "--print", "loaded_set"];
    assert.equal(scratch.adder("run", ...flags), "loaded_set = &00\n");
});

// ---- Scrolling

const VIEW = { left: 96, top: 88, columns: 32, rows: 22 }; // in a screenshot, and in glyphs of 8 by 8
const SCENERY = { "+": 25, o: 26 };

/** Each glyph of the view, as a string of its pixels. */
function glyphsOf({ pixels, width }) {
    const paper = pixels[(VIEW.top + 2 * 8 * VIEW.rows) * width + VIEW.left];
    return Array.from({ length: VIEW.rows * VIEW.columns }, (_, glyph) =>
        glyphAt(glyph % VIEW.columns, Math.floor(glyph / VIEW.columns), (x, y) => pixels[(VIEW.top + 2 * y) * width + VIEW.left + 2 * x] !== paper),
    );
}

function glyphAt(column, row, isLit) {
    let bits = "";
    for (let pixel = 0; pixel < 64; pixel++) bits += Number(isLit(column * 8 + (pixel & 7), row * 8 + (pixel >> 3)));
    return bits;
}

/** Gives a function that finds the camera from which the map's scenery, and no other, looks like a view. */
function cameraFinder(scratch, mapFile) {
    const map = String(scratch.read(mapFile)).trimEnd().split("\n");
    const sheet = PNG.sync.read(scratch.read("art/tiles.png"));
    const art = (tile, x, y) => glyphAt((tile % 8) * 2 + x, (tile >> 3) * 2 + y, (u, v) => sheet.data[(v * sheet.width + u) * 4] > 0);
    const world = map.flatMap((line) => [0, 1].map((y) => [...line].flatMap((cell) => [0, 1].map((x) => cell in SCENERY && art(SCENERY[cell], x, y)))));
    const scenery = new Set(world.flat());
    return (glyphs) => {
        for (let y = 0; y + VIEW.rows <= world.length; y++) {
            for (let x = 0; x + VIEW.columns <= world[0].length; x++) {
                const fits = (glyph, at) => (scenery.has(glyph) && glyph) === world[y + Math.floor(at / VIEW.columns)][x + (at % VIEW.columns)];
                if (glyphs.every(fits)) return [x, y];
            }
        }
        return null;
    };
}

test("every frame is one whole view, scrolling each way in the largest level", (context) => {
    const scratch = copySample(context);
    const code = [...CODE_FOR_LEVEL_3_5, "return"].map((key) => `+3:${key}/3`).join(" ");
    const START = 560;
    const walking = `${START}:slash/32 +0:colon/40 +0:X/56 +0:Z/96`;
    const looking = "+4:P +8:slash/24 +0:X/24 +0:colon/24 +0:Z/24";
    const keys = `50:C 90:shift ${code} 200:3 340:space 400:space 460:space ${walking} ${looking}`;
    scratch.adder("run", "--frames", "900", "--keys", keys, "--video", "play.gif");

    const findCamera = cameraFinder(scratch, "levels/mill-5.txt");
    const directions = new Set();
    const pauses = [];
    let last = null;
    for (const picture of picturesOf(scratch.read("play.gif"))) {
        if (picture.start < START) continue;
        const glyphs = glyphsOf(picture);
        const camera = findCamera(glyphs);
        assert.ok(camera, `frame ${picture.start} is no view of the level`);
        const step = last && camera.map((place, axis) => place - last.camera[axis]);
        if (step?.some(Boolean)) {
            directions.add(`${picture.start < START + 228 ? "walking" : "looking"} ${step}`);
            if (last.hasScrolled) pauses.push(last.frames);
            const half = glyphs.length / 2;
            assert.equal(findCamera([...last.glyphs.slice(0, half), ...glyphs.slice(half)]), null, "a torn view would pass");
        }
        last = { camera, glyphs, frames: picture.frames, hasScrolled: step?.some(Boolean) };
    }
    const steps = ["-1,0", "0,-1", "0,1", "1,0"];
    assert.deepEqual([...directions].sort(), ["looking", "walking"].flatMap((way) => steps.map((step) => `${way} ${step}`)));
    assert.ok(Math.max(...pauses) <= 4, `frames between steps: ${pauses}`);
});
