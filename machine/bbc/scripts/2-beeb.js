// One BBC Micro, put together from jsbeeb's parts. All of its state can be reached from a Beeb.

const CYCLES_PER_SECOND = 2_000_000;
const SOUND_RATE = 48_000;

// jsbeeb draws 1024 by 625. This part of that has the standard screen in its middle.
const CANVAS = { width: 1024, height: 625 };
const PICTURE = { left: 168, top: 40, width: 704, height: 560 };

// Key numbers that no key has; machine/bbc_keyboard.c names them.
const JOYSTICK = { left: 0x1d, right: 0x2d, up: 0x3d, down: 0x4d, fire: 0x5d };
const BREAK_KEY = 0x7f;

// The operating system's variables.
const OS = { brkVector: 0x202, writeVector: 0x20e, readVector: 0x210, language: 0x28c, pagedRom: 0xf4 };
const KEY_BUFFER = { page: 0x300, first: 0xe0, modelB: { remove: 0x2d8, insert: 0x2e1 }, master: { remove: 0x2d7, insert: 0x2e0 } };

/** @param {string} folder that holds the package */
async function loadJsbeeb(folder) {
    const { pathToFileURL } = nodeModule("url");
    const names = ["6502", "cmos", "ddnoise", "fdc", "models", "soundchip", "tapes", "utils", "video"];
    const modules = await Promise.all(names.map((name) => importModule(pathToFileURL(`${folder}/src/${name}.js`))));
    const jsbeeb = Object.assign({}, ...modules);
    jsbeeb.setNodeBasePath(folder);
    return jsbeeb;
}

// Averages the sound chip's 500,000 levels a second down to SOUND_RATE, and takes out their offset.
class Resampler {
    constructor() {
        this.levels = new Float32Array(4096);
        /** @type {number[]} */
        this.samples = [];
        this.phase = 0;
        this.sum = 0;
        this.count = 0;
        this.offset = 0;
    }

    /** @param {any} chip @param {number} wanted levels */
    take(chip, wanted) {
        for (; wanted > 0; wanted -= this.levels.length) {
            const length = Math.min(wanted, this.levels.length);
            chip.generate(this.levels, 0, length);
            for (let i = 0; i < length; i++) {
                this.sum += this.levels[i];
                this.count++;
                this.phase += SOUND_RATE;
                if (this.phase < chip.soundchipFreq) continue;
                const level = this.sum / this.count - this.offset;
                this.offset += level / 256;
                this.samples.push(Math.round(level * 30_000));
                this.phase -= chip.soundchipFreq;
                this.sum = this.count = 0;
            }
        }
    }
}

class Beeb {
    /**
     * @param {any} jsbeeb @param {string} modelName @param {number} tubeSpeed as a multiple of the host's, or 0
     * @param {() => Resampler | null} listener
     */
    constructor(jsbeeb, modelName, tubeSpeed, listener) {
        const model = jsbeeb.findModel(modelName);
        model.tube = tubeSpeed ? jsbeeb.findModel("Tube65C02") : undefined;
        this.lastFrame = new Uint32Array(CANVAS.width * CANVAS.height);
        this.painted = false;
        this.video = new jsbeeb.Video(model.isMaster, this.lastFrame.slice(), () => {});
        this.video.paint = () => this.keepFrame();
        this.video.clearPaintBuffer = () => {};
        this.keepToEightColours();
        this.soundChip = new jsbeeb.SoundChip(() => {});
        this.soundChip.advance = (/** @type {number} */ cycles) => {
            const levels = cycles * this.soundChip.samplesPerCycle + this.soundChip.residual;
            this.soundChip.residual = levels % 1;
            listener()?.take(this.soundChip, Math.floor(levels));
        };
        this.host = new jsbeeb.Cpu6502(model, {
            dbgr: { setCpu() {} },
            video: this.video,
            soundChip: this.soundChip,
            ddNoise: new jsbeeb.FakeDdNoise(),
            cmos: new jsbeeb.Cmos({ load: () => [...jsbeeb.defaultCmos], save() {} }, model.cmosOverride),
        });
        this.host.ramRomOs = new Uint8Array(this.host.osOffset + 4 * 0x8000); // far less for a snapshot to compare
        this.parasite = tubeSpeed ? this.host.tube : null;
        this.subject = this.host; // the processor that adder sees
        this.connectTime(tubeSpeed);
        this.keys = new Uint8Array(128);
        this.connectJoystick();
        /** @type {number[]} characters on their way to the keyboard buffer */
        this.typing = [];
        this.wasAskedInVain = false; // so the program may be waiting for one
        this.hostCycles = 0;
        this.parasiteCycles = 0;
        this.clockStart = 0;
        this.frame = 0;
        this.frameStart = 0;
        this.recent = new Uint16Array(8);
        this.nextRecent = 0;
        this.entryCost = 0; // of the interrupt whose handler is about to start
        this.interruptMarks = new Uint8Array(256); // by the stack pointer just after each interrupt
    }

