"use strict";
// The sixteen keys, pressed from a keyboard, a touch screen, a mouse or a game controller.

/** The keyboard key for each of 0 to F, by its place on a QWERTY keyboard. */
const LAYOUT = "X123QWEASDZC4RFV";

/** @type {Map<string, number>} By KeyboardEvent.code. */
const KEY_CODES = new Map([["ArrowUp", 5], ["Space", 6], ["ArrowLeft", 7], ["ArrowDown", 8], ["ArrowRight", 9]]);
[...LAYOUT].forEach((name, key) => KEY_CODES.set((/\d/.test(name) ? "Digit" : "Key") + name, key));

/** For each direction: its key, its place in the cross, a standard controller's button and its stick. */
const DIRECTIONS = [
    { key: 5, name: "up", arrow: "▲", button: 12, axis: 1, sign: -1 },
    { key: 7, name: "left", arrow: "◀\uFE0E", button: 14, axis: 0, sign: -1 },
    { key: 9, name: "right", arrow: "▶\uFE0E", button: 15, axis: 0, sign: 1 },
    { key: 8, name: "down", arrow: "▼", button: 13, axis: 1, sign: 1 },
];
const STICK_THRESHOLD = 0.5;

/** A standard controller's other buttons, which go to the other keys in order. */
const CONTROLLER_BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "L3", "R3"];
const USUAL_ORDER = [..."EQZRXCFV1234"].map((letter) => LAYOUT.indexOf(letter));

const KEYPAD_ORDER = [..."123C456D789EA0BF"].map((digit) => parseInt(digit, 16));

/** @param {string} tag @param {string} className @param {...(string | Node)} contents */
function make(tag, className, ...contents) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...contents);
    return made;
}

/** @param {number} key */
function directionOf(key) {
    return DIRECTIONS.find((direction) => direction.key === key);
}

class Keypad {
    /** @type {Map<string | number, number>} The key under each finger and each keyboard key. */
    holders = new Map();
    /** Keys pressed since the last frame, so that even the briefest tap is seen. */
    tapped = 0;
    /** @type {Map<Element | null, number>} */
    buttons = new Map();
    /** While a question is being asked, the keyboard is for answering it. */
    isEnabled = true;

    /** @param {HTMLElement} panel @param {Game} game */
    constructor(panel, game) {
        this.panel = panel;
        const named = game.controls.map(({ key }) => key).filter((key) => !directionOf(key));
        /** The key for each of CONTROLLER_BUTTONS. */
        this.controllerKeys = game.controls.length > 0 ? named : USUAL_ORDER;
        if (game.controls.length > 0) {
            this.layOutForThumbs(game.controls.map(({ key, label }) => this.makeButton(key, label, label)));
        } else if (["gamepad", "swipe"].includes(game.options.touchInputMode)) {
            const arrows = DIRECTIONS.map(({ key, arrow }) => this.makeButton(key, arrow));
            this.layOutForThumbs([...arrows, this.makeButton(6, "A"), this.makeButton(4, "B")]);
        } else {
            panel.append(...KEYPAD_ORDER.map((key) => this.makeButton(key, LAYOUT[key])));
        }
        this.listenToPointers();
        this.listenToKeyboard();
    }

    /**
     * Beneath its face a button shows its keyboard key or, if that is its face, its number.
     * @param {number} key @param {string} face @param {string} [label]
     */
    makeButton(key, face, label) {
        const digit = key.toString(16).toUpperCase();
        const direction = directionOf(key);
        const hint = face === LAYOUT[key] && !label ? digit : LAYOUT[key];
        const button = make("button", label ? "named" : "", make("span", "", face));
        button.append(make("small", "", label && direction ? `${direction.arrow} ${hint}` : hint));
        const onController = CONTROLLER_BUTTONS[this.controllerKeys.indexOf(key)];
        if (onController) button.append(make("small", "controller", onController));
        button.tabIndex = -1;
        button.ariaLabel = label ?? `Key ${digit}`;
        this.buttons.set(button, key);
        return button;
    }

    /** The directions go under the left thumb and the rest under the right. @param {HTMLElement[]} buttons */
    layOutForThumbs(buttons) {
        const cross = make("div", "thumb left cross");
        /** @type {HTMLElement[]} */
        const others = [];
        for (const button of buttons) {
            const direction = directionOf(this.buttons.get(button) ?? 0);
            if (direction) button.style.gridArea = direction.name;
            if (direction) cross.append(button);
            else others.push(button);
        }
        const left = cross.hasChildNodes() ? cross : make("div", "thumb left", ...others.splice(0, others.length >> 1));
        const right = make("div", "thumb right", ...others);
        this.panel.classList.add("thumbs");
        this.panel.append(...[left, right].filter((side) => side.hasChildNodes()));
    }

    /** A finger may slide from one key to the next. */
    listenToPointers() {
        const { panel } = this;
        /** @param {PointerEvent} event */
        const follow = (event) => {
            const under = event.buttons & 1 ? document.elementFromPoint(event.clientX, event.clientY) : null;
            this.hold(event.pointerId, this.buttons.get(under));
        };
        panel.addEventListener("pointerdown", (event) => {
            /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
            event.preventDefault();
            follow(event);
        });
        panel.addEventListener("pointermove", follow);
        panel.addEventListener("pointerup", follow);
        panel.addEventListener("pointercancel", (event) => this.hold(event.pointerId, undefined));
        panel.addEventListener("contextmenu", (event) => event.preventDefault());
    }

    listenToKeyboard() {
        addEventListener("keydown", (event) => {
            if (this.isEnabled && KEY_CODES.has(event.code) && !event.ctrlKey && !event.metaKey && !event.altKey) {
                event.preventDefault();
                this.hold(event.code, KEY_CODES.get(event.code));
            }
        });
        addEventListener("keyup", (event) => {
            // Otherwise the space bar would also click whichever button has the focus.
            if (this.holders.has(event.code)) event.preventDefault();
            this.hold(event.code, undefined);
        });
        addEventListener("blur", () => [...this.holders.keys()].forEach((holder) => this.hold(holder, undefined)));
    }

    /** @param {string | number} holder @param {number | undefined} key */
    hold(holder, key) {
        if (key === this.holders.get(holder)) return;
        if (key === undefined) {
            this.holders.delete(holder);
        } else {
            this.holders.set(holder, key);
            this.tapped |= 1 << key;
        }
        const held = [...this.holders.values()];
        this.buttons.forEach((own, button) => button?.classList.toggle("down", held.includes(own)));
    }

    pollControllers() {
        let controllers;
        try {
            controllers = [...navigator.getGamepads()].filter((controller) => controller !== null);
        } catch {
            return; // the site that embeds the page does not allow them
        }
        this.panel.classList.toggle("has-controller", controllers.length > 0);
        for (const { key, button, axis, sign } of DIRECTIONS) {
            const pressed = controllers.some(
                ({ buttons, axes }) => buttons[button]?.pressed || axes?.[axis] * sign > STICK_THRESHOLD,
            );
            this.hold(`controller ${button}`, pressed ? key : undefined);
        }
        this.controllerKeys.forEach((key, button) => {
            const pressed = controllers.some(({ buttons }) => buttons[button]?.pressed);
            this.hold(`controller ${button}`, pressed ? key : undefined);
        });
    }

    forgetTaps() {
        this.tapped = 0;
    }

    /** The keys for the next frame: bit N is key N. */
    take() {
        this.pollControllers();
        const keys = [...this.holders.values()].reduce((bits, key) => bits | (1 << key), this.tapped);
        this.forgetTaps();
        return keys;
    }
}
