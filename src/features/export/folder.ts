// The folder that an export goes into: what it holds, and which files the export adds in each language.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ExistingCode } from "./existing";
import { hclFiles } from "./hcl";
import type { Folder } from "./inventory";
import type { Inventory } from "./model";
import { uniqueNames } from "./names";
import { typeScriptModule } from "./typescript";
import { cleanText } from "../../model/text";
import { APP_FILE, isConfigFile } from "../../engine/stack";
import { PROVIDER_SOURCE } from "../../engine/plugin/identity";
import { chooseBackend } from "../init/backend";
import { isThere } from "../init/files";
import { indented, installCommand } from "../init/steps";
import { packSelf, readManifest, VENDORED } from "../init/manifest";
import { appFiles, appPackages, ENTRY_POINTS, IGNORED, json, type Files } from "../init/project";
import { headOfHcl, headOfTypeScript } from "../init/sample";

export interface Project extends Folder {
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

/** Down the tree, since an app's stacks and a root's modules live in folders of their own. */
function sourcesIn(dir: string, isSource: (name: string) => boolean): [string, string][] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const path = join(dir, entry.name);
    if (entry.isDirectory())
      return /^(\.|node_modules$|cdktf\.out$)/.test(entry.name) ? [] : sourcesIn(path, isSource);
    const isFile = isSource(entry.name) && statSync(path, { throwIfNoEntry: false })?.isFile();
    return isFile ? [[path, cleanText(readFileSync(path, "utf8"))]] : [];
  });
}

export function inspectFolder(asked?: Folder["language"]): Project {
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
  const isSource = language === "hcl" ? isConfigFile : (name: string) => /\.[cm]?[jt]s$/.test(name);
  const sources = present ? sourcesIn(".", isSource) : [];
  // The ids that a new main.ts takes are not free either.
  const head: [string, string][] = present ? [] : [["main.ts", headOfTypeScript(LOCAL_STATE, "cdktf", "")]];
  return {
    language,
    code: new ExistingCode(Object.fromEntries([...sources, ...head])),
    hasFile: isThere,
    isNew: !present,
    declaresProvider: sources.some(([, text]) =>
      text.includes(language === "hcl" ? PROVIDER_SOURCE : "EvalformProvider"),
    ),
  };
}

function addHcl(inventory: Inventory, { isNew, declaresProvider }: Project): Additions {
  // OpenTofu would read x.tofu in place of x.tf.
  const freeName = uniqueNames((name) => isThere(`${name}.tf`) || isThere(`${name}.tofu`), "-");
  const code: Files = { ...(isNew && { main: headOfHcl(LOCAL_STATE) }), ...hclFiles(inventory) };
  const files = Object.fromEntries(
    Object.entries(code).map(([name, text]) => [`${freeName(name)}.tf`, text]),
  );
  const provider = `Add this to required_providers:${indented([`evalform = { source = "${PROVIDER_SOURCE}" }`])}`;
  return { files, install: [], edits: isNew || declaresProvider ? [] : [provider] };
}

async function addTypeScript(inventory: Inventory, { isNew, declaresProvider }: Project): Promise<Additions> {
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
export async function additionsFor(inventory: Inventory, project: Project): Promise<Additions> {
  const additions =
    project.language === "hcl" ? addHcl(inventory, project) : await addTypeScript(inventory, project);
  const files = { ...additions.files, ".gitignore": `${IGNORED.join("\n")}\n` };
  return {
    ...additions,
    files: Object.fromEntries(Object.entries(files).filter(([path]) => !isThere(path))),
  };
}