    // The two canvases change places, and only the part in view is cleared. An interlaced picture
    // keeps every other line from the frame before.
    keepFrame() {
        const { video } = this;
        const finished = video.fb32;
        const next = this.lastFrame;
        const kept = video.interlacedSyncAndVideo ? 1 - (video.frameCount & 1) : -1;
        for (let y = PICTURE.top; y < PICTURE.top + PICTURE.height; y++) {
            const start = y * CANVAS.width + PICTURE.left;
            if ((y & 1) === kept) next.set(finished.subarray(start, start + PICTURE.width), start);
            else next.fill(0, start, start + PICTURE.width);
        }
        video.fb32 = next;
        this.lastFrame = finished;
        this.painted = true;
    }

    // No palette extension, and teletext without grey edges.
    keepToEightColours() {
        const { ula, teletext, collook } = this.video;
        ula.disabled = true;
        teletext.rebuildColours = () => {
            for (let i = 0; i < 256; i++) teletext.colour[i] = collook[(i & 3) >= 2 ? (i >> 2) & 7 : i >> 5];
        };
        teletext.rebuildColours();
    }

    // jsbeeb runs a second processor in the middle of the host's instructions. Here it only earns
    // cycles then, and spends them in between, so that either processor can be stopped.
    /** @param {number} tubeSpeed */
    connectTime(tubeSpeed) {
        const { host, video, parasite } = this;
        host.polltime = (/** @type {number} */ cycles) => {
            this.hostCycles += cycles;
            host.currentCycles = (host.currentCycles + cycles) & 1; // only its parity matters, for slow devices
            video.polltime(cycles);
            host.scheduler.polltime(cycles);
            if (parasite) parasite.cycles += cycles * tubeSpeed;
        };
        if (!parasite) return;
        parasite.polltime = (/** @type {number} */ cycles) => {
            parasite.cycles -= cycles;
            this.parasiteCycles += cycles;
        };
        for (const [method, hook] of [
            ["readmem", "_debugRead"],
            ["readmemZpStack", "_debugRead"],
            ["writemem", "_debugWrite"],
            ["writememZpStack", "_debugWrite"],
        ]) {
            const plain = parasite[method].bind(parasite);
            parasite[hook] = null;
            parasite[method] = (/** @type {number} */ address, /** @type {number} */ value) => {
                parasite[hook]?.(address & 0xffff);
                return plain(address, value);
            };
        }
    }

    connectJoystick() {
        /** @param {number} high @param {number} low */
        const axis = (high, low) => ({ getValue: () => (this.keys[high] ? 0xffff : this.keys[low] ? 0 : 0x8000) });
        this.host.adconverter.setChannelSource(0, axis(JOYSTICK.left, JOYSTICK.right));
        this.host.adconverter.setChannelSource(1, axis(JOYSTICK.up, JOYSTICK.down));
    }

    get clock() {
        return (this.subject === this.host ? this.hostCycles : this.parasiteCycles) - this.clockStart;
    }

