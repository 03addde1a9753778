// Reads the GIFs that `adder run --video` writes: one palette, no interlace, each picture drawn over the last.

/** @param {Uint8Array} bytes @param {number} rootBits */
function unpack(bytes, rootBits) {
    const clear = 1 << rootBits;
    const out = [];
    let table, bits, previous;
    for (let at = 0, code = clear; code !== clear + 1 && at <= 8 * bytes.length; ) {
        if (code === clear) {
            table = Array.from({ length: clear + 2 }, (_, colour) => [colour]);
            [bits, previous] = [rootBits + 1, null];
        } else {
            const run = table[code] ?? [...previous, previous[0]];
            if (previous && table.length < 4096) table.push([...previous, run[0]]);
            if (table.length === 1 << bits && bits < 12) bits++;
            out.push((previous = run));
        }
        const word = bytes[at >> 3] | (bytes[(at >> 3) + 1] << 8) | (bytes[(at >> 3) + 2] << 16);
        code = (word >> (at & 7)) & ((1 << bits) - 1);
        at += bits;
    }
    return out.flat();
}

/** Yields each picture as `{pixels, width, start, frames}`, with times in fiftieths of a second. @param {Buffer} file */
export function* picturesOf(file) {
    const [width, height] = [file.readUInt16LE(6), file.readUInt16LE(8)];
    const pixels = new Uint8Array(width * height);
    const paletteBytes = (flags) => (flags & 0x80 ? 3 * (2 << (flags & 7)) : 0);
    let at = 13 + paletteBytes(file[10]);
    const takeBlocks = () => {
        const blocks = [];
        for (; file[at] > 0; at += file[at] + 1) blocks.push(file.subarray(at + 1, at + 1 + file[at]));
        at++;
        return Buffer.concat(blocks);
    };
    for (let start = 0, frames = 0; file[at] !== 0x3b; ) {
        if (file[at] === 0x21) {
            const isControl = file[at + 1] === 0xf9;
            at += 2;
            const body = takeBlocks();
            if (isControl) frames = body.readUInt16LE(1) / 2;
            continue;
        }
        const [left, top, across] = [1, 3, 5].map((field) => file.readUInt16LE(at + field));
        at += 10 + paletteBytes(file[at + 9]);
        const rootBits = file[at++];
        unpack(takeBlocks(), rootBits).forEach((colour, index) => {
            pixels[(top + Math.floor(index / across)) * width + left + (index % across)] = colour;
        });
        yield { pixels: pixels.slice(), width, start, frames };
        start += frames;
    }
}
