import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { dirname, join, sep } from "node:path";
import tseslint from "typescript-eslint";

const MODEL = ["languages", "model"];
const FEATURE = [...MODEL, "api", "judging", "engine", "workspace", "features/shared"];

/** What each folder of src/ may import, beside itself. Imports point one way. */
const layers = {
  "languages/template": [],
  "languages/filter": [],
  model: ["languages"],
  api: MODEL,
  judging: [...MODEL, "api"],
  engine: MODEL,
  workspace: [...MODEL, "api/http", "judging"],
  constructs: [...MODEL, "engine/plugin"],
  "features/shared": FEATURE,
  "features/plan": FEATURE,
  "features/traffic": [...FEATURE, "features/plan"],
  "features/test": [...FEATURE, "features/plan", "features/traffic"],
  "features/preview": [...FEATURE, "features/plan", "features/traffic", "features/test"],
  "features/comment": [...FEATURE, "features/plan"],
  "features/status": FEATURE,
  "features/init": FEATURE,
  "features/export": [...FEATURE, "features/init", "features/plan"],
  "features/contract": FEATURE,
  cli: [...FEATURE, "features"],
  "../provider": [...MODEL, "api", "engine/plugin"],
};
const pathOf = (folder) => join(import.meta.dirname, "src", folder) + sep;

/** Holds static and dynamic imports to `layers`, by the file that they lead to. */
const oneWay = {
  meta: { schema: false },
  create: (context) => ({
    "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration"({ source }) {
      const path = String(source?.value);
      const allowed = context.options[0];
      const target = join(dirname(context.filename), path) + sep;
      const refused = path.startsWith(".")
        ? !path.endsWith("/package.json") && !allowed.some((folder) => target.startsWith(pathOf(folder)))
        : /^cdkt[fn](\/|$)/.test(path) && !allowed.includes("constructs");
      if (refused) context.report({ node: source, message: "Not from here: see docs/architecture.md." });
    },
  }),
};

export default defineConfig(
  { ignores: ["**/dist/", "**/generated/", "**/cdktf.out/", "**/.evalform/", "**/terraform.d/", ".tools/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ["*.js"], languageOptions: { sourceType: "commonjs", globals: { process: "readonly" } } },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  {
    files: ["{src,provider,scripts,bench}/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  Object.entries(layers).map(([folder, allowed]) => ({
    files: [join("src", folder, "**")],
    rules: { "evalform/one-way": ["error", [folder, ...allowed]] },
  })),
  { plugins: { evalform: { rules: { "one-way": oneWay } } } },
  {
    files: ["src/cli/**"],
    rules: {
      "no-console": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[object.property.name=/^std(out|err)$/][property.name='write']",
          message: "Write through shared/output.ts, which keeps text from passing for a command to CI.",
        },
      ],
    },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/cli/**"],
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...["stdout", "stderr", "exit", "exitCode"].map((property) => ({
          object: "process",
          property,
          message: "Only src/cli prints or exits.",
        })),
      ],
    },
  },
);
