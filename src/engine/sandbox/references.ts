// What becomes of the code that refers to something which is left out.
import type { Item } from "./item";
import { addressOf, leaveOut } from "./leave-out";
import { attribute, type Block, type Module } from "./module";

/** Takes the place of each such reference. It is short, so that the columns after it mostly hold. */
export const STAND_IN = "_";

const MODULE_SETTINGS = ["source", "version", "providers", "depends_on", "count", "for_each"];
const GUARDS = ["validation", "precondition"];

/** Conditions and triggers on a left-out value are dropped: they decide nothing about what is deployed. */
export function dropGuards(module: Module): void {
  for (const { file, children } of module.blocks("resource", "data", "variable", "output")) {
    const guards = children.flatMap((it) =>
      it.words[0] === "lifecycle" ? it.children : GUARDS.includes(it.words[0]!) ? [it] : [],
    );
    guards.filter((guard) => module.missing(file, guard)).forEach((guard) => file.remove(guard));
  }
}

/** Points the references that remain at the stand-in. Says whether there were any. */
export function redirectReferences(module: Module): boolean {
  if (module.leftOut.size === 0) return false;
  let any = false;
  for (const { file, children } of module.blocks()) {
    const kept = children.filter((child) => !file.isRemoved(child));
    for (const reference of kept.flatMap((child) => file.referencesIn(child))) {
      const name = module.leftOutName(reference);
      if (!name || name.endsWith("*")) continue;
      const { start, parts } = reference;
      if (parts[0] === "provider") file.replace(reference, `try(local.${STAND_IN},`);
      else file.replace({ start, end: start + name.length }, `local.${STAND_IN}`);
      any = true;
    }
  }
  return any;
}

/** The first value that a block needs and cannot have. It can do without an order. */
function firstMissing(module: Module, { file, children }: Block): { at: Item; cause: string } | undefined {
  for (const at of children.filter(({ words }) => !["depends_on", "lifecycle"].includes(words[0]!))) {
    const cause = module.missing(file, at);
    if (cause) return { at, cause };
  }
  return undefined;
}

function spreadThroughCall(module: Module, block: Block, called: Module): void {
  const { file, words, children } = block;
  for (const child of children) {
    const name = child.words[0]!;
    const cause = module.missing(file, child);
    if (cause && (name === "count" || name === "for_each")) leaveOut(module, block);
    if (MODULE_SETTINGS.includes(name)) continue;
    const variable = cause && called.blocks("variable").find((it) => it.words[1] === name);
    if (variable) leaveOut(called, variable, cause);
    if (called.leftOut.has(`var.${name}`)) file.remove(child);
  }
  for (const [name, cause] of called.leftOut) {
    if (!name.startsWith("output.")) continue;
    for (const output of [name.slice("output.".length), "*"])
      module.leftOut.set(`module.${words[1]}.${output}`, cause);
  }
}

function spreadWithin(module: Module): void {
  dropGuards(module);
  for (const { file, children } of module.blocks("locals")) {
    for (const local of children) {
      const cause = module.missing(file, local);
      if (cause) leaveOut(module, { ...local, words: ["local", local.words[0]!], file }, cause);
    }
  }
  for (const block of module.blocks("output")) {
    const value = attribute(block, "value");
    const cause = value && module.missing(block.file, value);
    if (cause) leaveOut(module, block, cause);
  }
  for (const block of module.blocks("module")) {
    const called = module.calls.get(block.words[1]!);
    if (called) spreadThroughCall(module, block, called);
  }
}

/**
 * An apply knows no unknown values, so whatever is made from a left-out value is left out too.
 * Throws when that reaches one of our own resources.
 */
export function spreadLeftOut(modules: Module[]): void {
  const count = (): number => modules.reduce((sum, { leftOut }) => sum + leftOut.size, 0);
  for (let before = 0; before < count();) {
    before = count();
    modules.forEach(spreadWithin);
  }
  for (const module of modules) {
    for (const block of module.blocks("resource", "data", "import", "provider")) {
      const missing = firstMissing(module, block);
      if (!missing) continue;
      const need = `${block.file.placeOf(missing.at)}: ${addressOf(block)} needs ${missing.cause}`;
      throw new Error(
        missing.cause.startsWith("var.")
          ? `${need}, which has no value. Give it one with --var.`
          : `${need}, and --local runs no other provider and downloads no module. Pass the value in through a variable.`,
      );
    }
  }
}
