// Reading BBC Micro colours from pictures and screenshots.

/** @typedef {{width: number, height: number, data: Uint8Array}} Pixels */

/**
 * Red is 1, green 2 and blue 4.
 * @param {Pixels} picture @param {number} x @param {number} y
 */
export function colourAt(picture, x, y) {
    const start = 4 * (y * picture.width + x);
    return [0, 1, 2].reduce((sum, channel) => sum | ((picture.data[start + channel] >> 7) << channel), 0);
}

/**
 * The colour in the middle of each of the mode's pixels, within the part of the frame that is lit.
 * @param {Pixels} frame @param {number} width
 * @returns {(x: number, y: number) => number}
 */
export function sampler(frame, width, lines = 256) {
    const lit = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
    for (let y = 0; y < frame.height; y++) {
        for (let x = 0; x < frame.width; x++) {
            if (colourAt(frame, x, y) !== 0) {
                lit.left = Math.min(lit.left, x);
                lit.top = Math.min(lit.top, y);
                lit.right = Math.max(lit.right, x + 1);
                lit.bottom = y + 1;
            }
        }
    }
    const across = (lit.right - lit.left) / width;
    const down = (lit.bottom - lit.top) / lines;
    return (x, y) => colourAt(frame, Math.floor(lit.left + (x + 0.5) * across), Math.floor(lit.top + (y + 0.5) * down));
}
