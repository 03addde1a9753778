"use strict";
// The flag registers, kept by the browser. Several tabs may be playing the same game.

/** Storage may be forbidden, full or damaged, and the game goes on without it. */
const STORE = {
    /** @param {string} key @returns {unknown} */
    read(key) {
        try {
            return JSON.parse(localStorage.getItem(key) ?? "null");
        } catch {
            return null;
        }
    },

    /** @param {string} key @param {unknown} value */
    write(key, value) {
        try {
            localStorage.setItem(key, JSON.stringify(value));
        } catch {
            // Nothing is kept.
        }
    },
};

/**
 * A game reads its flags once and then saves them all, so a tab that was opened earlier would undo
 * what another has saved since. Only the flags that this game has changed are written, and if another
 * tab has changed one of those too, none are.
 * @implements {Flags}
 */
class SavedFlags {
    /** Whether the last save was refused. */
    isOutOfDate = false;
    /** Whether `stored` has been read in this frame, and whether it has been changed. */
    isFresh = false;
    isChanged = false;
    stored = new Uint8Array(16);

    /** @param {Game} game */
    constructor(game) {
        // A game with no title is named after its source, as many others are. Early pages had only that.
        this.titleKey = `adder flags 1 ${document.title}`;
        this.key = game.hasTitle ? this.titleKey : `${this.titleKey} at ${location.pathname}`;
        /** Each flag as this game last read or wrote it. */
        this.seen = this.current().slice();
        this.isFresh = false;
    }

    current() {
        const saved = this.isFresh ? null : (STORE.read(this.key) ?? STORE.read(this.titleKey));
        if (Array.isArray(saved)) this.stored.set(saved.slice(0, this.stored.length));
        this.isFresh = true;
        return this.stored;
    }

    /** @param {number} count */
    load(count) {
        const values = this.current().subarray(0, count);
        this.seen.set(values);
        return values;
    }

    /** @param {Uint8Array} values */
    save(values) {
        const stored = this.current();
        const changed = [...values.keys()].filter((flag) => values[flag] !== this.seen[flag]);
        this.isOutOfDate = changed.some((flag) => stored[flag] !== this.seen[flag] && stored[flag] !== values[flag]);
        if (this.isOutOfDate) return;
        for (const flag of changed) stored[flag] = values[flag];
        this.seen.set(values);
        this.isChanged = true;
    }

    endFrame() {
        if (this.isChanged) STORE.write(this.key, [...this.stored]);
        this.isFresh = this.isChanged = false;
    }
}
