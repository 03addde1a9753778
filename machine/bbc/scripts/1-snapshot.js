// Saves and restores every object that can be reached from a root, in place.
//
// jsbeeb's own snapshots leave out the second processor, the tape, the keys, the clock chip and the
// order of timers, so a run that was restored from one could take another course.

const PAGE_BYTES = 8192;

// Properties that hold tables which never change.
const CONSTANT_PROPERTIES = new Set([
    "model", "config", "opcodes", "disassembler", "runner", "keycodeToRowCol", "table4bpp", "sineTable",
    "normalGlyphs", "graphicsGlyphs", "separatedGlyphs", "nextGlyphs", "curGlyphs", "heldGlyphs",
]);

/** @param {ArrayBufferView} view */
const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

class Snapshot {
    /** @param {object} root @param {Snapshot | null} previous shares the pages that have not changed */
    constructor(root, previous) {
        /** @type {Map<any, any>} a shallow copy of each object */
        this.objects = new Map();
        /** @type {Map<ArrayBufferView, Uint8Array[]>} */
        this.arrays = new Map();
        this.size = 0;
        for (const waiting = [root]; waiting.length > 0; ) {
            const object = /** @type {any} */ (waiting.pop());
            if (this.objects.has(object) || this.arrays.has(object)) continue;
            if (ArrayBuffer.isView(object)) {
                this.keepPages(object, previous?.arrays.get(object) ?? []);
                continue;
            }
            const copy = object instanceof Set ? [...object] : Array.isArray(object) ? object.slice() : { ...object };
            this.objects.set(object, copy);
            for (const [key, value] of Object.entries(copy)) {
                this.size += 8;
                if (typeof value === "object" && value && !CONSTANT_PROPERTIES.has(key)) waiting.push(value);
            }
        }
    }

    /** @param {ArrayBufferView} array @param {Uint8Array[]} earlier */
    keepPages(array, earlier) {
        const bytes = bytesOf(array);
        /** @type {Uint8Array[]} */
        const pages = [];
        for (let at = 0; at < bytes.length; at += PAGE_BYTES) {
            const page = bytes.subarray(at, at + PAGE_BYTES);
            const same = [earlier[pages.length], pages.at(-1)].find((other) => other && page.equals(other));
            pages.push(same ?? new Uint8Array(page));
            this.size += same ? 8 : page.length;
        }
        this.arrays.set(array, pages);
    }

    restore() {
        for (const [object, copy] of this.objects) {
            if (object instanceof Set) {
                object.clear();
                for (const item of copy) object.add(item);
            } else if (Array.isArray(object)) {
                object.splice(0, object.length, ...copy);
            } else {
                for (const key of Object.keys(object)) {
                    if (object[key] !== copy[key]) object[key] = copy[key];
                }
            }
        }
        for (const [array, pages] of this.arrays) {
            const bytes = bytesOf(array);
            pages.forEach((page, index) => bytes.set(page, index * PAGE_BYTES));
        }
    }
}
