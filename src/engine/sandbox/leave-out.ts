// Takes out of a module all that would reach beyond our own provider: the backend, other providers and
// their resources, remote state, provisioners, and modules that could not be downloaded.
import { LIVE_EVAL_TYPE } from "../../model/live-eval/declaration";
import { isOurSource } from "../plugin/address";
import { PROVIDER_NAME } from "../plugin/identity";
import { addressOf, attribute, literal, type Item } from "../hcl/syntax";
import { causeIn } from "./gaps";
import { isLocal, sourcePath, type Block, type Module } from "./module";

const RESOURCE_BLOCKS = ["resource", "data", "ephemeral", "action"];
const KEPT_SETTINGS = ["required_version", "required_providers", "experiments"];
const BUILT_IN_PROVIDER = "terraform.io/builtin/terraform";

function isOurs(type: string | undefined): boolean {
  return type?.startsWith(`${PROVIDER_NAME}_`) === true;
}

export function leaveOut(module: Module, block: Block): void {
  const name = addressOf(block).replace(/^variable\./, "var.");
  block.file.remove(block);
  module.leftOut.add(name);
  module.addGap(name.split("."), name);
}

function removeChildren({ file, children }: Block, unwanted: (name: string, child: Item) => boolean): void {
  children.filter((child) => unwanted(child.words[0]!, child)).forEach((child) => file.remove(child));
}

function isProvisioner(name: string): boolean {
  return name === "provisioner" || name === "connection";
}

/** Gives the names by which the module knows our provider. */
function keepOurProvider(module: Module): string[] {
  const ours = [PROVIDER_NAME];
  for (const block of module.blocks("terraform")) {
    removeChildren(block, (name) => !KEPT_SETTINGS.includes(name));
    for (const entry of block.children.flatMap((it) =>
      it.words[0] === "required_providers" ? it.children : [],
    )) {
      const text = block.file.textOf(entry).toLowerCase();
      if (text.split('"').some(isOurSource)) ours.push(entry.words[0]!);
      else if (!text.includes(BUILT_IN_PROVIDER) && entry.words[0] !== PROVIDER_NAME) {
        leaveOut(module, { ...entry, words: ["provider", entry.words[0]!], file: block.file });
      }
    }
  }
  for (const block of module.blocks("provider")) {
    if (!ours.includes(block.words[1]!)) block.file.remove(block);
    // The override beats them anyway, and they often come from a secret that is not at hand.
    else removeChildren(block, (name) => name === "api_key" || name === "server_url");
  }
  return ours;
}

function keepModules(module: Module, ours: string[]): void {
  for (const block of module.blocks("module")) {
    const called = module.calls.get(block.words[1]!);
    const source = attribute(block, "source");
    // The engine explains a path that leads nowhere better than we could.
    if (!called && source && !literal(block, "source")?.startsWith(".")) leaveOut(module, block);
    if (!called) continue;
    // To the engine in the mirror, every module is a local one.
    if (!isLocal(block)) removeChildren(block, (name) => name === "version");
    const passed = attribute(block, "providers")?.children ?? [];
    const foreign = (entry: Item): boolean => !ours.some((name) => block.file.textOf(entry).includes(name));
    passed.filter(foreign).forEach((entry) => block.file.remove(entry));
  }
}

/** Once those that it calls have their places. Through a link, the engine would leave the mirror. */
export function redirectCalls(module: Module): void {
  for (const block of module.blocks("module")) {
    const [called, source] = [module.calls.get(block.words[1]!), attribute(block, "source")];
    if (!called || !source) continue;
    const path = JSON.stringify(sourcePath(module.place, called.place));
    const comma = block.file.textOf(source).endsWith(",") ? "," : "";
    block.file.replace(source, block.file.isJson ? `"source":${path}${comma}` : `source = ${path}`);
  }
}

/** Nothing could stand in for a live eval's pins, which are picked by slug or place. The block itself is still checked. */
export function leaveOutUnread(module: Module): void {
  for (const block of module.blocks("data"))
    if (block.words[1] === LIVE_EVAL_TYPE) module.addGap(block.words, addressOf(block));
}

export function leaveOutOthers(module: Module): void {
  keepModules(module, keepOurProvider(module));
  for (const block of module.blocks(...RESOURCE_BLOCKS)) {
    if (isOurs(block.words[1])) removeChildren(block, isProvisioner);
    else leaveOut(module, block);
  }
  // A check may hold a data source of its own.
  for (const block of module.blocks("check")) block.file.remove(block);
  for (const block of module.blocks("moved", "removed")) {
    if (causeIn(block, module.gaps)) block.file.remove(block);
    else removeChildren(block, isProvisioner);
  }
  for (const block of module.blocks("import")) {
    const to = attribute(block, "to");
    const words = to && block.file.textOf(to).split(/[^\w-]/);
    if (words && !words.some(isOurs)) block.file.remove(block);
  }
}
