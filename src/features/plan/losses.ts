// What takes a view of the whole run: live evals that would be deleted by mistake, or left running unmanaged.
import { relative } from "node:path";
import { diagnostic, type Diagnostic } from "../../engine/diagnostic";
import { kindOf, storedResources, type PlanJson } from "../../engine/plan-json";
import type { RemovedStack } from "../../engine/removed-stacks";
import { synthesizedIn } from "../../engine/synthesized";
import { forgetBlocks } from "../../model/forget";
import { LIVE_EVAL_TYPE, type LiveEvalState } from "../../model/live-eval/declaration";
import { quoted } from "../../model/text";
import { plural, SENSITIVE } from "../shared/words";
import type { StackPlan, Target } from "./plan-stack";
import type { Session } from "./session";
import { STACK_REMOVED } from "./summary";

type Held = Pick<LiveEvalState, "id" | "name" | "workspace_id"> & { address: string };

/** An address that holds a live eval after the run, or is about to import one. */
interface Keeper {
  stack: string | null;
  address: string;
  keeps(liveEval: Partial<Held>): boolean;
}

/** Our resources that the plan knows of, with what it does to each. `--target` leaves some without an entry. */
function fates(json: PlanJson): { address: string; type: string; actions: string[]; before: Held | null }[] {
  const changes = json.resource_changes ?? [];
  const planned = new Set(changes.map(({ address }) => address));
  return [
    ...changes.map((it) => ({ ...it, actions: it.change.actions, before: it.change.before as Held | null })),
    ...storedResources(json)
      .filter(({ address }) => !planned.has(address))
      .map((it) => ({ ...it, actions: ["no-op"], before: it.values as Held })),
  ].filter(({ mode, type }) => mode === "managed" && kindOf(type) !== "other");
}

const isGone = ({ actions }: { actions: string[] }): boolean =>
  actions.some((it) => it === "delete" || it === "forget");

function deletedBy({ json }: StackPlan): Held[] {
  return fates(json ?? {})
    .filter(({ type, actions }) => type === LIVE_EVAL_TYPE && actions.includes("delete"))
    .map(({ address, before }) => ({ ...before!, address }));
}

/** The `for_each` blocks that an address lies in, outermost first. */
function loopsAround(address: string): { block: string; instance: string }[] {
  return [...address.matchAll(/\["(?:[^"\\]|\\.)*"\]/g)].map(({ 0: key, index }) => {
    const block = address.slice(0, index);
    return { block, instance: block + key };
  });
}

/** The stack, or its `for_each` blocks, whose live evals would all be deleted, as when code went missing. */
export function emptiedBy(plan: StackPlan): string[] {
  const deleted = deletedBy(plan).length;
  if (deleted === 0) return [];
  const staying = fates(plan.json!).filter((it) => !isGone(it) || it.actions.includes("create"));
  // One live eval that goes while the scorers stay is an everyday edit.
  if (deleted === 1 ? staying.length === 0 : !staying.some(({ type }) => type === LIVE_EVAL_TYPE))
    return [plan.report.name === null ? "the state" : `the stack ${plan.report.name}`];
  const filled = new Set(staying.flatMap(({ address }) => loopsAround(address).flatMap(Object.values)));
  const emptied = new Set<string>();
  for (const { type, address, change, action_reason } of plan.json!.resource_changes!) {
    if (type !== LIVE_EVAL_TYPE || !change.actions.includes("delete")) continue;
    const loops = loopsAround(address);
    // The block that lost this key. One that was taken out of the code has another reason.
    const loop =
      action_reason === "delete_because_each_key"
        ? loops.at(-1)
        : action_reason === "delete_because_no_module" && loops.find((it) => !filled.has(it.instance));
    if (loop && !filled.has(loop.block)) emptied.add(loop.block);
  }
  return [...emptied];
}

