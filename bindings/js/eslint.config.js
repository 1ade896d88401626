import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist", "**/generated"] },
  js.configs.recommended,
  // Tests and benchmarks run in Node and in a page, whose globals a run checks well enough.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
