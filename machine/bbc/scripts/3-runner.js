// Runs a Beeb an instruction at a time, until a limit or a trap. Entering an interrupt is a step of
// its own, so that the machine takes the same course wherever its runs are cut.

// Bits of an address's mark. The first four come from adder; see machine/bbc/protocol.h.
const MARK = { execute: 1, read: 2, write: 4, data: 8, writeCharacter: 16, readCharacter: 32, awaited: 64, program: 128 };
const STOP = { limit: 0, paused: 1, brk: 2, jam: 3, data: 4, started: 5, awaited: 6 };
const OSBYTE = 0xfff4;

const RECORD_BYTES = 16;
const MOST_RECORDS = 65_536;
const FRAMES_BETWEEN_REPLIES = 10;
const LONGEST_FRAME = 80_000; // cycles, for a program that has stopped the vertical sync

const OPCODE = { plain: 0, brk: 1, jam: 2, returns: 3, pushes: 4, stores: 5 };

/** @param {boolean} nmos */
function classifyOpcodes(nmos) {
    const kinds = new Uint8Array(256);
    for (let opcode = 0x81; opcode < 0xa0; opcode++) kinds[opcode] = opcode === 0x89 ? OPCODE.plain : OPCODE.stores;
    for (let row = 0; nmos && row < 16; row++) {
        if (row < 8 || row & 1) kinds[(row << 4) | 2] = OPCODE.jam;
    }
    for (const opcode of [0x08, 0x20, 0x48, 0x5a, 0xda]) kinds[opcode] = OPCODE.pushes;
    kinds[0x40] = kinds[0x60] = OPCODE.returns;
    kinds[0x00] = OPCODE.brk;
    return kinds;
}

class Runner {
    /** @param {Beeb} beeb */
    constructor(beeb) {
        this.beeb = beeb;
        this.marks = new Uint8Array(0x10000);
        this.watching = 0; // MARK.read and MARK.write, if any address has them
        this.romErrorsStop = true;
        this.awaitsProgram = false;
        this.kinds = classifyOpcodes(beeb.host.model.nmos);
        this.records = new Uint8Array(RECORD_BYTES * MOST_RECORDS);
        this.words = new Int32Array(this.records.buffer);
        this.recordsEnd = 0;
        /** @type {number[]} */
        this.output = [];
        /** @type {number[]} the addresses that the present instruction has read */
        this.reads = [];
        this.written = -1;
        this.access = { trap: 0, address: 0, instruction: 0 };
        this.noteRead = (/** @type {number} */ address) => void this.reads.push(address);
        this.noteWrite = (/** @type {number} */ address) => {
            if (this.marks[address] & MARK.write && !this.access.trap) this.spring(MARK.write, address);
            this.written = address;
        };
    }

    /** @param {Uint8Array} marks adder's, for every address */
    setMarks(marks) {
        this.watching = 0;
        for (let address = 0; address < marks.length; address++) {
            this.marks[address] = (this.marks[address] & ~15) | marks[address];
            this.watching |= marks[address] & (MARK.read | MARK.write);
        }
    }

    /** @param {number} trap @param {number} address */
    spring(trap, address) {
        this.access = { trap, address, instruction: this.beeb.recent[(this.beeb.nextRecent - 1) & 7] };
    }

    // The 6502 also reads the instruction itself, what it is about to store to, and, when an index
    // carries, the address a page too low. None of those is a read of the program's.
    /** @param {number} pc @param {number} kind */
    checkReads(pc, kind) {
        let own = pc + 1;
        for (const address of this.reads) {
            if (address === own && own < pc + 3) {
                own++;
            } else if (this.marks[address] & MARK.read && !this.access.trap) {
                const wrongPage = this.reads.includes(address + 0x100) || this.written === address + 0x100;
                if (!wrongPage && !(kind === OPCODE.stores && address === this.written)) this.spring(MARK.read, address);
            }
        }
    }

