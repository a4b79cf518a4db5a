const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["**/*.mjs"], languageOptions: { sourceType: "module" } },
  { files: ["**/assets/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/assets/*.mjs"], languageOptions: { sourceType: "module", globals: globals.browser } },
];
