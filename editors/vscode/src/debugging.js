// F5, with or without a launch.json.
"use strict";
const vscode = require("vscode");
const adder = require("./adder");
const { ScreenPanel } = require("./panel");

/**
 * With nothing named, it runs the program that the file in view is part of, or else the project's main one.
 * @param {import("./server").LanguageServer} server
 * @param {vscode.WorkspaceFolder | undefined} workspace
 * @param {vscode.DebugConfiguration} given
 * @returns {Promise<vscode.DebugConfiguration>}
 */
async function complete(server, workspace, given) {
    const document = vscode.window.activeTextEditor?.document;
    const isNamed = given.program || given.target || given.test || given.cwd;
    /** @type {{cwd: string, target?: string, program?: string} | undefined} */
    const found =
        !isNamed && document?.uri.scheme === "file"
            ? await server
                  .ask("adder/program", { textDocument: { uri: document.uri.toString() } })
                  .catch(() => undefined)
            : undefined;
    return {
        cwd: workspace?.uri.fsPath,
        view: !given.test,
        ...found,
        ...given,
        type: "adder",
        request: "launch",
        name: given.name || (found?.target ?? found?.program ?? "adder"),
    };
}

/** @param {vscode.ExtensionContext} context @param {import("./server").LanguageServer} server */
function registerDebugging(context, server) {
    const panel = new ScreenPanel(context.extensionUri);
    context.subscriptions.push(
        panel,
        vscode.debug.registerDebugConfigurationProvider("adder", {
            resolveDebugConfiguration: (workspace, given) => complete(server, workspace, given),
        }),
        vscode.debug.registerDebugAdapterDescriptorFactory("adder", {
            createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(adder.program(), ["dap"]),
        }),
        vscode.debug.onDidReceiveDebugSessionCustomEvent((event) => panel.take(event)),
        vscode.debug.onDidTerminateDebugSession((session) => panel.sessionEnded(session)),
        vscode.commands.registerCommand("adder.showScreen", () => panel.show()),
        vscode.commands.registerCommand("adder.nextFrame", () =>
            vscode.debug.activeDebugSession?.customRequest("adder/nextFrame"),
        ),
    );
}

module.exports = { registerDebugging };
