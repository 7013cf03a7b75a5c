import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** The folders of src/ that each folder may import. Imports point one way. */
const layers = {
  template: [],
  filter: [],
  http: [],
  domain: ["template", "filter"],
  plugin: [],
  reconcile: ["domain"],
  api: ["domain", "http"],
  scoring: ["template", "filter", "domain", "http"],
  workspace: ["template", "filter", "domain", "http", "scoring"],
  generated: [],
  constructs: ["template", "filter", "domain", "plugin", "generated"],
  report: ["domain", "scoring"],
  engine: ["domain", "plugin", "report"],
  codegen: ["template", "domain", "plugin"],
  status: ["filter", "domain", "http", "api", "scoring", "report"],
  github: ["http"],
  contract: ["domain", "http", "api"],
};
const folders = [...Object.keys(layers), "cli"];
const usesCdktf = ["constructs", "generated"];

function importRule(files, forbidden, allowCdktf) {
  const patterns = [
    { regex: `^(\\.\\./)+(src/)?(${forbidden.join("|")})(/|$)`, message: "See docs/architecture.md." },
    ...(allowCdktf ? [] : [{ regex: "^cdkt[fn](/|$)", message: "Only the constructs import cdktf." }]),
  ];
  return { files, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

const allBut = (allowed) => folders.filter((folder) => !allowed.includes(folder));

export default defineConfig(
  { ignores: ["**/dist/", "**/generated/", "**/cdktf.out/", "**/.evalform/", "**/terraform.d/", ".tools/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ["*.js"], languageOptions: { sourceType: "commonjs" } },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  {
    files: ["{src,provider,scripts,bench}/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  Object.entries(layers).map(([folder, allowed]) =>
    importRule(
      [`src/${folder}/**`],
      ["provider", ...allBut([folder, ...allowed])],
      usesCdktf.includes(folder),
    ),
  ),
  importRule(["src/cli/**"], ["provider", "reconcile", ...usesCdktf], false),
  importRule(
    ["provider/**"],
    allBut(["template", "filter", "http", "domain", "plugin", "reconcile", "api"]),
    false,
  ),
);
