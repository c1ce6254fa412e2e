import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist"] },
  js.configs.recommended,
  // Tests run in Node and hand functions to the page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser, ...globals.serviceworker } } },
];
