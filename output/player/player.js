"use strict";
// Runs the machine sixty times a second and shows it. The address may end in #seed=N&paused.

const FRAME_MILLISECONDS = 1000 / 60;
const MOST_FRAMES_BEHIND = 4;
const MUTED_KEY = "adder muted 1";

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A screen reader announces every change, even to the same words. @param {string} id @param {string} text */
function setText(id, text) {
    if (element(id).textContent !== text) element(id).textContent = text;
}

class Player {
    /** @type {Game} */
    game = JSON.parse(element("game").textContent ?? "");
    settings = new URLSearchParams(location.hash.slice(1));
    paused = this.settings.has("paused");
    canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    speaker = new Speaker(this.game.options.audioVolume);
    keypad = new Keypad(element("keypad"), this.game);
    question = /** @type {HTMLDialogElement} */ (element("question"));
    /** @type {SavedFlags | null} */
    savedFlags = null;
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
        this.speaker.muted = STORE.read(MUTED_KEY) === true;
        element("key-help").hidden = this.game.controls.length > 0;
        this.listen();
        this.show();
        requestAnimationFrame((now) => this.animate(now));
    }

    /** A seed asks for a game that repeats, so saved flags are then left out. */
    newMachine() {
        const seed = this.settings.get("seed");
        const machine = new Machine(this.game, Number(seed ?? Math.random() * 2 ** 32) >>> 0);
        if (seed === null) machine.flags = this.savedFlags = new SavedFlags(this.game);
        return machine;
    }

    togglePause() {
        this.paused = !this.paused;
        this.keypad.forgetTaps();
    }

    toggleMute() {
        this.speaker.muted = !this.speaker.muted;
        STORE.write(MUTED_KEY, this.speaker.muted);
    }

    step() {
        if (this.paused) this.runFrame();
        else this.togglePause();
    }

    /** A game that has stopped has nothing to lose. */
    askToRestart() {
        if (this.machine.stopped) {
            this.machine = this.newMachine();
        } else {
            this.keypad.isEnabled = false;
            this.question.showModal();
        }
    }

    closeQuestion() {
        this.question.close();
        this.keypad.isEnabled = true;
        this.keypad.forgetTaps();
        element("restart").blur();
    }

    listen() {
        /** @type {Record<string, () => void>} */
        const actions = {
            pause: () => this.togglePause(),
            step: () => this.step(),
            mute: () => this.toggleMute(),
            restart: () => this.askToRestart(),
            fullscreen: () =>
                void (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen()),
            "keep-playing": () => this.closeQuestion(),
            "start-again": () => {
                this.machine = this.newMachine();
                this.closeQuestion();
            },
        };
        for (const [id, action] of Object.entries(actions)) {
            element(id).addEventListener("click", (event) => {
                // A button that kept the focus after a click would be pressed again by Enter.
                if (event.detail > 0 || id === "restart") element(id).blur();
                action();
                this.show();
            });
        }
        this.question.addEventListener("cancel", () => this.closeQuestion());
        addEventListener("keydown", (event) => {
            if (event.ctrlKey || event.metaKey || event.altKey || this.question.open) return;
            if (event.code === "KeyP" && !event.repeat) this.togglePause();
            if (event.code === "KeyM" && !event.repeat) this.toggleMute();
            if (event.code === "Period" && this.paused) this.runFrame();
            this.show();
        });
        for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.speaker.wake());
        element("fullscreen").hidden = !document.fullscreenEnabled;
    }

    runFrame() {
        this.machine.runFrame(this.keypad.take());
        this.speaker.play(this.machine);
        this.savedFlags?.endFrame();
    }

    /** @param {number} now */
    animate(now) {
        // Starting half a frame early keeps a 60 Hz display from giving two frames and then none.
        if (now - this.due > MOST_FRAMES_BEHIND * FRAME_MILLISECONDS) this.due = now - FRAME_MILLISECONDS / 2;
        const before = this.due;
        const isRunning = !this.paused && !this.question.open;
        for (; this.due <= now; this.due += FRAME_MILLISECONDS) {
            if (isRunning) this.runFrame();
        }
        if (this.due > before && isRunning) this.show();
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
        if (this.paused) return `Paused at frame ${this.machine.frame}`;
        return this.savedFlags?.isOutOfDate ? "Not saved: another tab has saved since. Restart to load that." : "";
    }

    show() {
        this.paint();
        const { buzzColor, quietColor } = this.game.options;
        element("bezel").style.setProperty("--border", this.machine.sounding ? buzzColor : quietColor);
        setText("pause", this.paused ? "Resume" : "Pause");
        setText("mute", this.speaker.muted ? "Unmute" : "Mute");
        setText("notice", this.notice());
    }
}

new Player();
