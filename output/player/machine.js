"use strict";
// The machine of backends/chip8/simulator.c. The same frames, keys and seed give the same picture.

/**
 * @typedef {object} Options Octo's options.
 * @property {number} tickrate
 * @property {string} backgroundColor
 * @property {string} fillColor
 * @property {string} fillColor2
 * @property {string} blendColor
 * @property {string} buzzColor
 * @property {string} quietColor
 * @property {boolean} shiftQuirks
 * @property {boolean} loadStoreQuirks
 * @property {boolean} vfOrderQuirks
 * @property {boolean} clipQuirks
 * @property {boolean} vBlankQuirks
 * @property {boolean} jumpQuirks
 * @property {boolean} logicQuirks
 * @property {number} screenRotation
 * @property {string} touchInputMode
 * @property {number} audioVolume
 *
 * @typedef {object} Game
 * @property {Options} options
 * @property {[number, number][]} opcodes Patterns and masks; the first that matches counts.
 * @property {string} font In hexadecimal.
 * @property {string} rom In hexadecimal.
 * @property {{key: number, label: string}[]} controls The keys that the author has named.
 * @property {boolean} hasTitle Whether the author chose the page's title.
 *
 * @typedef {object} Flags Where saveflags and loadflags keep their sixteen bytes.
 * @property {(count: number) => Uint8Array} load
 * @property {(values: Uint8Array) => void} save
 */

const PROGRAM_START = 0x200;
const LARGE_FONT_START = 80;
const STACK_SIZE = 256;
const NOT_AN_INSTRUCTION = -1;

