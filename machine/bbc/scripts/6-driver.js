// Answers adder's requests, which machine/bbc/protocol.h describes. The scripts of this folder are
// joined in the order of their names, and share their top-level names.

/** @typedef {Uint8Array | Uint8Array[] | void} Reply */

const REGISTERS = ["a", "x", "y", "s"];
const FLAGS = ["c", "z", "i", "d", "v", "n"];

class Driver {
    constructor() {
        /** @type {any} */
        this.jsbeeb = null;
        /** @type {any} until the requests "model" and "start" */
        const unset = null;
        /** @type {Beeb} */
        this.beeb = unset;
        /** @type {Runner} */
        this.runner = unset;
        /** @type {Boot} */
        this.booting = unset;
        /** @type {Resampler | null} */
        this.resampler = null;
        /** @type {Map<number, Snapshot>} */
        this.snapshots = new Map();
        /** @type {Snapshot | null} */
        this.latestSnapshot = null;
        /** @type {PlayServer | null} */
        this.server = null;
        /** @type {Uint8Array[]} the start of the next request's bytes */
        this.parts = [];
    }

    /** @param {number} stop @param {Uint8Array[]} parts records, characters and samples */
    status(stop, parts = []) {
        const { beeb, runner } = this;
        const cpu = beeb.subject;
        const { trap, address, instruction } = runner.access;
        const words = Uint32Array.of(
            stop, cpu.pc, cpu.a, cpu.x, cpu.y, cpu.s, cpu.p.asByte(), beeb.host.romsel & 15,
            beeb.clock % 2 ** 32, beeb.clock / 2 ** 32, beeb.frame, trap, address, instruction,
            beeb.typing.length, cpu === beeb.host ? 0 : 1, beeb.entryCost,
            parts[0]?.length ?? 0, parts[1]?.length ?? 0,
        );
        return [bytesOf(words), ...parts];
    }

    /** @type {Record<string, (payload: Uint8Array, ...numbers: number[]) => Reply | Promise<Reply>>} */
    requests = {
        part: (bytes) => void this.parts.push(bytes),
        load: async (folder) => {
            this.jsbeeb = await loadJsbeeb(String(folder));
        },
        model: async (name, tubeMegahertz, romErrorsStop) => {
            this.beeb = new Beeb(this.jsbeeb, String(name), tubeMegahertz / 2, () => this.resampler);
            this.runner = new Runner(this.beeb);
            this.runner.romErrorsStop = Boolean(romErrorsStop);
            this.resampler = this.latestSnapshot = null;
            this.snapshots.clear();
            await this.beeb.host.initialise();
        },
        disc: (image, format) => {
            const { fdc } = this.beeb.host;
            const name = ["disc.ssd", "disc.dsd", "disc.adf", "disc.adl"][format];
            fdc.loadDisc(0, this.jsbeeb.discFor(fdc, name, new Uint8Array(image)));
        },
        tape: async (image) => {
            this.beeb.host.acia.setTape(await this.jsbeeb.loadTapeFromData("tape.uef", new Uint8Array(image)));
        },
        start: (commands, shiftBreak) => {
            this.booting = new Boot(this.runner, Boolean(shiftBreak), commands);
        },
        boot: () => this.status(this.booting.advance()),
        run: (_, clock, frame, depth, recording, listening) => {
            const { runner, beeb } = this;
            beeb.soundChip.catchUp();
            this.resampler = listening ? (this.resampler ?? new Resampler()) : null;
            runner.output = [];
            const stop = runner.run({ clock, frame, depth }, Boolean(recording));
            beeb.soundChip.catchUp();
            const samples = bytesOf(Int16Array.from(this.resampler?.samples.splice(0) ?? []));
            this.server?.hear(samples);
            return this.status(stop, [runner.records.subarray(0, runner.recordsEnd), Uint8Array.from(runner.output), samples]);
        },
        marks: (marks) => this.runner.setMarks(marks),
        keys: (bits) => {
            this.beeb.holdKeys(bits);
            return this.status(STOP.limit);
        },
        type: (characters) => {
            this.beeb.typing = [...characters];
            if (this.beeb.wasAskedInVain) this.beeb.offerCharacter();
        },
        set: (_, index, value) => {
            const cpu = this.beeb.subject;
            const flag = FLAGS[index - REGISTERS.length];
            if (index < REGISTERS.length) cpu[REGISTERS[index]] = value;
            else if (flag) cpu.p[flag] = Boolean(value);
            else if (index === REGISTERS.length + FLAGS.length) cpu.pc = value;
            else this.beeb.host.romSelect((this.beeb.host.ramRomOs[OS.pagedRom] = value));
            return this.status(STOP.limit);
        },
        leave: () => {
            const cpu = this.beeb.subject;
            const RTS = 0x60;
            cpu.runner.run(RTS);
            return this.status(STOP.limit);
        },
        read: (_, bank) => this.beeb.withBank(bank, () => this.beeb.memory()),
        write: (bytes, bank, address) => {
            this.beeb.withBank(bank, () => bytes.forEach((byte, at) => this.beeb.subject.writemem(address + at, byte)));
            return this.status(STOP.limit);
        },
        history: () => {
            const { recent, nextRecent, interruptMarks } = this.beeb;
            return [bytesOf(recent.map((_, age) => recent[(nextRecent - 1 - age) & 7])), interruptMarks];
        },
        picture: () => this.beeb.picture(),
        teletext: () => this.beeb.teletext(),
        save: (_, id) => {
            this.latestSnapshot = new Snapshot(this.beeb, this.latestSnapshot);
            this.snapshots.set(id, this.latestSnapshot);
            return bytesOf(Uint32Array.of(this.latestSnapshot.size));
        },
        restore: (_, id) => {
            this.latestSnapshot = this.snapshots.get(id) ?? null;
            this.latestSnapshot?.restore();
            return this.status(STOP.limit);
        },
        forget: (_, id) => void this.snapshots.delete(id),
        serve: async (page) => {
            this.server = new PlayServer(page);
            return Buffer.from(await this.server.listen());
        },
        show: (notice) => this.server?.show(this.beeb.picture(), String(notice)),
    };

