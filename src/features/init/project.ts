// The files around the code, which any new project needs.
import { devDependencies, peerDependencies } from "../../../package.json";
import { APP_FILE } from "../../engine/stack";

/** Each file's text, by its path in the project. */
export type Files = Record<string, string>;

export type Framework = "cdktf" | "cdktn";

export const ENTRY_POINTS: Record<Framework, string> = { cdktf: "evalform", cdktn: "evalform/cdktn" };

export const IGNORED = [
  "node_modules/",
  ".evalform/",
  "cdktf.out/",
  ".terraform/",
  "terraform.d/",
  "*.tfstate",
  "*.tfstate.*",
  "*.tfvars",
  ".env",
];

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** sucrase adds the least to the time of every plan, but cannot run a project of ES modules. */
function runnerFor(esModules: boolean): { name: "tsx" | "sucrase"; command: string } {
  return esModules
    ? { name: "tsx", command: "node --import tsx main.ts" }
    : { name: "sucrase", command: "node --require sucrase/register/ts main.ts" };
}

/** What makes main.ts an app. `esModules` is whether package.json has `"type": "module"`. */
export function appFiles(esModules: boolean): Files {
  return {
    [APP_FILE]: json({
      language: "typescript",
      app: runnerFor(esModules).command,
      // cdktf-cli would otherwise add both to the file, and ask about the second.
      projectId: crypto.randomUUID(),
      sendCrashReports: "false",
    }),
    "tsconfig.json": json({
      compilerOptions: {
        target: "ES2022",
        module: "NodeNext",
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        types: ["node"],
      },
    }),
  };
}

/** The packages beside evalform that an app needs, with the ranges that we test. */
export function appPackages(framework: Framework, esModules: boolean): Record<string, string> {
  const runner = runnerFor(esModules).name;
  return {
    "@types/node": devDependencies["@types/node"],
    [framework]: peerDependencies[framework],
    // The newest that cdktn takes.
    constructs: "~10.7.2",
    [runner]: devDependencies[runner],
    typescript: devDependencies.typescript,
  };
}
