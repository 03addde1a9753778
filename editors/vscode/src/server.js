// The language server, and which files it is given.
"use strict";
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const adder = require("./adder");

const LIBRARY_SCHEME = "adder-library";

/** Other assemblers use .asm too, so it is taken only inside an adder project. */
function claimAsmFiles() {
    // Changing a file's language opens it again, and a choice that the user then makes must stand.
    const seen = new Set();
    /** @param {vscode.TextDocument} document */
    const claim = (document) => {
        const { uri } = document;
        const chosen = vscode.workspace.getConfiguration("files", uri).get("associations", {});
        if (uri.scheme === "file" && /\.asm$/i.test(uri.path) && !seen.has(uri.path) && !("*.asm" in chosen)) {
            if (adder.isInProject(uri.fsPath)) {
                seen.add(uri.path);
                void vscode.languages.setTextDocumentLanguage(document, "beebasm");
            }
        }
    };
    /** @param {vscode.TextDocument} document */
    const forget = (document) => document.isClosed && seen.delete(document.uri.path);
    vscode.workspace.textDocuments.forEach(claim);
    return [vscode.workspace.onDidOpenTextDocument(claim), vscode.workspace.onDidCloseTextDocument(forget)];
}

class LanguageServer {
    /** @type {LanguageClient | undefined} */
    #client;
    #log = vscode.window.createOutputChannel("adder");

    /** @param {vscode.ExtensionContext} context */
    constructor(context) {
        context.subscriptions.push(
            this.#log,
            ...claimAsmFiles(),
            vscode.commands.registerCommand("adder.restartServer", () => this.restart()),
            vscode.workspace.onDidChangeConfiguration(
                (change) => change.affectsConfiguration("adder.path") && this.restart(),
            ),
            vscode.workspace.registerTextDocumentContentProvider(LIBRARY_SCHEME, {
                provideTextDocumentContent: (uri) => this.ask("adder/libraryText", { uri: uri.toString() }),
            }),
        );
    }

    async restart() {
        await this.stop();
        const { out, err } = await adder.run(["--version"], process.cwd());
        if (!out) {
            void vscode.window
                .showErrorMessage(`Cannot run adder (${err}). Install it, or set adder.path.`, "Open Settings")
                .then((open) => open && vscode.commands.executeCommand("workbench.action.openSettings", "adder.path"));
            return;
        }
        const sources = ["file", "untitled"].flatMap((scheme) =>
            ["beebasm", "octo"].map((language) => ({ scheme, language })),
        );
        this.#client = new LanguageClient(
            "adder",
            { command: adder.program(), args: ["lsp"] },
            {
                documentSelector: [...sources, { scheme: "file", pattern: "**/adder.yaml" }],
                initializationOptions: { ...adder.settings(), opensLibrary: true },
                synchronize: { configurationSection: "adder" },
                outputChannel: this.#log,
            },
        );
        await this.#client.start();
    }

    async stop() {
        const client = this.#client;
        this.#client = undefined;
        await client?.dispose();
    }

    /**
     * @template T
     * @param {string} method
     * @param {object} params
     * @returns {Promise<T | undefined>}
     */
    async ask(method, params) {
        return this.#client?.sendRequest(method, params);
    }
}

module.exports = { LanguageServer };