    /** @param {string} name @param {Uint8Array} payload @param {number[]} numbers */
    async answer(name, payload, numbers) {
        let word = "ok";
        let parts;
        if (name !== "part") payload = Buffer.concat([...this.parts.splice(0), payload]);
        try {
            parts = [(await this.requests[name](payload, ...numbers)) ?? []].flat();
        } catch (error) {
            word = "no";
            parts = [Buffer.from(error instanceof Error ? error.message : String(error))];
        }
        const header = Buffer.from(`${word}....`);
        header.writeUInt32LE(parts.reduce((sum, part) => sum + part.length, 0), word.length);
        process.stdout.cork();
        for (const part of [header, ...parts]) process.stdout.write(part);
        process.stdout.uncork();
    }

    // adder waits for each reply, so no more than one request is ever on its way.
    listen() {
        let pending = Buffer.alloc(0);
        process.stdin.on("data", (/** @type {Uint8Array} */ chunk) => {
            pending = Buffer.concat([pending, chunk]);
            const end = pending.indexOf("\n");
            const [name, length, ...numbers] = pending.toString("latin1", 0, Math.max(end, 0)).split(" ");
            if (end < 0 || pending.length < end + 1 + Number(length)) return;
            const payload = pending.subarray(end + 1);
            pending = Buffer.alloc(0);
            void this.answer(name, payload, numbers.map(Number));
        });
        process.stdin.on("end", () => process.exit(0));
        process.stdin.resume();
        process.stdout.write("ok\0\0\0\0");
    }
}

const driver = new Driver();

// jsbeeb reports its progress on standard output, which carries the replies.
console.log = console.info = console.debug = console.warn = () => {};

// A Master's clock starts at the same moment in every run, and keeps the machine's own time.
process.env.TZ = "UTC";
Date.now = () => Date.UTC(1986, 1, 1) + Math.floor(((driver.beeb?.hostCycles ?? 0) * 1000) / CYCLES_PER_SECOND);

driver.listen();
