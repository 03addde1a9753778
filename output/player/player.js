"use strict";
// Runs the machine sixty times a second and shows it. The address may end in #seed=N&paused.

const FRAME_MILLISECONDS = 1000 / 60;
const MOST_FRAMES_BEHIND = 4;

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

class Player {
    /** @type {Game} */
    game = JSON.parse(element("game").textContent ?? "");
    settings = new URLSearchParams(location.hash.slice(1));
    paused = this.settings.has("paused");
    canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    speaker = new Speaker(this.game.options.audioVolume);
    keypad = new Keypad(element("keypad"), ["gamepad", "swipe"].includes(this.game.options.touchInputMode));
    storageKey = `adder flags 1 ${document.title}`;
    machine = this.newMachine();
    /** When the next frame should run, on the animation clock. */
    due = 0;

    constructor() {
        const { options } = this.game;
        const colours = [options.backgroundColor, options.fillColor, options.fillColor2, options.blendColor];
        const channels = colours.flatMap((colour) => bytesOfHex(`${colour.slice(1)}FF`));
        this.palette = new Uint32Array(Uint8Array.from(channels).buffer);
        const upright = options.screenRotation % 180 === 0;
        this.picture = upright ? new ImageData(128, 64) : new ImageData(64, 128);
        this.canvas.width = this.picture.width;
        this.canvas.height = this.picture.height;
        document.documentElement.style.setProperty("--aspect", upright ? "2" : "0.5");
        document.documentElement.style.setProperty("--accent", options.fillColor);
        this.listen();
        this.show();
        requestAnimationFrame((now) => this.animate(now));
    }

    /** A seed asks for a game that repeats, so saved flags are then left out. */
    newMachine() {
        const seed = this.settings.get("seed");
        const machine = new Machine(this.game, Number(seed ?? Math.random() * 2 ** 32) >>> 0);
        this.withStorage((storage) => machine.flags.set(JSON.parse(storage.getItem(this.storageKey) ?? "[]")));
        return machine;
    }

    /** @param {(storage: Storage) => void} use */
    withStorage(use) {
        try {
            if (!this.settings.has("seed")) use(localStorage);
        } catch {
            // Storage is forbidden, full or damaged: the game goes on without it.
        }
    }

    listen() {
        /** @type {Record<string, () => void>} */
        const actions = {
            pause: () => (this.paused = !this.paused),
            mute: () => (this.speaker.muted = !this.speaker.muted),
            restart: () => (this.machine = this.newMachine()),
            fullscreen: () =>
                void (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen()),
        };
        /** @type {Record<string, (() => void) | undefined>} */
        const shortcuts = { KeyP: actions.pause, KeyM: actions.mute, Period: () => this.paused && this.runFrame() };
        for (const [id, action] of Object.entries(actions)) {
            element(id).addEventListener("click", () => {
                action();
                this.show();
            });
        }
        addEventListener("keydown", (event) => {
            if (!event.ctrlKey && !event.metaKey && !event.altKey) shortcuts[event.code]?.();
            this.show();
        });
        for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.speaker.wake());
        element("fullscreen").hidden = !document.fullscreenEnabled;
    }

    runFrame() {
        const { machine } = this;
        machine.runFrame(this.keypad.take());
        this.speaker.play(machine);
        if (machine.flagsChanged) {
            machine.flagsChanged = false;
            this.withStorage((storage) => storage.setItem(this.storageKey, JSON.stringify([...machine.flags])));
        }
    }

    /** @param {number} now */
    animate(now) {
        // Starting half a frame early keeps a 60 Hz display from giving two frames and then none.
        if (now - this.due > MOST_FRAMES_BEHIND * FRAME_MILLISECONDS) this.due = now - FRAME_MILLISECONDS / 2;
        const before = this.due;
        for (; this.due <= now; this.due += FRAME_MILLISECONDS) {
            if (!this.paused) this.runFrame();
        }
        if (this.due > before && !this.paused) this.show();
        requestAnimationFrame((next) => this.animate(next));
    }

    paint() {
        const { pixels, width } = this.machine.display;
        const target = new Uint32Array(this.picture.data.buffer);
        // Where the top left pixel goes, and how far a step right and a step down move it.
        const turns = [[0, 1, 128], [63, 64, -1], [8191, -1, -128], [8128, -64, 1]];
        const [corner, right, down] = turns[this.game.options.screenRotation / 90];
        const shift = width === 128 ? 0 : 1;
        for (let y = 0; y < 64; y++) {
            for (let x = 0; x < 128; x++) {
                target[corner + x * right + y * down] = this.palette[pixels[(y >> shift) * width + (x >> shift)]];
            }
        }
        this.canvas.getContext("2d")?.putImageData(this.picture, 0, 0);
    }

    notice() {
        if (this.machine.stopped) return this.machine.crash || "The game has ended";
        return this.paused ? `Paused at frame ${this.machine.frame}` : "";
    }

    show() {
        this.paint();
        const { buzzColor, quietColor } = this.game.options;
        element("bezel").style.setProperty("--border", this.machine.sounding ? buzzColor : quietColor);
        element("pause").setAttribute("aria-pressed", String(this.paused));
        element("mute").setAttribute("aria-pressed", String(this.speaker.muted));
        // A screen reader announces every change, even to the same words.
        if (element("notice").textContent !== this.notice()) element("notice").textContent = this.notice();
    }
}

new Player();
