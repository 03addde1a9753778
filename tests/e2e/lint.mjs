// Lints the tests and the scripts that adder ships, and checks the types of the shipped ones.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const root = join(here, "..", "..");

/** @param {string} tool @param {string[]} options */
function run(tool, options) {
    const program = join(here, "node_modules", ".bin", tool);
    const { status, error } = spawnSync(program, options, { cwd: root, stdio: "inherit" });
    if (error) throw error;
    if (status !== 0) process.exitCode = 1;
}

/** @param {...string} parts of a folder's path */
const scriptsIn = (...parts) =>
    readdirSync(join(root, ...parts))
        .filter((name) => name.endsWith(".js"))
        .map((name) => join(...parts, name));

// The scripts of each program share their top-level names.
const driver = scriptsIn("machine", "bbc", "scripts");
const programs = [scriptsIn("output", "player"), scriptsIn("machine", "bbc", "scripts", "page"), driver];

const extension = scriptsIn("editors", "vscode", "src");
const panel = scriptsIn("editors", "vscode", "panel");
const checks = ["--allowJs", "--checkJs", "--strict", "--noEmit", "--target", "es2022"];

const linted = ["tests/e2e", ...programs.flat(), ...extension, ...panel];
run("eslint", ["--config", join(here, "eslint.config.mjs"), "--max-warnings", "0", ...linted]);
for (const scripts of programs) {
    const globals = scripts === driver ? ["--lib", "es2022", join(here, "driver.d.ts")] : ["--lib", "es2022,dom,dom.iterable"];
    run("tsc", [...checks, ...globals, ...scripts]);
}

const editorTypes = ["--skipLibCheck", "--typeRoots", join("editors", "vscode", "node_modules", "@types"), "--types"];
run("tsc", [...checks, "--module", "node16", "--lib", "es2022", ...editorTypes, "node,vscode", ...extension]);
run("tsc", [...checks, "--lib", "es2022,dom,dom.iterable", ...editorTypes, "vscode-webview", ...panel]);
