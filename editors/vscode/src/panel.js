// The panel with the machine's screen. It passes the adapter's events to panel/screen.js, and keys back.
"use strict";
const vscode = require("vscode");

/** @param {vscode.Webview} webview @param {vscode.Uri} folder */
function page(webview, folder) {
    const uri = (/** @type {string} */ name) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name));
    const own = webview.cspSource;
    return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}">
<link rel="stylesheet" href="${uri("screen.css")}">
</head>
<body>
<canvas id="screen" tabindex="0" aria-label="The machine's screen"></canvas>
<p><label><input id="sound" type="checkbox" checked> Sound</label> <span id="status">Press F5 to run.</span></p>
<script src="${uri("screen.js")}"></script>
</body>
</html>`;
}

class ScreenPanel {
    #folder;
    /** @type {vscode.WebviewPanel | undefined} */
    #panel;
    /** @type {vscode.DebugSession | undefined} */
    #session;
    /** The latest of each kind, for a page that loads after they came. @type {Map<string, unknown>} */
    #latest = new Map();

    /** @param {vscode.Uri} extension */
    constructor(extension) {
        this.#folder = vscode.Uri.joinPath(extension, "panel");
    }

    show() {
        if (this.#panel) {
            this.#panel.reveal(undefined, true);
            return;
        }
        const panel = vscode.window.createWebviewPanel(
            "adder.screen",
            "Screen",
            { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
            { enableScripts: true, localResourceRoots: [this.#folder] },
        );
        panel.webview.onDidReceiveMessage((/** @type {{keys?: string[]}} */ { keys }) => {
            if (keys) {
                this.#request("adder/keys", { keys });
            } else {
                this.#latest.forEach((body, event) => void panel.webview.postMessage({ event, body }));
            }
        });
        panel.onDidDispose(() => {
            this.#panel = undefined;
            this.#request("adder/keys", { keys: [] });
        });
        panel.webview.html = page(panel.webview, this.#folder);
        this.#panel = panel;
    }

    /** @param {vscode.DebugSessionCustomEvent} event */
    take({ session, event, body }) {
        if (event === "adder/machine" && body.hasScreen && session.configuration.view) {
            this.#session = session;
            this.#latest.clear();
            this.show();
        }
        if (session.id === this.#session?.id) {
            this.#send(event, body);
        }
    }

    /** @param {vscode.DebugSession} session */
    sessionEnded(session) {
        if (session.id === this.#session?.id) {
            this.#session = undefined;
            this.#send("ended", {});
        }
    }

    dispose() {
        this.#panel?.dispose();
    }

    /** @param {string} event @param {unknown} body */
    #send(event, body) {
        if (event !== "adder/sound") this.#latest.set(event, body);
        void this.#panel?.webview.postMessage({ event, body });
    }

    /** A session that is ending may refuse it, to no harm. @param {string} command @param {object} args */
    #request(command, args) {
        this.#session?.customRequest(command, args).then(undefined, () => {});
    }
}

module.exports = { ScreenPanel };
