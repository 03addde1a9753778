"use strict";
// The sixteen keys, pressed from a keyboard, a touch screen, a mouse or a game controller.

/** The keyboard key for each of 0 to F, by its place on a QWERTY keyboard. */
const LAYOUT = "X123QWEASDZC4RFV";

/** @type {Map<string, number>} By KeyboardEvent.code. */
const KEY_CODES = new Map([["ArrowUp", 5], ["Space", 6], ["ArrowLeft", 7], ["ArrowDown", 8], ["ArrowRight", 9]]);
[...LAYOUT].forEach((name, key) => KEY_CODES.set((/\d/.test(name) ? "Digit" : "Key") + name, key));

/** The buttons of a standard controller: A, B and the four directions. */
const CONTROLLER_KEYS = [[0, 6], [1, 4], [12, 5], [13, 8], [14, 7], [15, 9]];

const HEX_ROWS = ["123C", "456D", "789E", "A0BF"];
const GAMEPAD_ROWS = [" 5    ", "7 9  6", " 8  4 "];

/** @type {Record<string, string>} */
const GAMEPAD_FACES = { 5: "▲", 7: "◀\uFE0E", 8: "▼", 9: "▶\uFE0E", 6: "A", 4: "B" };

class Keypad {
    /** @type {Map<string | number, number>} The key under each finger and each keyboard key. */
    holders = new Map();
    /** Keys pressed since the last frame, so that even the briefest tap is seen. */
    tapped = 0;
    /** @type {Map<Element | null, number>} */
    buttons = new Map();

    /** @param {HTMLElement} panel @param {boolean} asGamepad */
    constructor(panel, asGamepad) {
        panel.classList.toggle("gamepad", asGamepad);
        (asGamepad ? GAMEPAD_ROWS : HEX_ROWS).forEach((digits, row) => {
            [...digits].forEach((digit, column) => {
                if (digit === " ") return;
                const button = this.makeButton(digit, asGamepad ? GAMEPAD_FACES[digit] : digit);
                button.style.gridArea = `${row + 1} / ${column + 1}`;
                panel.append(button);
            });
        });
        this.listenToPointers(panel);
        this.listenToKeyboard();
    }

    /** @param {string} digit @param {string} face */
    makeButton(digit, face) {
        const key = parseInt(digit, 16);
        const hint = document.createElement("small");
        hint.textContent = LAYOUT[key];
        const button = document.createElement("button");
        button.tabIndex = -1;
        button.ariaLabel = `Key ${digit}`;
        button.append(face, hint);
        this.buttons.set(button, key);
        return button;
    }

    /** A finger may slide from one key to the next. @param {HTMLElement} panel */
    listenToPointers(panel) {
        /** @param {PointerEvent} event */
        const follow = (event) => {
            const under = event.buttons & 1 ? document.elementFromPoint(event.clientX, event.clientY) : null;
            this.hold(event.pointerId, this.buttons.get(under));
        };
        panel.addEventListener("pointerdown", (event) => {
            panel.setPointerCapture(event.pointerId);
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
            if (KEY_CODES.has(event.code) && !event.ctrlKey && !event.metaKey && !event.altKey) {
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
            controllers = navigator.getGamepads();
        } catch {
            return; // the site that embeds the page does not allow them
        }
        for (const [button, key] of CONTROLLER_KEYS) {
            const pressed = controllers.some((controller) => controller?.buttons[button]?.pressed);
            this.hold(`controller ${button}`, pressed ? key : undefined);
        }
    }

    /** The keys for the next frame: bit N is key N. */
    take() {
        this.pollControllers();
        const keys = [...this.holders.values()].reduce((bits, key) => bits | (1 << key), this.tapped);
        this.tapped = 0;
        return keys;
    }
}
