import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["static/files/htmx.min.js", "static/files/app.js", "static/files/live.js"] },
  {
    ...js.configs.recommended,
    files: ["static/files/*.js"],
    ignores: ["static/files/worker-*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, htmx: "readonly", toast: "readonly", isOurs: "readonly" } },
  },
  { ...js.configs.recommended, files: ["static/files/worker-*.js"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  { ...js.configs.recommended, files: ["scripts/*.mjs", "web/**/*.mjs"], languageOptions: { globals: globals.node } },
];
