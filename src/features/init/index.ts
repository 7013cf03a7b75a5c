// Starts a project in this folder. It never changes a file that is there.
import { existsSync, readdirSync } from "node:fs";
import { isConfigFile } from "../../engine/plugin/files";
import { APP_FILE } from "../../engine/stack";
import type { Caller } from "../shared/caller";
import { chooseBackend, type BackendType } from "./backend";
import { findTargets, parseEnvironments, type Environment } from "./environments";
import { isThere, writeNew } from "./files";
import { isOtherRelease, packSelf, readManifest, travels, VENDORED } from "./manifest";
import { findPlace, type Place } from "./place";
import { appFiles, appPackages, IGNORED, json, type Files, type Framework } from "./project";
import { sampleHcl, sampleTypeScript } from "./sample";
import { installCommand } from "./steps";
import { workflowFiles } from "./workflows";

export interface InitOptions {
  language: "typescript" | "hcl";
  framework: Framework;
  backend: BackendType;
  backendConfig?: string[];
  environments?: string;
}

export interface InitResult {
  /** Paths are from this folder. A file that is not written was there already. */
  files: { path: string; written: boolean }[];
  /** Such a folder gets no sample and no backend. */
  hadCode: boolean;
  keptWorkflows: boolean;
  place: Place;
  environments: Environment[];
  /** The commands that install what is missing. */
  install: string[];
  localState: boolean;
}

/** The sample and what runs it. Half of it beside someone else's files would not work, so a clash is an error. */
async function newCode(
  { language, framework, ...options }: InitOptions,
  project: { place: Place; environments: Environment[]; esModules: boolean },
  caller: Caller,
): Promise<{ code: Files; environments: Environment[] }> {
  const backend = chooseBackend(options.backend, options.backendConfig ?? [], project.place.slug);
  const targets = await findTargets(project.environments, caller);
  const sample =
    language === "hcl" ? sampleHcl(backend, targets) : sampleTypeScript(backend, framework, targets);
  const clash = Object.keys(sample).find(isThere);
  if (clash)
    throw new Error(`${clash} exists already, so nothing was written. Move it, or use another folder.`);
  const code = language === "hcl" ? sample : { ...appFiles(project.esModules), ...sample };
  return { code, environments: targets.environments };
}

export async function initProject(options: InitOptions, caller: Caller): Promise<InitResult> {
  const named = parseEnvironments(options.environments);
  const place = await findPlace();
  const manifest = readManifest();
  const esModules = manifest?.esModules ?? false;
  const hadCode = existsSync(APP_FILE) || readdirSync(".").some(isConfigFile);
  const source = manifest?.packages.evalform;
  const vendor = !travels(source) || isOtherRelease(source);
  const isApp = hadCode ? existsSync(APP_FILE) && !manifest : options.language === "typescript";
  const packages = {
    ...(isApp && appPackages(options.framework, esModules)),
    ...(vendor && { evalform: `file:${VENDORED}` }),
  };
  const { code, environments } = hadCode
    ? { code: {}, environments: named }
    : await newCode(options, { place, environments: named, esModules }, caller);
  const workflows = workflowFiles(
    place,
    environments.map(({ name }) => name),
  );
  const contents: Record<string, string | Buffer> = {
    ...code,
    "package.json": json({ private: true, devDependencies: packages }),
    ".gitignore": `${IGNORED.join("\n")}\n`,
    ...workflows,
    ...(vendor && { [VENDORED]: await packSelf() }),
  };

  const files = Object.keys(contents).map((path) => ({ path, written: !isThere(path) }));
  for (const { path, written } of files) if (written) writeNew(path, contents[path]!);
  return {
    files,
    hadCode,
    keptWorkflows: files.some(({ path, written }) => path in workflows && !written),
    place,
    environments,
    install: installCommand(manifest, packages),
    localState: !hadCode && options.backend === "local",
  };
}