/** A stack that was not planned, or not to the end, tells by its state and its import blocks. */
async function keepersIn({ stack, workdir }: Target, plan?: StackPlan): Promise<Keeper[]> {
  const known = plan?.json && fates(plan.json);
  const held = known
    ? known.flatMap((it) => (it.before && !isGone(it) ? { ...it.before, address: it.address } : []))
    : await workdir.objects();
  const taken = new Set((known || held || []).map(({ address }) => address));
  const workspaces = plan?.report.workspaces.map(({ id }) => id) ?? [];
  const isNamed = (text: string, { name, workspace_id }: Partial<Held>): boolean =>
    held !== null && text === name && (workspaces.length === 0 || workspaces.includes(workspace_id!));
  const imports = [synthesizedIn(stack.dir).import ?? []]
    .flat()
    .filter(({ to = "" }) => to.startsWith(`${LIVE_EVAL_TYPE}.`) && !taken.has(to));
  return [
    ...(held ?? []).map(({ address, id }) => ({ address, keeps: (it: Partial<Held>) => it.id === id })),
    ...imports.map(({ to, id = "" }) => ({
      address: to!,
      keeps: (it: Partial<Held>) => it.id === id || isNamed(id, it),
    })),
  ].map((it) => ({ ...it, stack: stack.name }));
}

/** Where a stack's state also holds what another keeps, it names `only` the rest. */
function destroyCommand(stack: string, only: { address: string }[] = []): string {
  const targets = only.map(({ address }) => `--target '${address.replaceAll("'", "'\\''")}'`);
  return ["evalform destroy", stack, ...targets].join(" ");
}

/** `others` are the live evals that a destroy may delete. */
function deletedAndKept(stack: string | null, { address }: Held, keeper: Keeper, others: Held[]): Diagnostic {
  const where = keeper.stack === stack ? "" : ` of the stack ${keeper.stack}`;
  const way =
    stack === null ? `:\n\n${forgetBlocks(address)}` : `: LiveEval.forget(stack, ${quoted(address)})`;
  const message = `This would delete for good the live eval that ${keeper.address}${where} keeps.`;
  const detail =
    stack !== null && others.length > 0
      ? `To delete the others alone: ${destroyCommand(stack, others)}`
      : `To hand it over, have the old address forget it${way}`;
  return { ...diagnostic("error", "deleted-and-kept", message, detail), address };
}

function leftBehind({ name, file, objects }: RemovedStack, keepers: Keeper[]): Diagnostic[] {
  const liveEvals = objects?.filter(({ type }) => type === LIVE_EVAL_TYPE);
  const running = liveEvals?.filter((it) => !keepers.some(({ keeps }) => keeps(it)));
  if (running?.length === 0) return [];
  const what = running
    ? `still holds ${plural(running.length, "live eval")}`
    : "cannot be read and may hold live evals";
  const detail = [
    ...(running ?? []).map((it) => `  ${it.sensitive("name") ? SENSITIVE : it.name} (${it.address})`),
    "Unless paused, they still score traffic and are billed.",
    running
      ? `To delete them: ${destroyCommand(name, running.length < liveEvals!.length ? running : [])}`
      : "To delete them, put the stack back and destroy it.",
    "To keep them, put the stack back. If it has a new name, rename the file to match.",
  ];
  const message = `The app has no stack ${name} any more, but ${relative(".", file)} ${what}.`;
  return [diagnostic("warning", STACK_REMOVED, message, detail.join("\n"))];
}

/** Adds its findings to the reports. It costs nothing unless a live eval is deleted or a stack is gone. */
export async function checkLosses(session: Session, plans: StackPlan[], destroy = false): Promise<void> {
  const deleted = plans.flatMap((plan) => deletedBy(plan).map((it) => [plan.report, it] as const));
  if (deleted.length + session.removed.length === 0) return;
  const keepers: Keeper[] = [];
  for (const target of await session.allTargets()) {
    const plan = plans.find((it) => it.target === target);
    if (!(plan && destroy && session.only.length === 0)) keepers.push(...(await keepersIn(target, plan)));
  }
  const judged = deleted.map(([report, it]) => ({
    report,
    it,
    keeper: keepers.find(({ keeps }) => keeps(it)),
  }));
  for (const { report, it, keeper } of judged) {
    if (!keeper) continue;
    const others = judged.flatMap((other) =>
      destroy && other.report === report && !other.keeper ? other.it : [],
    );
    report.diagnostics.unshift(deletedAndKept(report.name, it, keeper, others));
    report.digest = null;
  }
  plans[0]?.report.diagnostics.push(...session.removed.flatMap((it) => leftBehind(it, keepers)));
}