    // A BRK is how errors are raised, so it is a crash only if nothing is there to handle it.
    /** @param {number} pc */
    isCrash(pc) {
        const { beeb } = this;
        const { host } = beeb;
        const handler = beeb.peekWord(OS.brkVector);
        const lowest = beeb.parasite && beeb.subject === host ? 0x800 : 0; // below are the Tube's routines
        const inRam = (/** @type {number} */ address) =>
            beeb.subject === host ? address >= lowest && host.memStat[address >> 8] === 1 : address < 0x8000;
        const firstLetter = beeb.peek(pc + 2);
        const hasMessage = firstLetter >= 32 && firstLetter < 127;
        if (inRam(handler) && hasMessage) return false;
        const fromSystem = hasMessage && (!inRam(pc) || pc >> 8 === 1); // ROMs copy their errors to the stack
        const ESCAPE = 17;
        const ERROR_TOKEN = 0x85;
        const onError = beeb.peekWord(0x16); // BASIC's handler
        const basicHandles = onError < 0x8000 && beeb.peek(onError - 1) === ERROR_TOKEN;
        return !fromSystem || (this.romErrorsStop && !basicHandles && beeb.peek(pc + 1) !== ESCAPE);
    }

    /** @param {any} cpu */
    static fetch(cpu) {
        // On a Master, code in the MOS's VDU drivers may see shadow memory.
        cpu.memStatOffset = cpu.memStatOffsetByIFetchBank & (1 << (cpu.pc >>> 12)) ? 256 : 0;
        return cpu.readmem(cpu.pc);
    }

    /** Lets the processor that adder does not see catch up. False if a program starts on it. */
    runOther() {
        const { host, parasite, subject } = this.beeb;
        const other = subject === host ? parasite : host;
        while (other === parasite ? parasite.cycles > 0 : parasite.cycles <= 0) {
            if (other.takeInt) other.brk(true);
            const { pc } = other;
            if (this.awaitsProgram && ((pc >= 0x400 && pc < 0x8000) || (pc >= 0xc000 && pc < 0xf800))) return false;
            const opcode = other === host ? Runner.fetch(host) : other.readmem(pc);
            other.incpc();
            other.runner.run(opcode);
        }
        return true;
    }

    /** The layout is in machine/bbc/protocol.h. @param {any} cpu @param {number} opcode */
    beginRecord(cpu, opcode) {
        const { words, beeb } = this;
        const { pc } = cpu;
        const at = this.recordsEnd >> 2;
        words[at] = pc | (opcode << 16) | (beeb.peek(pc + 1) << 24);
        words[at + 1] = beeb.peek(pc + 2) | (cpu.a << 8) | (cpu.x << 16) | (cpu.y << 24);
        words[at + 2] = cpu.s | (cpu.p.asByte() << 8) | ((beeb.host.romsel & 15) << 16) | (beeb.entryCost << 24);
    }

    /** @param {number} cost @param {number} kind */
    endRecord(cost, kind) {
        const { written } = this;
        const stored = written >= 0 && kind !== OPCODE.pushes && kind !== OPCODE.brk;
        this.words[(this.recordsEnd >> 2) + 3] = stored ? cost | 0x100 | (written << 16) : cost;
        this.recordsEnd += RECORD_BYTES;
    }

    /** @param {any} cpu */
    enterInterrupt(cpu) {
        const { beeb } = this;
        const before = beeb.clock;
        const hook = cpu._debugWrite;
        cpu._debugWrite = null;
        cpu.brk(true);
        cpu._debugWrite = hook;
        beeb.entryCost += beeb.clock - before;
        beeb.interruptMarks[cpu.s] = 1;
    }

