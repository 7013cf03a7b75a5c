// The engine's own plan for policy tools, less what is sensitive or may be: the engine's JSON holds it all in the clear.
import writeFileAtomic from "write-file-atomic";
import { joinMarks, type PlanJson } from "../../engine/plan-json";
import type { FolderPlan } from "./planning";
import { holdsCopy, readsSecret } from "./read/copies";
import { SENSITIVE } from "../shared/words";

type Tree = Record<string, unknown>;

const STACK = "{stack}";

/** What a later engine adds may hold secrets whose marks we cannot read. */
const KEPT = [
  ...["format_version", "terraform_version", "timestamp", "applyable", "complete", "errored", "checks"],
  ...["resource_changes", "resource_drift", "output_changes", "action_invocations", "relevant_attributes"],
  ...["planned_values", "prior_state"],
];

/** It holds another state's outputs and backend settings, without their marks. */
const REMOTE_STATE = /(^|\.)data\.terraform_remote_state\./;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

function mapTree(tree: Tree, change: (value: unknown, key: string) => unknown): unknown {
  if (Array.isArray(tree)) return tree.map((value, at) => change(value, String(at)));
  return Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, change(value, key)]));
}

function masked(value: unknown, marks: unknown): unknown {
  if (marks === true) return value == null ? value : SENSITIVE;
  return isTree(value) && isTree(marks) ? mapTree(value, (member, key) => masked(member, marks[key])) : value;
}

/** What our provider makes from a sensitive value has no marks. Beside a prompt's hash stand its variables' names. */
function withoutCopies(value: unknown, isCopy: (json: string) => boolean): unknown {
  if (!isTree(value)) return typeof value === "string" && isCopy(JSON.stringify(value)) ? SENSITIVE : value;
  const isSecret = typeof value.config_hash === "string" && isCopy(value.config_hash);
  return mapTree(value, (member, key) =>
    isSecret && key === "variables" ? SENSITIVE : withoutCopies(member, isCopy),
  );
}

/** A literal may feed a key or a module's sensitive variable, and the engine marks none. */
function withoutLiterals(value: unknown): unknown {
  if (!isTree(value)) return value;
  return mapTree(value, (member, key) => {
    if (key === "constant_value") return SENSITIVE;
    if (key === "source" && typeof member === "string") return member.replace(/\/\/[^/]*@/, "//");
    if (key !== "variables" || !isTree(member) || "references" in member || "constant_value" in member)
      return withoutLiterals(member);
    return mapTree(member, (it) =>
      isTree(it) && "default" in it ? { ...it, default: SENSITIVE } : withoutLiterals(it),
    );
  });
}

/** Calls `visit` with each resource's or output's entry, the name of what it is about, and its keys of values and of marks. */
function eachEntry(
  plan: Tree,
  visit: (entry: Tree, about: string, values: string[], marks: string[]) => void,
): void {
  const list = (value: unknown): Tree[] => (value ?? []) as Tree[];
  const change = (entry: unknown, about: unknown): void =>
    visit(entry as Tree, String(about), ["before", "after"], ["before_sensitive", "after_sensitive"]);
  const inModule = (module: Tree = {}): void => {
    for (const it of list(module.resources)) visit(it, String(it.address), ["values"], ["sensitive_values"]);
    list(module.child_modules).forEach((it) => inModule(it));
  };
  for (const it of [...list(plan.resource_changes), ...list(plan.resource_drift)])
    change(it.change, it.address);
  for (const [name, it] of Object.entries(plan.output_changes ?? {})) change(it, `output.${name}`);
  for (const it of list(plan.action_invocations))
    visit(it, String(it.address), ["config_values"], ["config_sensitive"]);
  for (const values of [plan.planned_values, (plan.prior_state as Tree | undefined)?.values].filter(isTree)) {
    inModule(values.root_module as Tree | undefined);
    for (const [name, it] of Object.entries(values.outputs ?? {}))
      visit(it as Tree, `output.${name}`, ["value"], ["sensitive"]);
  }
}

function policyJson(whole: PlanJson): string {
  const plan = structuredClone(
    Object.fromEntries(Object.entries(whole).filter(([key]) => KEPT.includes(key))),
  );
  // What is marked in one place is hidden in all: a value that has only now become sensitive is in the state unmarked.
  const marksOf = new Map<string, unknown>();
  eachEntry(plan, (entry, about, _, marks) =>
    marksOf.set(about, marks.map((it) => entry[it]).reduce(joinMarks, marksOf.get(about))),
  );
  const isCopy = holdsCopy(whole);
  const hidesOutputs = readsSecret(whole);
  eachEntry(plan, (entry, about, values) => {
    const hidden = REMOTE_STATE.test(about)
      ? { outputs: true, config: true }
      : hidesOutputs && about.startsWith("output.");
    const marks = joinMarks(marksOf.get(about), hidden);
    for (const key of values) entry[key] = withoutCopies(masked(entry[key], marks), isCopy);
    delete entry.generated_config;
  });
  // Any variable may be made sensitive where it is used, or be a key.
  plan.variables = mapTree(whole.variables ?? {}, () => ({ value: SENSITIVE }));
  plan.configuration = withoutLiterals(whole.configuration);
  return JSON.stringify(plan);
}

/** Needs a plan made with `whole`. */
export async function savePolicyJson(path: string, { plans }: FolderPlan): Promise<void> {
  if (plans.length > 1 && !path.includes(STACK))
    throw new Error(
      `Each stack has a plan of its own, so put ${STACK} in the name: --engine-json "plan-${STACK}.json".`,
    );
  const unplanned = plans.find(({ json }) => !json);
  if (unplanned) {
    throw new Error(
      `The engine has no plan for ${unplanned.report.name ?? "this folder"} until what it waits for is applied, so no policy can check it.`,
    );
  }
  for (const { report, json } of plans) {
    const file = path.replaceAll(STACK, report.name ?? "default");
    await writeFileAtomic(file, policyJson(json!), { mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
      throw new Error(`The engine's plan could not be saved as ${file} (${error.code}).`);
    });
  }
}
