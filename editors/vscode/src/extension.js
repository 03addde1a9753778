"use strict";
const { registerDebugging } = require("./debugging");
const { LanguageServer } = require("./server");
const { registerTasks } = require("./tasks");
const { registerTesting } = require("./testing");

/** @type {LanguageServer | undefined} */
let server;

/** @param {import("vscode").ExtensionContext} context */
async function activate(context) {
    server = new LanguageServer(context);
    registerDebugging(context, server);
    registerTasks(context);
    registerTesting(context);
    await server.restart();
}

function deactivate() {
    return server?.stop();
}

module.exports = { activate, deactivate };
