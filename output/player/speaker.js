"use strict";
// XO-CHIP sound: a loop of 128 one-bit samples, queued a frame at a time.

const SAMPLE_RATE = 48000;
const FRAME_SAMPLES = SAMPLE_RATE / 60;
const OVERSAMPLING = 8;
const LEAD_SAMPLES = 3 * FRAME_SAMPLES;
const MOST_QUEUED_SAMPLES = 8 * FRAME_SAMPLES;

class Speaker {
    /** @type {BiquadFilterNode | null} */
    input = null;
    muted = false;
    /** Where the pattern has got to, in bits. */
    position = 0;
    /** When the sound queued so far ends, in samples. */
    queuedUntil = 0;

    /** @param {number} volume From 0 to 1. */
    constructor(volume) {
        this.volume = volume;
    }

    /** Browsers allow sound only once the user has pressed something. */
    wake() {
        if (!this.input) {
            const context = new AudioContext({ sampleRate: SAMPLE_RATE });
            // The samples are never negative; this centres them.
            this.input = new BiquadFilterNode(context, { type: "highpass", frequency: 20 });
            this.input.connect(context.destination);
        }
        void /** @type {AudioContext} */ (this.input.context).resume();
    }

    /** @param {Machine} machine One that has just run a frame. */
    play(machine) {
        if (!machine.sounding || this.muted || this.input?.context.state !== "running") {
            this.position = 0;
            // A silent frame takes its time too, or short rests would close up.
            this.queuedUntil = Math.min(this.queuedUntil + FRAME_SAMPLES, this.now() + MOST_QUEUED_SAMPLES);
            return;
        }
        if (this.queuedUntil <= this.now()) this.queuedUntil = this.now() + LEAD_SAMPLES;
        if (this.queuedUntil > this.now() + MOST_QUEUED_SAMPLES) return;
        const buffer = new AudioBuffer({ length: FRAME_SAMPLES, sampleRate: SAMPLE_RATE });
        this.synthesise(machine, buffer.getChannelData(0));
        const source = new AudioBufferSourceNode(this.input.context, { buffer });
        source.connect(this.input);
        source.start(this.queuedUntil / SAMPLE_RATE);
        this.queuedUntil += FRAME_SAMPLES;
    }

    now() {
        return Math.round((this.input?.context.currentTime ?? 0) * SAMPLE_RATE);
    }

    /** @param {Machine} machine @param {Float32Array} samples */
    synthesise({ pattern, pitch }, samples) {
        const step = (4000 * 2 ** ((pitch - 64) / 48)) / (SAMPLE_RATE * OVERSAMPLING);
        for (let index = 0; index < samples.length * OVERSAMPLING; index++) {
            const bit = (pattern[this.position >> 3] >> (7 - (this.position & 7))) & 1;
            samples[Math.floor(index / OVERSAMPLING)] += (bit * this.volume) / OVERSAMPLING;
            this.position = (this.position + step) % 128;
        }
    }
}
