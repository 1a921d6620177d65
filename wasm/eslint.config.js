import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "generated", "site", "target"]),
  js.configs.recommended,
  typescript.configs.strict,
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
