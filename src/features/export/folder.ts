// The folder that an export goes into: what it holds, and which files the export adds in each language.
import { existsSync, readdirSync, statSync } from "node:fs";
import { readCode, type ExistingCode } from "./existing";
import { hclFiles } from "./hcl";
import type { Inventory, Language } from "./model";
import { uniqueNames } from "./names";
import { typeScriptModule } from "./typescript";
import { isConfigFile } from "../../engine/plugin/files";
import { APP_FILE } from "../../engine/stack";
import { PROVIDER_SOURCE } from "../../engine/plugin/identity";
import { sourcesIn } from "../../engine/plugin/sources";
import { chooseBackend } from "../init/backend";
import type { Targets } from "../init/environments";
import { isThere } from "../init/files";
import { indented, installCommand } from "../init/steps";
import { packSelf, readManifest, VENDORED } from "../init/manifest";
import { appFiles, appPackages, ENTRY_POINTS, IGNORED, json, type Files } from "../init/project";
import { headOfHcl, headOfTypeScript } from "../init/sample";

export interface ExportFolder {
  language: Language;
  code: ExistingCode;
  /** Whether the folder has no code yet. */
  isNew: boolean;
  declaresProvider: boolean;
}

export interface Additions {
  files: Record<string, string | Buffer>;
  install: string[];
  /** What the user must add to their own files, which an export never changes. */
  edits: string[];
}

const LOCAL_STATE = chooseBackend("local", []);

export async function inspectFolder(asked?: Language): Promise<ExportFolder> {
  const present = existsSync(APP_FILE)
    ? "typescript"
    : readdirSync(".").some(isConfigFile)
      ? "hcl"
      : undefined;
  const language = asked ?? present ?? "typescript";
  if (present && present !== language) {
    const has = present === "hcl" ? ".tf files" : APP_FILE;
    throw new Error(
      `This folder has ${has}, and one project cannot mix both languages. Give --language ${present}, or use another folder.`,
    );
  }
  if (!present && language === "typescript" && isThere("main.ts")) {
    throw new Error(`main.ts exists already, but ${APP_FILE} does not. Move it, or use another folder.`);
  }
  if (isThere("prompts") && !statSync("prompts", { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error("The prompts go into a folder named prompts, but a file has that name.");
  }
  // The ids that a new main.ts takes are not free either.
  const code = await readCode(language, present ? undefined : headOfTypeScript(LOCAL_STATE, "cdktf", ""));
  const declaresProvider = language === "hcl" ? sourcesIn(".").length > 0 : code.hasProviderConstruct;
  return { language, code, isNew: !present, declaresProvider };
}

function addHcl(
  inventory: Inventory,
  { isNew, declaresProvider }: ExportFolder,
  targets: Targets,
): Additions {
  // OpenTofu would read x.tofu in place of x.tf.
  const freeName = uniqueNames((name) => isThere(`${name}.tf`) || isThere(`${name}.tofu`), "-");
  const code: Files = { ...(isNew && { main: headOfHcl(LOCAL_STATE, targets) }), ...hclFiles(inventory) };
  const files = Object.fromEntries(
    Object.entries(code).map(([name, text]) => [`${freeName(name)}.tf`, text]),
  );
  const provider = `Add this to required_providers:${indented([`evalform = { source = "${PROVIDER_SOURCE}" }`])}`;
  return { files, install: [], edits: isNew || declaresProvider ? [] : [provider] };
}

async function addTypeScript(
  inventory: Inventory,
  { isNew, declaresProvider }: ExportFolder,
  targets: Targets,
): Promise<Additions> {
  const manifest = readManifest();
  const esModules = manifest?.esModules ?? false;
  const framework = manifest?.packages.cdktn ? "cdktn" : "cdktf";
  const entryPoint = ENTRY_POINTS[framework];
  const name = uniqueNames((free) => isThere(`${free}.ts`) || isThere(`${free}.js`), "-")("exported");
  const functionName = name.replace(/exported-?/, "addExported");
  const files = { [`${name}.ts`]: typeScriptModule(inventory, { functionName, framework, entryPoint }) };
  const importLine = `import { ${functionName} } from "./${name}${esModules ? ".js" : ""}";`;
  const callLine = `${functionName}(stack);`;
  if (!isNew) {
    const stack = declaresProvider ? "your stack" : "a stack that has an EvalformProvider";
    return {
      files,
      install: [],
      edits: [`Add the export to ${stack}, before app.synth():${indented([importLine, callLine])}`],
    };
  }

  const head = headOfTypeScript(
    LOCAL_STATE,
    framework,
    `import { EvalformProvider } from "${entryPoint}";\n${importLine}`,
    targets,
  );
  const vendor = !manifest?.packages.evalform;
  const packages = { ...appPackages(framework, esModules), ...(vendor && { evalform: `file:${VENDORED}` }) };
  const project = {
    "main.ts": `${head}\n${callLine}\n\napp.synth();\n`,
    ...appFiles(esModules),
    "package.json": json({ private: true, devDependencies: packages }),
    ...(vendor && { [VENDORED]: await packSelf() }),
  };
  return { files: { ...project, ...files }, install: installCommand(manifest, packages), edits: [] };
}

/** The code and, in a new folder, what runs it. None of these files exists. */
export async function additionsFor(
  inventory: Inventory,
  project: ExportFolder,
  targets: Targets,
): Promise<Additions> {
  const additions =
    project.language === "hcl"
      ? addHcl(inventory, project, targets)
      : await addTypeScript(inventory, project, targets);
  const files = { ...additions.files, ".gitignore": `${IGNORED.join("\n")}\n` };
  return {
    ...additions,
    files: Object.fromEntries(Object.entries(files).filter(([path]) => !isThere(path))),
  };
}
