// Shows and plays what ../5-server.js sends, and tells it which keys are down.
"use strict";

// The BBC Micro's keyboard matrix, by the places of a PC's keys. A key's number is row * 16 + column.
const MATRIX = [
    "ShiftLeft|ShiftRight ControlLeft|ControlRight",
    "KeyQ Digit3 Digit4 Digit5 F4 Digit8 F7 Minus Equal ArrowLeft",
    "F10 KeyW KeyE KeyT Digit7 KeyI Digit9 Digit0 IntlBackslash|Insert ArrowDown",
    "Digit1 Digit2 KeyD KeyR Digit6 KeyU KeyO KeyP BracketLeft ArrowUp",
    "CapsLock KeyA KeyX KeyF KeyY KeyJ KeyK Backquote Quote Enter|NumpadEnter",
    "Home KeyS KeyC KeyG KeyH KeyN KeyL Semicolon BracketRight Backspace|Delete",
    "Tab KeyZ Space KeyV KeyB KeyM Comma Period Slash End",
    "Escape F1 F2 F3 F5 F6 F8 F9 Backslash ArrowRight",
];
const STICK = { left: 0x1d, right: 0x2d, up: 0x3d, down: 0x4d, fire: 0x5d };
const COLOURS = [0xff000000, 0xff0000ff, 0xff00ff00, 0xff00ffff, 0xffff0000, 0xffff00ff, 0xffffff00, 0xffffffff];
const SAMPLES_PER_SECOND = 48_000;
const SOUND_DELAY = { least: 0.06, most: 0.25 };
const HEADER_BYTES = 12;

const keyNumbers = new Map([["F12", 0x7f]]);
MATRIX.forEach((line, row) => {
    line.split(" ").forEach((codes, column) => codes.split("|").forEach((code) => keyNumbers.set(code, row * 16 + column)));
});

const tab = Math.random().toString(36).slice(2);
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const drawing = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const speaker = new AudioContext({ sampleRate: SAMPLES_PER_SECOND });
let soundEnd = 0;

/** @type {Set<string>} */
const codesDown = new Set();
let keysSent = "";
let sending = Promise.resolve();

function stickKeys() {
    const pad = navigator.getGamepads?.().find(Boolean);
    if (!pad) return [];
    const pressed = (/** @type {number} */ button) => pad.buttons[button]?.pressed;
    return [
        (pad.axes[0] < -0.5 || pressed(14)) && STICK.left,
        (pad.axes[0] > 0.5 || pressed(15)) && STICK.right,
        (pad.axes[1] < -0.5 || pressed(12)) && STICK.up,
        (pad.axes[1] > 0.5 || pressed(13)) && STICK.down,
        [0, 1, 2, 3].some(pressed) && STICK.fire,
    ].filter(Boolean);
}

// Each request waits for the last, so that they arrive in order.
function sendKeys() {
    const keys = [...[...codesDown].map((code) => keyNumbers.get(code)), ...stickKeys()].join(",");
    if (keys === keysSent) return;
    keysSent = keys;
    sending = sending.then(() => fetch(`keys/${tab}/${keys}`, { method: "POST" })).then(() => {}, () => {});
}

/** @param {KeyboardEvent} event */
function onKey(event) {
    if (!keyNumbers.has(event.code) || (event.type === "keydown" && (event.metaKey || event.altKey))) return;
    event.preventDefault();
    codesDown[event.type === "keydown" ? "add" : "delete"](event.code);
    void speaker.resume();
    sendKeys();
}

/** @param {number} top @param {Uint8Array} pixels */
function drawRows(top, pixels) {
    const rows = drawing.createImageData(canvas.width, pixels.length / canvas.width);
    const colours = new Uint32Array(rows.data.buffer);
    for (let i = 0; i < pixels.length; i++) colours[i] = COLOURS[pixels[i]];
    drawing.putImageData(rows, 0, top);
}

/** @param {Uint8Array} bytes */
function playSound(bytes) {
    /** @type {HTMLElement} */ (document.getElementById("silent")).hidden = speaker.state === "running";
    const ahead = soundEnd - speaker.currentTime;
    if (speaker.state !== "running" || ahead > SOUND_DELAY.most) return;
    const samples = new Int16Array(bytes.slice().buffer);
    const buffer = speaker.createBuffer(1, samples.length, SAMPLES_PER_SECOND);
    buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 0x8000), 0);
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    if (ahead < 0) soundEnd = speaker.currentTime + SOUND_DELAY.least;
    source.start(soundEnd);
    soundEnd += buffer.duration;
}

/** Acts on each whole message, and gives what is left. @param {Uint8Array} bytes */
function takeMessages(bytes) {
    while (bytes.length >= HEADER_BYTES) {
        const [kind, row, length] = new Uint32Array(bytes.slice(0, HEADER_BYTES).buffer);
        if (bytes.length < HEADER_BYTES + length) break;
        const body = bytes.subarray(HEADER_BYTES, HEADER_BYTES + length);
        if (kind === 0) drawRows(row, body);
        else if (kind === 1) playSound(body);
        else notice.textContent = new TextDecoder().decode(body);
        bytes = bytes.subarray(HEADER_BYTES + length);
    }
    return bytes;
}

async function receive() {
    const { body } = await fetch(`stream/${tab}`);
    const reader = /** @type {ReadableStream<Uint8Array>} */ (body).getReader();
    /** @type {Uint8Array} */
    let pending = new Uint8Array();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        const joined = new Uint8Array(pending.length + chunk.value.length);
        joined.set(pending);
        joined.set(chunk.value, pending.length);
        pending = takeMessages(joined);
        sendKeys(); // a controller has no events
    }
}

addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("pointerdown", () => void speaker.resume());
addEventListener("blur", () => {
    codesDown.clear();
    sendKeys();
});
const sayStopped = () => void (notice.textContent = "adder has stopped.");
receive().then(sayStopped, sayStopped);
