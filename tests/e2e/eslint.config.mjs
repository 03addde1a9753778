// Paths start from the top of the repository, where lint.mjs runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    {
        // A test may also hold functions that run in the browser.
        files: ["tests/e2e/**"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
    {
        // The scripts of a page share their top-level names, which only tsc can follow.
        files: ["output/player/*.js", "machine/bbc/scripts/**/*.js", "editors/vscode/panel/*.js"],
        languageOptions: { sourceType: "script", globals: globals.browser },
        rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
    },
    {
        files: ["editors/vscode/src/*.js"],
        languageOptions: { sourceType: "commonjs", globals: globals.node },
    },
];
