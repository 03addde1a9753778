// Lints the tests and the scripts that adder ships, and checks the types of the shipped ones.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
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

const assets = join("output", "player");
const shipped = (existsSync(join(root, assets)) ? readdirSync(join(root, assets), { recursive: true }) : [])
    .map((name) => join(assets, String(name)))
    .filter((name) => name.endsWith(".js"));

run("eslint", ["--config", join(here, "eslint.config.mjs"), "--max-warnings", "0", "tests/e2e", ...shipped]);
if (shipped.length > 0) {
    const checks = ["--allowJs", "--checkJs", "--strict", "--noEmit"];
    run("tsc", [...checks, "--target", "es2022", "--lib", "es2022,dom,dom.iterable", ...shipped]);
}
