// Names what the engine plans for one resource, from its values before and after.
import { Comparison, UNKNOWN } from "./facts";
import type { Action, Change, FieldChange, OutsideChange, PromptChange } from "../report";
import type { Kind } from "../../../engine/plan-json";
import { kindOf, sidesOf, type Marked, type ResourceChange } from "../../../engine/plan-json";
import { attachmentsOf, factsOf, nameOf, PROMPT } from "./resource-facts";

/** A change, and what the digest takes from it. */
export interface ReadChange {
  change: Change;
  content: unknown;
}

interface Sides {
  kind: Kind;
  before: Marked;
  after: Marked;
  comparison: Comparison;
}

function compare(resource: ResourceChange): Sides {
  const kind = kindOf(resource.type);
  const { before, after } = sidesOf(resource);
  return { kind, before, after, comparison: new Comparison(factsOf(kind, before), factsOf(kind, after)) };
}

function title({ kind, before, after }: Sides, address: string): string {
  return kind === "other" ? address : nameOf(after.value == null ? before : after);
}

function differences({ before, after, comparison }: Sides): {
  fields: FieldChange[];
  prompt: PromptChange | null;
} {
  const all = after.value == null ? [] : comparison.differences();
  const prompt = all.find(({ key }) => key === PROMPT);
  return {
    // A new resource's name is its title already.
    fields: all
      .filter(({ key }) => key !== PROMPT && (key !== "name" || before.value != null))
      .map(({ key, ...field }) => field),
    prompt: prompt ? { before: prompt.before, after: prompt.after ?? "" } : null,
  };
}

function newVersion({ kind, before, after }: Sides): Change["version"] {
  if (kind !== "scorer" || before.value == null || after.value == null) return null;
  const [earlier, later] = [before, after].map((side) => side.at("version").value as number | undefined);
  return earlier === later ? null : { before: earlier!, after: later ?? null };
}

function repinsOf({ kind, before, after }: Sides): Change["repins"] {
  if (kind !== "live-eval") return [];
  const running = new Map(attachmentsOf(before).map((it) => [it.key, it]));
  const hashOf = (pin: Marked): unknown => pin.at("config_hash").value;
  return attachmentsOf(after).flatMap(({ key, scorer, version, pin }) => {
    const earlier = running.get(key);
    if (!earlier || (earlier.version === version && hashOf(earlier.pin) === hashOf(pin))) return [];
    return { scorer, before: earlier.version!, after: version };
  });
}

function endedSeriesOf({ kind, before, after }: Sides, actions: Action[]): Change["endedSeries"] {
  if (kind !== "live-eval" || actions.includes("forget")) return [];
  const kept = new Set(actions.includes("replace") ? [] : attachmentsOf(after).map(({ key }) => key));
  return attachmentsOf(before)
    .filter(({ key }) => !kept.has(key))
    .map(({ scorer, pin }) => ({ scorer, evaluationName: pin.at("evaluation_name").value as string }));
}

function stateField({ kind, before, after }: Sides): FieldChange[] {
  const [earlier, later] = [before, after].map((side) => side.at("running").value);
  // Running goes without saying for a new live eval.
  if (kind !== "live-eval" || after.value == null || later === (earlier ?? true)) return [];
  const text = (running: unknown): string | null => (running == null ? null : running ? "running" : "paused");
  return [{ field: "state", before: text(earlier), after: text(later) ?? UNKNOWN }];
}

/** An update of our own resource may be several actions, or none when it touches the state alone. */
function updateActions(sides: Sides): Action[] {
  const { kind, before, after, comparison } = sides;
  if (kind === "other") return ["update"];
  if (newVersion(sides)) return ["new-version"];
  const [wasRunning, runs] = [before, after].map((side) => side.at("running"));
  const actions: [Action, boolean][] = [
    ["update", comparison.differences().length > 0 || runs!.unknown],
    ["re-pin", repinsOf(sides).length > 0],
    ["pause", wasRunning!.value === true && runs!.value === false],
    ["resume", wasRunning!.value === false && runs!.value === true],
  ];
  return actions.filter(([, applies]) => applies).map(([action]) => action);
}

function mainActions(planned: string[], sides: Sides): Action[] {
  if (planned.length > 1) return ["replace"];
  if (planned[0] === "update") return updateActions(sides);
  if (planned[0] === "delete" && sides.kind === "scorer") return ["forget"];
  return planned[0] === "no-op" ? [] : (planned as Action[]);
}

/** Beside the facts: which object it is, and on which versions. */
function identity(kind: Kind, side: Marked): unknown {
  if (kind === "other") return null;
  const pins = Object.fromEntries(attachmentsOf(side).map(({ key, version }) => [key, version]));
  return [pins, ...["id", "version", "running"].map((key) => side.at(key).value ?? null)];
}

/** Null when the resource needs no action. */
export function readChange(resource: ResourceChange): ReadChange | null {
  const { address, previous_address: movedFrom = null, change: planned } = resource;
  if (resource.mode === "data" || (planned.actions[0] === "no-op" && !planned.importing && !movedFrom)) {
    return null;
  }
  const sides = compare(resource);
  const actions: Action[] = [
    ...(planned.importing ? ["import" as const] : []),
    ...(movedFrom ? ["move" as const] : []),
    ...mainActions(planned.actions, sides),
  ];
  if (actions.length === 0) return null;

  const { kind, before, after, comparison } = sides;
  const { fields, prompt } = differences(sides);
  const importId = planned.importing?.id ?? null;
  return {
    change: {
      address,
      kind,
      name: title(sides, address),
      actions,
      fields: [...fields, ...stateField(sides)],
      version: newVersion(sides),
      prompt,
      reaches: [],
      leavesBehind: [],
      repins: repinsOf(sides),
      endedSeries: endedSeriesOf(sides, actions),
      importId,
      movedFrom,
    },
    content: {
      address,
      actions,
      // Says in which order a replacement creates and deletes.
      steps: actions.includes("replace") ? planned.actions : null,
      movedFrom,
      facts: comparison.content(),
      before: identity(kind, before),
      after: identity(kind, after),
    },
  };
}

/** Null when the refresh found nothing that a person would call a change. */
export function readOutsideChange(resource: ResourceChange): OutsideChange | null {
  const sides = compare(resource);
  const { fields, prompt } = differences(sides);
  const version = newVersion(sides);
  const versions = [
    ...(version ? [{ field: "version", ...version }] : []),
    ...repinsOf(sides).map(({ scorer, ...pin }) => ({ field: `version of ${scorer}`, ...pin })),
  ].map(({ field, before, after }) => ({ field, before: `v${before}`, after: `v${after}` }));
  const all = [...versions, ...fields, ...stateField(sides)];
  const deleted = sides.after.value == null;
  if (!deleted && !prompt && all.length === 0) return null;
  const { address } = resource;
  return { address, kind: sides.kind, name: title(sides, address), deleted, fields: all, prompt };
}
