// Runs in the panel: draws frames, plays sound, and says which keys are down.
"use strict";

/** @typedef {{title: string, keys: string[]}} Machine */
/** @typedef {{width: number, height: number, palette: string[], pixels: string, frame: number}} Frame */
/** @typedef {{rate: number, samples: string}} Sound */

const editor = acquireVsCodeApi();
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const soundSwitch = /** @type {HTMLInputElement} */ (document.getElementById("sound"));
const statusLine = /** @type {HTMLElement} */ (document.getElementById("status"));

// Keys go by their place on the keyboard. CHIP-8's pad is the block from 1 to V, as in Octo.
const PAD = Object.fromEntries([..."X123QWEASDZC4RFV"].map((key, number) => [key, number.toString(16).toUpperCase()]));
/** @type {Record<string, string>} */
const BBC_KEYS = {
    Enter: "return", Backspace: "delete", End: "copy", Control: "ctrl", CapsLock: "caps-lock",
    Equal: "caret", Backquote: "at", Quote: "colon", BracketLeft: "left-bracket", BracketRight: "right-bracket",
};
// How far ahead sound is played, in seconds: enough to ride out a late event, and no more than a short echo.
const SOUND_LEAD = 0.06;
const SOUND_MOST_LEAD = 0.3;

/** @type {Machine} */
let machine = { title: "", keys: [] };
/** @type {Map<string, string>} */
const held = new Map();
/** @type {Frame | undefined} */
let waiting;
let drawing = false;
/** @type {AudioContext | undefined} */
let speaker;
let soundEnd = 0;

/** @param {string} text */
function bytesOf(text) {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @param {Frame} frame */
async function draw({ width, height, palette, pixels }) {
    const inflated = new Blob([bytesOf(pixels)]).stream().pipeThrough(new DecompressionStream("deflate"));
    const indices = new Uint8Array(await new Response(inflated).arrayBuffer());
    const image = new ImageData(width, height);
    const view = new DataView(image.data.buffer);
    const colours = palette.map((colour) => parseInt(`${colour.slice(1)}FF`, 16));
    for (let at = 0; at < width * height; at++) view.setUint32(4 * at, colours[indices[at]]);
    Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** Frames that come while one is being drawn give way to the newest. @param {Frame} frame */
async function showFrame(frame) {
    waiting = frame;
    if (drawing) return;
    drawing = true;
    try {
        for (let next; (next = waiting); ) {
            waiting = undefined;
            await draw(next);
        }
    } finally {
        drawing = false;
    }
}

/** @param {Sound} sound */
function play({ rate, samples }) {
    const levels = Float32Array.from(new Int16Array(bytesOf(samples).buffer), (sample) => sample / 32768);
    speaker ??= new AudioContext();
    const now = speaker.currentTime;
    if (!soundSwitch.checked || speaker.state !== "running" || !levels.length || soundEnd > now + SOUND_MOST_LEAD) {
        return;
    }
    const buffer = new AudioBuffer({ length: levels.length, sampleRate: rate });
    buffer.copyToChannel(levels, 0);
    const source = new AudioBufferSourceNode(speaker, { buffer });
    soundEnd = soundEnd > now ? soundEnd : now + SOUND_LEAD;
    source.connect(speaker.destination);
    source.start(soundEnd);
    soundEnd += buffer.duration;
}

/** The machine's name for a key, if it has the key. @param {string} code */
function keyName(code) {
    const key = code.replace(/^(Key|Digit|Arrow)|(?<=Shift|Control)(Left|Right)$/, "");
    const hasPad = !machine.keys.includes("return");
    const wanted = hasPad && key.length === 1 ? PAD[key] : (BBC_KEYS[key] ?? key);
    return machine.keys.find((name) => name.toLowerCase() === wanted?.toLowerCase());
}

function sendKeys() {
    editor.postMessage({ keys: [...new Set(held.values())] });
}

/** The function keys stay the debugger's. @param {KeyboardEvent} event */
function takeKey(event) {
    const name = /^F\d/.test(event.code) ? undefined : keyName(event.code);
    if (!name) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keyup") held.delete(event.code);
    else held.set(event.code, name);
    if (!event.repeat) sendKeys();
}

canvas.addEventListener("keydown", takeKey);
canvas.addEventListener("keyup", takeKey);
canvas.addEventListener("blur", () => {
    held.clear();
    sendKeys();
});
window.addEventListener("focus", () => canvas.focus());
// A page may make sound only after a click.
window.addEventListener("click", () => void speaker?.resume());
window.addEventListener("message", ({ data: { event, body } }) => {
    if (event === "adder/screen") void showFrame(body);
    else if (event === "adder/sound") play(body);
    else if (event === "adder/machine") {
        machine = body;
        statusLine.textContent = `Click the screen to give ${machine.title} the keys.`;
    } else if (event === "ended") statusLine.textContent = "The program has ended.";
});
editor.postMessage({});
