// Tasks to build, test and clean each project in the workspace.
"use strict";
const { dirname, join, relative } = require("node:path");
const vscode = require("vscode");
const adder = require("./adder");

/** @typedef {vscode.TaskDefinition & {command?: string, arguments?: string[], folder?: string}} Definition */

/** @param {Definition} definition @param {vscode.WorkspaceFolder} workspace @param {string} [name] */
function makeTask(definition, workspace, name) {
    const { command = "build", arguments: more = [], folder } = definition;
    const variant = adder.settings().get("variant", "");
    const chooses = command === "build" && variant && !more.some((word) => /variant|:/.test(word));
    const options = [command, ...more, ...(chooses ? ["--variant", variant] : [])];
    const execution = new vscode.ProcessExecution(adder.program(), options, {
        cwd: join(workspace.uri.fsPath, folder ?? ""),
    });
    name ??= [command, ...more, ...(folder ? [`in ${folder}`] : [])].join(" ");
    const task = new vscode.Task(definition, workspace, name, "adder", execution, "$adder");
    const { Build, Test, Clean } = vscode.TaskGroup;
    task.group = command === "build" ? Build : command === "test" ? Test : Clean;
    return task;
}

/** @param {vscode.Uri} projectFile */
async function tasksOf(projectFile) {
    const workspace = vscode.workspace.getWorkspaceFolder(projectFile);
    if (!workspace) return [];
    const cwd = dirname(projectFile.fsPath);
    const folder = relative(workspace.uri.fsPath, cwd) || undefined;
    const targets = (await adder.run(["build", "--list"], cwd)).out.match(/^[^\s:]+/gm) ?? [];
    const calls = [["build"], ...(targets.length > 1 ? targets : []).map((name) => ["build", name]), ["test"], ["clean"]];
    return calls.map(([command, ...more]) =>
        makeTask({ type: "adder", command, ...(more.length > 0 && { arguments: more }), folder }, workspace),
    );
}

/** @param {vscode.ExtensionContext} context */
function registerTasks(context) {
    context.subscriptions.push(
        vscode.tasks.registerTaskProvider("adder", {
            provideTasks: async () => (await Promise.all((await adder.findFiles("**/adder.yaml")).map(tasksOf))).flat(),
            resolveTask: ({ definition, scope, name }) =>
                typeof scope === "object" ? makeTask(definition, scope, name) : undefined,
        }),
    );
}

module.exports = { registerTasks };
