// Serves the page that a game is played on. The machine stays in this process: the page gets a
// stream of changed rows, sound and notices, and posts back the keys that are down.

const MESSAGE = { rows: 0, sound: 1, notice: 2 };
const MOST_BYTES_QUEUED = 1_000_000;

class PlayServer {
    /** @param {Uint8Array} page */
    constructor(page) {
        this.page = Buffer.from(page);
        this.secret = nodeModule("crypto").randomBytes(16).toString("hex");
        /** @type {Set<{response: any, pixels: Uint8Array, notice: string, tab: string}>} */
        this.viewers = new Set();
        /** @type {Map<string, number[]>} the keys that are down in each tab */
        this.held = new Map();
        /** @type {Set<number>} pressed since the last frame, so that the briefest tap is seen */
        this.tapped = new Set();
        this.server = nodeModule("http").createServer(this.respond.bind(this));
    }

    /** @returns {Promise<string>} the page's address */
    listen() {
        return new Promise((resolve, reject) => {
            this.server.on("error", reject);
            this.server.listen(0, "127.0.0.1", () => {
                resolve(`http://127.0.0.1:${this.server.address().port}/${this.secret}/`);
            });
        });
    }

    /** @param {any} request @param {any} response */
    respond(request, response) {
        const [, secret, action, tab = "", keys = ""] = request.url.split("/");
        const headers = { "Cache-Control": "no-store", "Referrer-Policy": "no-referrer" };
        if (secret !== this.secret) {
            response.writeHead(404).end();
        } else if (action === "stream") {
            response.writeHead(200, { ...headers, "Content-Type": "application/octet-stream" });
            const viewer = { response, pixels: new Uint8Array(PICTURE.width * PICTURE.height), notice: "", tab };
            this.viewers.add(viewer);
            response.flushHeaders();
            response.on("close", () => {
                this.viewers.delete(viewer);
                this.held.delete(tab);
            });
        } else if (action === "keys" && request.method === "POST") {
            const down = keys.split(",").filter(Boolean).map(Number);
            if ([...this.viewers].some((viewer) => viewer.tab === tab)) this.held.set(tab, down);
            for (const key of down) this.tapped.add(key);
            response.writeHead(204, headers).end();
        } else {
            response.writeHead(200, { ...headers, "Content-Type": "text/html; charset=utf-8" }).end(this.page);
        }
    }

    /** @param {any} response @param {number} kind @param {number} row @param {Uint8Array} bytes */
    static send(response, kind, row, bytes) {
        response.write(Buffer.concat([bytesOf(Uint32Array.of(kind, row, bytes.length)), bytes]));
    }

    /** @param {Uint8Array} samples */
    hear(samples) {
        for (const { response } of this.viewers) {
            if (samples.length > 0 && response.writableLength < MOST_BYTES_QUEUED) {
                PlayServer.send(response, MESSAGE.sound, 0, samples);
            }
        }
    }

    /**
     * @param {Uint8Array} pixels @param {string} notice
     * @returns {Uint8Array} whether a page is open, and then whether each key is down
     */
    show(pixels, notice) {
        const { width, height } = PICTURE;
        for (const viewer of this.viewers) {
            if (viewer.response.writableLength >= MOST_BYTES_QUEUED) continue; // a slow page misses frames
            if (viewer.notice !== notice) PlayServer.send(viewer.response, MESSAGE.notice, 0, Buffer.from(notice));
            const isSame = (/** @type {number} */ row) =>
                bytesOf(pixels).compare(viewer.pixels, row * width, (row + 1) * width, row * width, (row + 1) * width) === 0;
            let top = 0;
            let bottom = height;
            while (top < bottom && isSame(top)) top++;
            while (top < bottom && isSame(bottom - 1)) bottom--;
            if (top < bottom) PlayServer.send(viewer.response, MESSAGE.rows, top, pixels.subarray(top * width, bottom * width));
            viewer.pixels = pixels;
            viewer.notice = notice;
        }
        const reply = new Uint8Array(1 + 128);
        reply[0] = Number(this.viewers.size > 0);
        for (const key of [...this.tapped, ...[...this.held.values()].flat()]) {
            if (key >= 0) reply[1 + key] = 1;
        }
        this.tapped.clear();
        return reply;
    }
}
