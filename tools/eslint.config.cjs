// ESLint's recommended rules. tools/test.py installs the packages, and puts them on NODE_PATH.

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["assets/**/*.js"], languageOptions: { globals: globals.browser } },
  // The export writes these into index.html, as plain scripts.
  { files: ["assets/kits/web/start/*.js"], languageOptions: { sourceType: "script" } },
  // Some run in the page, and some in Node.js.
  { files: ["tests/**/*.{cjs,mjs}"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