/** @param {string} digits */
function bytesOfHex(digits) {
    return (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
}

/** @param {number} word */
function hexOfWord(word) {
    return `0x${word.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Two planes, as bits 0 and 1 of each pixel. */
class Display {
    /** @param {number} width */
    constructor(width) {
        this.width = width;
        this.height = width / 2;
        this.pixels = new Uint8Array(width * this.height);
    }

    /** @param {number} planes */
    clear(planes) {
        this.pixels = this.pixels.map((pixel) => pixel & ~planes);
    }

    /** @param {number} planes @param {number} right @param {number} down */
    scroll(planes, right, down) {
        this.pixels = this.pixels.map((pixel, index, before) => {
            const x = (index % this.width) - right;
            const y = Math.floor(index / this.width) - down;
            const inside = x >= 0 && x < this.width && y >= 0 && y < this.height;
            return (pixel & ~planes) | (inside ? before[y * this.width + x] & planes : 0);
        });
    }

    /**
     * Flips the pixels where the 16 bits are set. Gives 1 if a pixel went dark.
     * @param {number} plane @param {number} x @param {number} y
     * @param {number} bits @param {boolean} clip
     */
    flipRow(plane, x, y, bits, clip) {
        let erased = 0;
        for (let bit = 0; bit < 16; bit++) {
            const lost = clip && (x + bit >= this.width || y >= this.height);
            if (bits & (0x8000 >> bit) && !lost) {
                const index = (y % this.height) * this.width + ((x + bit) % this.width);
                erased |= this.pixels[index] & plane;
                this.pixels[index] ^= plane;
            }
        }
        return Number(erased !== 0);
    }
}

/** Flags that last only as long as the machine. */
class PlainFlags {
    values = new Uint8Array(16);

    /** @param {number} count */
    load(count) {
        return this.values.subarray(0, count);
    }

    /** @param {Uint8Array} values */
    save(values) {
        this.values.set(values);
    }
}

class Machine {
    /** @type {"running" | "waiting" | "exited" | "crashed"} */
    state = "running";
    crash = "";
    memory = new Uint8Array(0x10000);
    v = new Uint8Array(16);
    i = 0;
    pc = PROGRAM_START;
    /** @type {number[]} */
    stack = [];
    delay = 0;
    buzzer = 0;
    planes = 1;
    pitch = 64;
    /** A square wave, until the program loads its own. */
    pattern = new Uint8Array(16).fill(0xf0);
    /** @type {Flags} */
    flags = new PlainFlags();
    display = new Display(64);
    keys = 0;
    keyRegister = 0;
    frame = 0;
    ticks = 0;
    /** Whether the buzzer was on in the last frame. */
    sounding = false;
    /** @type {Map<number, number>} The pattern of each word met so far. */
    decoded = new Map();

    /** @param {Game} game @param {number} seed */
    constructor(game, seed) {
        this.game = game;
        this.options = game.options;
        this.random = seed;
        this.memory.set(bytesOfHex(game.font));
        this.memory.set(bytesOfHex(game.rom), PROGRAM_START);
    }

    get stopped() {
        return this.state === "exited" || this.state === "crashed";
    }

    /** @param {number} keys Bit N is key N. */
    runFrame(keys) {
        const released = this.keys & ~keys;
        this.keys = keys;
        if (this.state === "waiting" && released) {
            this.v[this.keyRegister] = 31 - Math.clz32(released & -released);
            this.state = "running";
        }
        for (this.ticks = 0; this.state === "running" && this.ticks < this.options.tickrate; ) {
            this.step();
        }
        this.sounding = this.buzzer > 0 && !this.stopped;
        this.delay = Math.max(this.delay - 1, 0);
        this.buzzer = Math.max(this.buzzer - 1, 0);
        this.frame += Number(!this.stopped);
    }

    step() {
        const word = this.peekWord();
        let pattern = this.decoded.get(word);
        if (pattern === undefined) {
            const row = this.game.opcodes.find(([bits, mask]) => (word & mask) === bits);
            pattern = row ? row[0] : NOT_AN_INSTRUCTION;
            this.decoded.set(word, pattern);
        }
        this.advance();
        this.ticks++;
        this.runControl(pattern, word);
    }

    peekWord() {
        return (this.memory[this.pc] << 8) | this.memory[(this.pc + 1) & 0xffff];
    }

    advance() {
        this.pc = (this.pc + 2) & 0xffff;
    }

    /** @param {number} offset */
    fromI(offset) {
        return (this.i + offset) & 0xffff;
    }

    /** @param {string} reason */
    fail(reason) {
        this.state = "crashed";
        this.crash = `Crash at ${hexOfWord((this.pc - 2) & 0xffff)}: ${reason}`;
    }

    /** @param {boolean} condition */
    skipIf(condition) {
        if (condition) {
            if (this.peekWord() === 0xf000) this.advance();
            this.advance();
        }
    }

    randomByte() {
        this.random = (this.random + 0x9e3779b9) >>> 0;
        const mixed = Math.imul(this.random ^ (this.random >>> 16), 0x85ebca6b);
        return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 24;
    }

    /** @param {number} x @param {number} result @param {boolean} flag */
    setWithFlag(x, result, flag) {
        this.v[x] = result;
        if (x !== 15 || !this.options.vfOrderQuirks) this.v[15] = Number(flag);
    }

    /** @param {number} x @param {number} result */
    setLogical(x, result) {
        this.v[x] = result;
        if (this.options.logicQuirks) this.v[15] = 0;
    }

    /** @param {number} first @param {number} last @param {boolean} save */
    transfer(first, last, save) {
        for (let offset = 0; offset <= Math.abs(last - first); offset++) {
            const x = first < last ? first + offset : first - offset;
            if (save) this.memory[this.fromI(offset)] = this.v[x];
            else this.v[x] = this.memory[this.fromI(offset)];
        }
    }

    /** @param {number} x @param {number} y @param {number} rows */
    drawSprite(x, y, rows) {
        const { display, memory } = this;
        let erased = 0;
        let offset = 0;
        for (let plane = 1; plane <= 2; plane++) {
            for (let row = 0; this.planes & plane && row < (rows || 16); row++) {
                const left = memory[this.fromI(offset++)];
                const bits = (left << 8) | (rows ? 0 : memory[this.fromI(offset++)]);
                const top = (y % display.height) + row;
                erased |= display.flipRow(plane, x % display.width, top, bits, this.options.clipQuirks);
            }
        }
        this.v[15] = erased;
        if (this.options.vBlankQuirks) this.ticks = this.options.tickrate;
    }

    // Each of these four runs its own family of instructions, and hands any other to the next.

    /** @param {number} pattern @param {number} word */
    runControl(pattern, word) {
        const vx = this.v[(word >> 8) & 15];
        const vy = this.v[(word >> 4) & 15];
        const address = word & 0xfff;
        switch (pattern) {
            case 0x1000: this.pc = address; break;
            case 0xb000: this.pc = address + (this.options.jumpQuirks ? vx : this.v[0]); break;
            case 0x3000: this.skipIf(vx === (word & 0xff)); break;
            case 0x4000: this.skipIf(vx !== (word & 0xff)); break;
            case 0x5000: this.skipIf(vx === vy); break;
            case 0x9000: this.skipIf(vx !== vy); break;
            case 0xe09e: this.skipIf(vx < 16 && (this.keys & (1 << vx)) !== 0); break;
            case 0xe0a1: this.skipIf(vx >= 16 || (this.keys & (1 << vx)) === 0); break;
            case 0x00fd: this.state = "exited"; break;
            case 0x0000: this.fail(word ? "it calls machine code" : "it ran into empty memory"); break;
            case 0x2000:
                if (this.stack.push(this.pc) > STACK_SIZE) this.stack.shift();
                this.pc = address;
                break;
            case 0x00ee:
                if (this.stack.length === 0) this.fail("there is no call to return from");
                this.pc = this.stack.pop() ?? this.pc;
                break;
            default: this.runArithmetic(pattern, word, vx, vy);
        }
    }

    /** @param {number} pattern @param {number} word @param {number} vx @param {number} vy */
    runArithmetic(pattern, word, vx, vy) {
        const x = (word >> 8) & 15;
        const shifted = this.options.shiftQuirks ? vx : vy;
        switch (pattern) {
            case 0x6000: this.v[x] = word; break;
            case 0x7000: this.v[x] += word; break;
            case 0xc000: this.v[x] = this.randomByte() & word; break;
            case 0x8000: this.v[x] = vy; break;
            case 0x8001: this.setLogical(x, vx | vy); break;
            case 0x8002: this.setLogical(x, vx & vy); break;
            case 0x8003: this.setLogical(x, vx ^ vy); break;
            case 0x8004: this.setWithFlag(x, vx + vy, vx + vy > 0xff); break;
            case 0x8005: this.setWithFlag(x, vx - vy, vx >= vy); break;
            case 0x8007: this.setWithFlag(x, vy - vx, vy >= vx); break;
            case 0x8006: this.setWithFlag(x, shifted >> 1, shifted % 2 === 1); break;
            case 0x800e: this.setWithFlag(x, shifted << 1, shifted >= 0x80); break;
            default: this.runMemory(pattern, word, x, vx);
        }
    }

    /** @param {number} pattern @param {number} word @param {number} x @param {number} vx */
    runMemory(pattern, word, x, vx) {
        switch (pattern) {
            case 0xa000: this.i = word & 0xfff; break;
            case 0xf000: this.i = this.peekWord(); this.advance(); break;
            case 0xf01e: this.i = this.fromI(vx); break;
            case 0xf029: this.i = (vx & 15) * 5; break;
            case 0xf030: this.i = LARGE_FONT_START + (vx & 15) * 10; break;
            case 0x5002:
            case 0x5003: this.transfer(x, (word >> 4) & 15, pattern === 0x5002); break;
            case 0xf075: this.flags.save(this.v.subarray(0, x + 1)); break;
            case 0xf085: this.v.set(this.flags.load(x + 1)); break;
            case 0xf033:
                this.memory[this.fromI(0)] = vx / 100;
                this.memory[this.fromI(1)] = (vx / 10) % 10;
                this.memory[this.fromI(2)] = vx % 10;
                break;
            case 0xf055:
            case 0xf065:
                this.transfer(0, x, pattern === 0xf055);
                if (!this.options.loadStoreQuirks) this.i = this.fromI(x + 1);
                break;
            default: this.runDevice(pattern, word, x, vx);
        }
    }

    /** @param {number} pattern @param {number} word @param {number} x @param {number} vx */
    runDevice(pattern, word, x, vx) {
        const { display, planes } = this;
        switch (pattern) {
            case 0xd000: this.drawSprite(vx, this.v[(word >> 4) & 15], word & 15); break;
            case 0x00e0: display.clear(planes); break;
            case 0x00c0: display.scroll(planes, 0, word & 15); break;
            case 0x00d0: display.scroll(planes, 0, -(word & 15)); break;
            case 0x00fb: display.scroll(planes, 4, 0); break;
            case 0x00fc: display.scroll(planes, -4, 0); break;
            case 0x00fe: this.display = new Display(64); break;
            case 0x00ff: this.display = new Display(128); break;
            case 0xf001: this.planes = x & 3; break;
            case 0xf002: this.pattern = this.pattern.map((_, at) => this.memory[this.fromI(at)]); break;
            case 0xf03a: this.pitch = vx; break;
            case 0xf018: this.buzzer = vx; break;
            case 0xf015: this.delay = vx; break;
            case 0xf007: this.v[x] = this.delay; break;
            case 0xf00a: this.state = "waiting"; this.keyRegister = x; break;
            default: this.fail(`${hexOfWord(word)} is not an instruction`);
        }
    }
}
