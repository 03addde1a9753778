// Each *.test.yaml and its tests, in the Testing view.
"use strict";
const { basename, dirname } = require("node:path");
const vscode = require("vscode");
const adder = require("./adder");

const TEST_FILES = "**/*.test.{yaml,yml}";

/** @typedef {{name: string, line: number, passed?: boolean, report?: string}} Result */

/**
 * @param {vscode.Uri} file
 * @param {string[]} options
 * @param {AbortSignal} [signal]
 */
async function runFile(file, options, signal) {
    const path = `./${basename(file.fsPath)}`;
    const { out, err } = await adder.run(["test", "--json", ...options, path], dirname(file.fsPath), signal);
    // A step that the target needs may print too.
    const lines = out.split("\n").filter((line) => line.startsWith('{"file":') && line.trim().endsWith("}"));
    return { results: lines.map((line) => /** @type {Result} */ (JSON.parse(line))), err };
}

/** A file in which adder finds no tests may be another tool's, and is left out.
 * @param {vscode.TestController} controller @param {vscode.Uri} uri */
async function listTests(controller, uri) {
    const { results, err } = await runFile(uri, ["--list"]);
    const id = uri.toString();
    const known = controller.items.get(id);
    if (results.length === 0) {
        if (known) known.error = err;
        return;
    }
    const file = known ?? controller.createTestItem(id, vscode.workspace.asRelativePath(uri), uri);
    file.error = undefined;
    file.children.replace(
        results.map(({ name, line }) => {
            const test = controller.createTestItem(name, name, uri);
            test.range = new vscode.Range(line - 1, 0, line - 1, 0);
            return test;
        }),
    );
    controller.items.add(file);
}

/** @param {vscode.TestItemCollection} collection */
function itemsOf(collection) {
    return [...collection].map(([, item]) => item);
}

/** The report starts with the line of the test file that failed.
 * @param {vscode.Uri} uri @param {Result} result */
function failureOf(uri, { report = "", line }) {
    const message = new vscode.TestMessage(report.replace(/^.*?:\d+:\d+: error: /, ""));
    const failed = Number(/^.*?:(\d+):\d+: /.exec(report)?.[1] ?? line);
    message.location = new vscode.Location(uri, new vscode.Position(failed - 1, 0));
    return message;
}

/** @param {vscode.TestController} controller @param {vscode.TestRunRequest} request
 * @param {vscode.CancellationToken} token */
async function runTests(controller, request, token) {
    const run = controller.createTestRun(request);
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    for (const item of request.include ?? itemsOf(controller.items)) {
        const all = item.parent ? [item] : itemsOf(item.children);
        const tests = all.filter((test) => !request.exclude?.includes(test));
        if (!item.uri || token.isCancellationRequested || request.exclude?.includes(item)) continue;
        tests.forEach((test) => run.started(test));
        const { results, err } = await runFile(item.uri, item.parent ? ["--named", item.id] : [], stop.signal);
        run.appendOutput([err, ...results.map(({ report }) => report ?? "")].join("").replace(/\r?\n/g, "\r\n"));
        for (const test of tests) {
            const result = results.find(({ name }) => name === test.id);
            if (result?.passed) run.passed(test);
            else if (result) run.failed(test, failureOf(item.uri, result));
            else if (token.isCancellationRequested) run.skipped(test);
            else run.errored(test, new vscode.TestMessage(err));
        }
    }
    run.end();
}

/** The debugger takes one test, so of several it gets the first. @param {vscode.TestItem | undefined} item */
async function debugTest(item) {
    const test = item && !item.parent ? itemsOf(item.children)[0] : item;
    if (!test?.uri) return;
    await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(test.uri), {
        type: "adder",
        request: "launch",
        name: test.label,
        cwd: dirname(test.uri.fsPath),
        test: test.uri.fsPath,
        testName: test.id,
    });
}

/** @param {vscode.ExtensionContext} context */
function registerTesting(context) {
    const controller = vscode.tests.createTestController("adder", "adder");
    const watcher = vscode.workspace.createFileSystemWatcher(TEST_FILES);
    const listAll = async () => {
        for (const uri of await adder.findFiles(TEST_FILES)) await listTests(controller, uri);
    };
    const { Run, Debug } = vscode.TestRunProfileKind;
    controller.refreshHandler = listAll;
    controller.createRunProfile("Run", Run, (request, token) => runTests(controller, request, token), true);
    controller.createRunProfile("Debug", Debug, ({ include }) => debugTest((include ?? itemsOf(controller.items))[0]));
    watcher.onDidCreate((uri) => listTests(controller, uri));
    watcher.onDidChange((uri) => listTests(controller, uri));
    watcher.onDidDelete((uri) => controller.items.delete(uri.toString()));
    context.subscriptions.push(controller, watcher);
    void listAll();
}

module.exports = { registerTesting };
