// What becomes of the code that refers to something which is left out.
import { isDeepStrictEqual } from "node:util";
import { addressOf, attribute, valuesIn, type Item } from "../hcl/syntax";
import { ANY, causeIn, gapOf, member, nested, union, type Gap } from "./gaps";
import { leaveOut } from "./leave-out";
import type { Block, Module } from "./module";

/** Takes the place of each such reference. It is short, so that the columns after it mostly hold. */
export const STAND_IN = "_";

const MODULE_SETTINGS = ["source", "version", "providers", "depends_on", "count", "for_each"];
const GUARDS = ["validation", "precondition"];

function gapIn(item: Item | undefined, scope: Gap): Gap {
  return scope && item?.value && gapOf(item.value(), scope);
}

function scopeOf({ gaps }: Module, block: Block): Gap {
  const each = nested(["each", "value"], member(gapIn(attribute(block, "for_each"), gaps)));
  return each ? union([gaps, each]) : gaps;
}

/** Conditions and triggers on a left-out value are dropped: they decide nothing about what is deployed. */
export function dropGuards(module: Module): void {
  for (const block of module.blocks("resource", "data", "variable", "output")) {
    const guards = block.children.flatMap((it) =>
      it.words[0] === "lifecycle" ? it.children : GUARDS.includes(it.words[0]!) ? [it] : [],
    );
    guards.filter((it) => causeIn(it, scopeOf(module, block))).forEach((it) => block.file.remove(it));
    const nullable = attribute(block, "nullable");
    if (nullable && member(member(module.gaps, "var"), block.words[1])) block.file.remove(nullable);
  }
}

/**
 * Puts the stand-in where a value is missing, and says whether any was. The engine computes with an unknown stand-in,
 * so the references alone are replaced. With one that `isNull` it cannot.
 */
export function redirectReferences(module: Module, isNull: boolean): boolean {
  let any = false;
  for (const block of module.gaps ? module.blocks() : []) {
    const [{ file, children }, scope] = [block, scopeOf(module, block)];
    const kept = (item: Item): Item[] =>
      file.isRemoved(item) ? [] : item.children.length > 0 ? item.children.flatMap(kept) : [item];
    for (const value of children.flatMap(kept).flatMap(valuesIn)) {
      gapOf(value, scope, (part, isSource) => {
        if (isNull || isSource) file.substitute(part, `local.${STAND_IN}`);
        any = true;
      });
    }
  }
  return any;
}

function spreadThroughCall(module: Module, block: Block, called: Module): void {
  const repeat = attribute(block, "for_each") ?? attribute(block, "count");
  if (typeof gapIn(repeat, module.gaps) === "string") return leaveOut(module, block);
  const scope = scopeOf(module, block);
  for (const child of block.children.filter(({ words }) => !MODULE_SETTINGS.includes(words[0]!)))
    called.addGap(["var", child.words[0]!], gapIn(child, scope));
  module.addGap(["module", block.words[1]!, ...(repeat ? [ANY] : [])], member(called.gaps, "output"));
}

function spreadWithin(module: Module): void {
  for (const local of module.blocks("locals").flatMap(({ children }) => children))
    module.addGap(["local", local.words[0]!], gapIn(local, module.gaps));
  for (const block of module.blocks("output"))
    module.addGap(["output", block.words[1]!], gapIn(attribute(block, "value"), module.gaps));
  for (const block of module.blocks("module")) {
    const called = module.calls.get(block.words[1]!);
    if (called) spreadThroughCall(module, block, called);
  }
}

/** A block can do without an order, and without those parts of its `for_each` that it does not read. */
function refuseMissing(module: Module, block: Block): void {
  const scope = scopeOf(module, block);
  for (const child of block.children) {
    const name = child.words[0]!;
    if (name === "depends_on" || name === "lifecycle" || block.file.isRemoved(child)) continue;
    const cause = name === "for_each" ? gapIn(child, scope) : causeIn(child, scope);
    if (typeof cause !== "string") continue;
    const need = `${block.file.placeOf(child)}: ${addressOf(block)} needs ${cause}`;
    throw new Error(
      cause.startsWith("var.")
        ? `${need}, which has no value. Give it one with --var.`
        : cause.startsWith("module.")
          ? `${need}, which --local has to leave out: it could not be downloaded, or its count is not known.`
          : `${need}, and --local runs no other provider. Pass the value in through a variable.`,
    );
  }
}

/**
 * An apply knows no unknown values, so whatever is made from a left-out value is left out too.
 * Throws when that reaches one of our own resources.
 */
export function spreadLeftOut(modules: Module[]): void {
  const all = (): Gap[] => modules.map(({ gaps }) => gaps);
  for (let before: Gap[] = []; !isDeepStrictEqual(before, all());) {
    before = all();
    modules.forEach(spreadWithin);
  }
  for (const module of modules)
    for (const block of module.blocks("resource", "data", "import", "provider")) refuseMissing(module, block);
  // Another stack must not take a stand-in for the value.
  const root = modules[0]!;
  for (const block of root.blocks("output"))
    if (member(member(root.gaps, "output"), block.words[1])) block.file.remove(block);
}
