// `evalform init`: starts a repository in this folder. It never changes a file that is there.
import { existsSync, readdirSync } from "node:fs";
import { APP_FILE, isConfigFile } from "../engine/stack";
import { workflowFiles } from "../features/init/workflows";
import { print } from "./shared/output";
import { chooseBackend, type BackendType } from "../features/init/backend";
import { isThere, writeNew } from "../features/init/files";
import { packSelf, readManifest, travels, VENDORED } from "../features/init/manifest";
import { appFiles, appPackages, IGNORED, json, type Files, type Framework } from "../features/init/project";
import { sampleHcl, sampleTypeScript } from "../features/init/sample";
import { indented, installCommand, RUN, stepsAfter } from "../features/init/steps";

export interface InitOptions {
  language: "typescript" | "hcl";
  framework: Framework;
  backend: BackendType;
  backendConfig?: string[];
}

/** The sample and what runs it. Half of it beside someone else's files would not work, so a clash is an error. */
function codeFor({ language, framework, ...options }: InitOptions, esModules: boolean): Files {
  const backend = chooseBackend(options.backend, options.backendConfig ?? []);
  const sample = language === "hcl" ? sampleHcl(backend) : sampleTypeScript(backend, framework);
  const clash = Object.keys(sample).find(isThere);
  if (clash)
    throw new Error(`${clash} exists already, so nothing was written. Move it, or use another folder.`);
  return language === "hcl" ? sample : { ...appFiles(esModules), ...sample };
}

function nextSteps(install: string[], localState: boolean): string {
  return stepsAfter(install, [
    `Try it on the local workspace, with no account:${indented([`${RUN} apply --local`])}`,
    `Set MISTRAL_API_KEY, and see what would change in your workspace:${indented([`${RUN} plan`])}`,
    localState && "Replace the local backend in the code: CI refuses to apply with its state in a file.",
    "Commit everything, and add the repository secret MISTRAL_API_KEY and those of the state backend.",
  ]);
}

export async function init(options: InitOptions): Promise<void> {
  const manifest = readManifest();
  const esModules = manifest?.esModules ?? false;
  const hasCode = existsSync(APP_FILE) || readdirSync(".").some(isConfigFile);
  const vendor = !travels(manifest?.packages.evalform);
  const isApp = hasCode ? existsSync(APP_FILE) && !manifest : options.language === "typescript";
  const packages = {
    ...(isApp && appPackages(options.framework, esModules)),
    ...(vendor && { evalform: `file:${VENDORED}` }),
  };
  const files: Record<string, string | Buffer> = {
    ...(!hasCode && codeFor(options, esModules)),
    "package.json": json({ private: true, devDependencies: packages }),
    ".gitignore": `${IGNORED.join("\n")}\n`,
    ...workflowFiles(),
    ...(vendor && { [VENDORED]: await packSelf() }),
  };

  if (hasCode) print("This folder has code already, so it gets no sample and no backend.");
  for (const [path, content] of Object.entries(files)) {
    if (isThere(path)) {
      print(`kept   ${path}`);
      continue;
    }
    writeNew(path, content);
    print(`wrote  ${path}`);
  }
  const localState = !hasCode && options.backend === "local";
  print(`\nNext:\n${nextSteps(installCommand(manifest, packages), localState)}`);
}
