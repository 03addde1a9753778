// Switches a Beeb on and loads its program. None of this time counts: frame 0 is when the program's
// first machine code is about to run or, if it runs none, when the disc or tape has gone quiet.

const SHIFT_FRAMES = 25;
const QUIET_FRAMES = 15;
const NMI_PAGE = 0xd00;
const NO_KEYS = new Uint8Array(16);
const SHIFT_DOWN = Uint8Array.of(1, ...NO_KEYS.subarray(1));
const NO_LIMIT = { clock: Infinity, depth: 0 };

class Boot {
    /** @param {Runner} runner @param {boolean} shiftBreak @param {Uint8Array} commands typed at the first prompt */
    constructor(runner, shiftBreak, commands) {
        this.runner = runner;
        this.hasArrived = false; // at an address with MARK.awaited
        this.steps = this.script(shiftBreak, commands);
    }

    *untilPrompt() {
        const { marks, beeb } = this.runner;
        while (!this.hasArrived) {
            const reader = beeb.peekWord(OS.readVector);
            if (reader >= 0xc000) marks[reader] = MARK.awaited;
            yield;
        }
        this.hasArrived = false;
        marks.fill(0)[beeb.peekWord(OS.readVector)] = MARK.readCharacter;
    }

    // Errors run from the stack and the disc's interrupts from page &0D. The Tube has code below &800.
    watchForProgram() {
        const { runner } = this;
        runner.marks.fill(MARK.program, runner.beeb.parasite ? 0x800 : 0x200, 0x8000).fill(0, NMI_PAGE, NMI_PAGE + 0x100);
        runner.awaitsProgram = true;
    }

    /** Yields for each frame that must pass. @param {boolean} shiftBreak @param {Uint8Array} commands */
    *script(shiftBreak, commands) {
        const { beeb, marks } = this.runner;
        const { host } = beeb;
        yield* this.untilPrompt();
        if (!shiftBreak && commands.length === 0) return;
        if (shiftBreak) {
            beeb.holdKeys(SHIFT_DOWN);
            host.reset(false);
        }
        beeb.typing = [...commands];
        marks[NMI_PAGE] = MARK.awaited;
        const shiftEnd = beeb.frame + SHIFT_FRAMES;
        for (let quiet = 0; quiet < QUIET_FRAMES; ) {
            // A ROM may run code in RAM as it starts, so nothing counts until loading has begun.
            if (!this.runner.awaitsProgram && (this.hasArrived || host.acia.motorOn)) this.watchForProgram();
            if (beeb.frame >= shiftEnd) beeb.holdKeys(NO_KEYS);
            const tapeRuns = host.acia.motorOn && host.acia.tape?.curChunk;
            const inFilingSystem = !host.acia.motorOn && (host.romsel & 15) !== host.ramRomOs[OS.language];
            quiet = tapeRuns || inFilingSystem || beeb.typing.length > 0 || beeb.frame < shiftEnd ? 0 : quiet + 1;
            beeb.video.frameSkipCount = tapeRuns ? 16 : 0; // a tape takes minutes
            yield;
        }
    }

    /** Goes on for a moment, and gives STOP.paused until the program has started or crashed. */
    advance() {
        const { runner } = this;
        const { beeb } = runner;
        let stop = STOP.limit;
        for (let frames = 0; stop === STOP.limit || stop === STOP.awaited; frames++) {
            if (frames === FRAMES_BETWEEN_REPLIES) return STOP.paused;
            stop = this.steps.next().done ? STOP.started : runner.run({ ...NO_LIMIT, frame: beeb.frame + 1 }, false);
            this.hasArrived ||= stop === STOP.awaited;
        }
        runner.marks.fill(0);
        runner.marks[beeb.peekWord(OS.writeVector)] = MARK.writeCharacter;
        runner.marks[beeb.peekWord(OS.readVector)] = runner.marks[OSBYTE] = MARK.readCharacter;
        runner.awaitsProgram = false;
        beeb.holdKeys(NO_KEYS);
        beeb.video.frameSkipCount = 0;
        beeb.soundChip.catchUp();
        beeb.frame = 0;
        beeb.clockStart = beeb.clock;
        beeb.entryCost = 0;
        beeb.wasAskedInVain = false;
        return stop;
    }
}
