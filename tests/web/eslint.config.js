import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
    },
    // Tests run in Node, and hand some of their functions to the browser.
    { files: ["tests/**", "**/*.mjs"], languageOptions: { globals: globals.node } },
    {
        files: ["compiler/editors/**"],
        languageOptions: { sourceType: "commonjs", globals: globals.node },
    },
];
