// Switches a Beeb on and loads its program. None of this time counts: frame 0 is when the program's
// first machine code is about to run or, if it runs none, when the disc or tape has gone quiet.

const QUIET_FRAMES = 15;
const SHIFT_DOWN = Uint8Array.of(1, ...new Uint8Array(15));
const NO_LIMIT = { clock: Infinity, depth: 0 };

class Boot {
    /** @param {Runner} runner @param {boolean} shiftBreak @param {Uint8Array} commands typed at the first prompt */
    constructor(runner, shiftBreak, commands) {
        this.runner = runner;
        this.steps = this.script(shiftBreak, commands);
        const { marks, beeb } = runner;
        // Errors run from the stack and the disc's interrupts from page &0D. The Tube has code below &800.
        marks.fill(MARK.program, beeb.parasite ? 0x800 : 0x200, 0x8000).fill(0, 0xd00, 0xe00);
    }

    /** @param {number} vector */
    hostWord(vector) {
        const ram = this.runner.beeb.host.ramRomOs;
        return ram[vector] | (ram[vector + 1] << 8);
    }

    *untilPrompt() {
        const { runner } = this;
        for (runner.prompted = false; !runner.prompted; ) {
            const reader = this.hostWord(OS.readVector);
            if (reader >= 0xc000) runner.marks[reader] |= MARK.readCharacter;
            yield;
        }
    }

    /** Yields for each frame that must pass. @param {boolean} shiftBreak @param {Uint8Array} commands */
    *script(shiftBreak, commands) {
        const { beeb } = this.runner;
        const { host } = beeb;
        yield* this.untilPrompt();
        if (shiftBreak) {
            beeb.holdKeys(SHIFT_DOWN);
            host.reset(false);
            for (let frame = 0; frame < 50 && !host.fdc.drives[0].spinning; frame++) yield;
            beeb.holdKeys(new Uint8Array(16));
        } else if (commands.length > 0) {
            beeb.type(commands);
        } else {
            return;
        }
        for (let quiet = 0; quiet < QUIET_FRAMES; ) {
            const tapeRuns = host.acia.motorOn && host.acia.tape?.curChunk;
            const inFilingSystem = !host.acia.motorOn && (host.romsel & 15) !== host.ramRomOs[OS.language];
            quiet = tapeRuns || inFilingSystem || beeb.typing.length > 0 ? 0 : quiet + 1;
            beeb.video.frameSkipCount = tapeRuns ? 16 : 0; // a tape takes minutes
            yield;
        }
    }

    /** Goes on for a moment, and gives STOP.paused until the program has started or crashed. */
    advance() {
        const { runner } = this;
        const { beeb } = runner;
        let stop = STOP.limit;
        for (let frames = 0; stop === STOP.limit; frames++) {
            if (frames === FRAMES_BETWEEN_REPLIES) return STOP.paused;
            stop = this.steps.next().done ? STOP.started : runner.run({ ...NO_LIMIT, frame: beeb.frame + 1 }, false);
        }
        runner.marks.fill(0);
        const writer = beeb.peekWord(OS.writeVector);
        runner.marks[writer] = MARK.writeCharacter;
        runner.booting = false;
        beeb.holdKeys(new Uint8Array(16));
        beeb.video.frameSkipCount = 0;
        beeb.soundChip.catchUp();
        beeb.frame = 0;
        beeb.clockStart = beeb.clock;
        beeb.entryCost = 0;
        return stop;
    }
}
