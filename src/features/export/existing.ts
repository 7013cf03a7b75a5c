// What the folder manages already, and what of that its code shows as text.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ConfigFile } from "../../engine/hcl/config-file";
import { loadGrammar } from "../../engine/hcl/native";
import { addressOf, attribute, literal } from "../../engine/hcl/syntax";
import { isConfigFile } from "../../engine/plugin/files";
import { cleanText, normalText } from "../../model/text";
import { KINDS, type Identity, type Language } from "./model";

/** A resource of the code or of the state, or an import, with as much as is known of it. */
export interface Claim extends Partial<Identity> {
  /** Its file or its address. */
  place: string;
  address?: string;
  /** For a scorer of this project, the code that attaches it. Null if no code beside the export's can. */
  reach?: string | null;
  /** Whether its name is, or may be, sensitive; and whether any of its values is. */
  isSensitive?: boolean;
  hasSecrets?: boolean;
}

export interface ExistingCode {
  claims: Claim[];
  /** The names that new code cannot take. */
  labels: Set<string>;
  /** Whether every resource of ours has its name written out. */
  isLiteral: boolean;
  hasProviderConstruct: boolean;
}

const STRING = String.raw`("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')`;
const OPENING = new RegExp(String.raw`^new\s+(Scorer|LiveEval)\((?:stack, ${STRING})?`);
const NAME = new RegExp(String.raw`\bname\s*:\s*${STRING}\s*[,}]`);
const IMPORT = new RegExp(String.raw`\.importFrom\(\s*${STRING}`, "g");

const unquoted = (text: string): string => normalText(text.slice(1, -1).replace(/\\(["'\\])/g, "$1"));

/** Down the tree, since stacks, modules and other roots live in folders of their own. */
function filesIn(dir: string, isSource: (name: string) => boolean): string[] {
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.isDirectory())
      return /^(\.|node_modules$|cdktf\.out$)/.test(entry.name) ? [] : filesIn(path, isSource);
    return isSource(entry.name) && statSync(path, { throwIfNoEntry: false })?.isFile() ? path : [];
  });
}

function addHcl(code: ExistingCode, place: string): void {
  const file = new ConfigFile(".", place);
  const isRoot = dirname(place) === ".";
  if (isRoot && !file.isWellFormed) code.isLiteral = false;
  for (const block of file.items) {
    const [type, resourceType = "", label] = block.words;
    const to = attribute(block, "to")?.value?.();
    if (label && isRoot) code.labels.add(label);
    if (type === "module") code.isLiteral = false;
    if (type === "import")
      code.claims.push({
        id: literal(block, "id"),
        place,
        address: isRoot ? to && file.textOf(to) : undefined,
      });
    if (type !== "resource" || !KINDS.has(resourceType)) continue;
    const name = literal(block, "name");
    const address = addressOf(block);
    const isSingle = !attribute(block, "count") && !attribute(block, "for_each");
    const root = isRoot && isSingle && { address, reach: `${address}.ref` };
    if (name) code.claims.push({ kind: KINDS.get(resourceType), name: normalText(name), place, ...root });
    if (isRoot && !(name && isSingle)) code.isLiteral = false;
  }
}

/** This sees an earlier export too, which the app may not run yet. */
function addTypeScript(code: ExistingCode, place: string, source: string): void {
  const text = source.replace(/^[ \t]*\/\/.*/gm, "");
  code.hasProviderConstruct ||= text.includes("EvalformProvider");
  for (const [, label] of text.matchAll(/["'](\w+)["']/g)) code.labels.add(label!);
  for (const [, id] of text.matchAll(IMPORT)) code.claims.push({ id: unquoted(id!), place });
  for (const part of text.split(/(?=\bnew\s+(?:Scorer|LiveEval)\()/)) {
    const [[, type, id] = [], name] = [OPENING.exec(part) ?? undefined, NAME.exec(part)?.[1]];
    const kind = type === "Scorer" ? "Scorer" : "Live eval";
    const reach = id ? `stack.node.findChild(${id})` : null;
    if (type && name) code.claims.push({ kind, name: unquoted(name), place, reach });
    else if (type) code.isLiteral = false;
  }
}

/** `head` is a main.ts that is yet to be written, in a folder with no code. */
export async function readCode(language: Language, head?: string): Promise<ExistingCode> {
  const code: ExistingCode = { claims: [], labels: new Set(), isLiteral: true, hasProviderConstruct: false };
  if (head) addTypeScript(code, "main.ts", head);
  const isSource = language === "hcl" ? isConfigFile : (name: string) => /\.[cm]?[jt]s$/.test(name);
  for (const path of head ? [] : filesIn(".", isSource)) {
    if (language === "hcl") await loadGrammar().then(() => addHcl(code, path));
    else addTypeScript(code, path, cleanText(readFileSync(path, "utf8")));
  }
  return code;
}

/** The claim on this very object, or else one on its name. */
export function claimOn({ claims }: ExistingCode, { kind, name, id }: Identity): Claim | undefined {
  return claims.find((it) => it.id === id) ?? claims.find((it) => it.kind === kind && it.name === name);
}

/** The resource of this project that manages a scorer, which a namesake's does not. */
export function managerOf({ claims }: ExistingCode, slug: string, name: string): Claim | undefined {
  const scorers = claims.filter(({ kind, reach }) => kind === "Scorer" && reach !== undefined);
  const namesake = scorers.find((it) => it.name === name);
  return scorers.find(({ id }) => id === slug) ?? ((namesake?.id ?? name) === name ? namesake : undefined);
}