    /** @param {any} cpu */
    noteOsCall(cpu) {
        const { pc, a, x, y } = cpu;
        this.beeb.wasAskedInVain = false; // any earlier wait is over
        if (this.marks[pc] & MARK.writeCharacter) this.output.push(a);
        // INKEY with a time limit, ADVAL(-1), and taking from or looking in the keyboard buffer.
        const asks = (a === 129 && y < 0x80) || (a === 128 && x === 0xff) || ((a === 145 || a === 152) && x === 0);
        if (this.marks[pc] & MARK.readCharacter && (pc !== OSBYTE || asks)) this.beeb.offerCharacter();
    }

    endFrame() {
        const { beeb } = this;
        beeb.painted = false;
        beeb.frame++;
        beeb.frameStart = beeb.hostCycles;
    }

    /**
     * @param {{clock: number, frame: number, depth: number}} limits as in machine/machine.h
     * @param {boolean} recording
     */
    run(limits, recording) {
        const cpu = this.beeb.subject;
        this.access = { trap: 0, address: 0, instruction: 0 };
        this.recordsEnd = 0;
        cpu._debugWrite = recording || this.watching ? this.noteWrite : null;
        cpu._debugRead = this.watching & MARK.read ? this.noteRead : null;
        const stop = this.loop(cpu, limits, recording);
        cpu._debugWrite = cpu._debugRead = null;
        return stop;
    }

    /** @param {any} cpu @param {{clock: number, frame: number, depth: number}} limits @param {boolean} recording */
    loop(cpu, limits, recording) {
        const { beeb, marks, kinds } = this;
        const isHost = cpu === beeb.host;
        const checksReads = (this.watching & MARK.read) !== 0;
        const lastFrame = Math.min(limits.frame, beeb.frame + FRAMES_BETWEEN_REPLIES);
        const { recent, parasite } = beeb;
        const { runner } = cpu;
        const hasClockLimit = limits.clock < Number.MAX_SAFE_INTEGER;
        for (let returned = false; ; ) {
            if (cpu.takeInt) {
                this.enterInterrupt(cpu);
            } else {
                const { pc } = cpu;
                const opcode = isHost ? Runner.fetch(cpu) : cpu.readmem(pc);
                const kind = kinds[opcode];
                if (kind === OPCODE.jam) return STOP.jam;
                if (kind === OPCODE.brk && this.isCrash(pc)) return STOP.brk;
                if (marks[pc] >= MARK.writeCharacter) this.noteOsCall(cpu);
                if (recording) this.beginRecord(cpu, opcode);
                if (checksReads) this.reads.length = 0;
                if (kind === OPCODE.returns) beeb.interruptMarks[cpu.s] = 0;
                const before = recording ? beeb.clock : 0;
                this.written = -1;
                beeb.entryCost = 0;
                recent[beeb.nextRecent] = pc;
                beeb.nextRecent = (beeb.nextRecent + 1) & 7;
                cpu.pc = (pc + 1) & 0xffff;
                runner.run(opcode);
                if (recording) this.endRecord(beeb.clock - before, kind);
                if (checksReads) this.checkReads(pc, kind);
                returned = kind === OPCODE.returns && 255 - cpu.s < limits.depth;
            }
            if (parasite !== null && !this.runOther()) {
                beeb.subject = beeb.parasite;
                return STOP.started;
            }
            if (beeb.painted || beeb.hostCycles - beeb.frameStart >= LONGEST_FRAME) this.endFrame();
            if (returned || this.access.trap || (hasClockLimit && beeb.clock >= limits.clock)) return STOP.limit;
            if (cpu.takeInt) continue; // the instruction at `pc` is not the next
            const mark = marks[cpu.pc];
            if (mark !== 0) {
                if (mark & MARK.awaited) return STOP.awaited;
                if (mark & MARK.program) return STOP.started;
                if (mark & MARK.execute) return STOP.limit;
                if (mark & MARK.data) return STOP.data;
            }
            if (beeb.frame >= lastFrame) return beeb.frame >= limits.frame ? STOP.limit : STOP.paused;
            if (recording && this.recordsEnd === RECORD_BYTES * MOST_RECORDS) return STOP.paused;
        }
    }
}