    /** @param {Uint8Array} bits one for each key, by its internal number */
    holdKeys(bits) {
        const { sysvia } = this.host;
        for (let key = 0; key < this.keys.length; key++) {
            const down = (bits[key >> 3] >> (key & 7)) & 1;
            if (down === this.keys[key]) continue;
            this.keys[key] = down;
            if (key === BREAK_KEY) {
                if (!down) this.host.reset(false);
            } else if (key === JOYSTICK.fire) {
                sysvia.setJoystickButton(0, Boolean(down));
            } else if ((key & 15) < 13) {
                sysvia[down ? "keyDownRaw" : "keyUpRaw"]([key & 15, key >> 4]);
            }
        }
    }

    // Characters go in only as they are asked for, so that flushing the buffer loses none.
    offerCharacter() {
        this.wasAskedInVain = this.typing.length === 0;
        const ram = this.host.ramRomOs;
        const pointers = this.host.model.isMaster ? KEY_BUFFER.master : KEY_BUFFER.modelB;
        const at = ram[pointers.insert];
        const next = ram[pointers.remove];
        const BREAK_STRING = 0xca; // a reset leaves this in the buffer, and it reads as nothing
        if (this.typing.length > 0 && (at === next || ram[KEY_BUFFER.page + next] === BREAK_STRING)) {
            ram[KEY_BUFFER.page + at] = this.typing.shift();
            ram[pointers.insert] = (at + 1) | KEY_BUFFER.first;
        }
    }

    /** Reads the subject's memory without disturbing any device. @param {number} address */
    peek(address) {
        const { parasite } = this;
        if (this.subject === this.host) return this.host.peekmem(address & 0xffff);
        return parasite.romPaged && address >= 0xf000 ? parasite.rom[address & 0xfff] : parasite.memory[address & 0xffff];
    }

    /** All that peek would give. */
    memory() {
        const { host, parasite } = this;
        if (this.subject !== host) return parasite.memory.map((/** @type {number} */ _, /** @type {number} */ at) => this.peek(at));
        const bytes = new Uint8Array(0x10000).fill(0xff);
        for (let page = 0, row = host.memStatOffset; page < 256; page++, row++) {
            const start = host.memLook[row] + page * 256;
            if (host.memStat[row]) bytes.set(host.ramRomOs.subarray(start, start + 256), page * 256);
        }
        return bytes;
    }

    /** @param {number} address */
    peekWord(address) {
        return this.peek(address) | (this.peek(address + 1) << 8);
    }

    /** @template T @param {number} bank or -1 for the present one @param {() => T} action */
    withBank(bank, action) {
        const present = this.host.romsel;
        if (bank >= 0) this.host.romSelect(bank);
        const result = action();
        if (bank >= 0) this.host.romSelect(present);
        return result;
    }

    /** The last whole frame, with red as 1, green as 2 and blue as 4. */
    picture() {
        const pixels = new Uint8Array(PICTURE.width * PICTURE.height);
        const { lastFrame } = this;
        for (let y = 0, out = 0; y < PICTURE.height; y++) {
            for (let at = (PICTURE.top + y) * CANVAS.width + PICTURE.left, end = at + PICTURE.width; at < end; at++) {
                const colour = lastFrame[at];
                pixels[out++] = (colour & 1) | ((colour >> 7) & 2) | ((colour >> 14) & 4);
            }
        }
        return pixels;
    }

    /** The number of columns and then the bytes that are on show, or nothing unless in teletext. */
    teletext() {
        const { regs, teletextMode } = this.video;
        if (!teletextMode) return new Uint8Array();
        const start = (regs[12] << 8) | regs[13];
        const cells = Array.from({ length: regs[1] * regs[6] }, (_, cell) => {
            const address = start + cell;
            return this.host.videoRead((address & 0x3ff) | (address & 0x800 || this.host.model.isMaster ? 0x7c00 : 0x3c00));
        });
        return Uint8Array.of(regs[1], ...cells);
    }
}
