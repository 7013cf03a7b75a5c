// Names what the engine plans for one resource. All that it says comes from the diff that the write comes from.
import { kindOf, sidesOf, type Kind, type ResourceChange } from "../../../engine/plan-json";
import { diff, versionMoves, type Difference, type Fact } from "../../../model/diff";
import { UNKNOWN } from "../../../model/draft";
import type { Action, Change, FieldChange, OutsideChange, Workspace } from "../report";
import { Side } from "./side";
import { SENSITIVE } from "../../shared/words";

/** A change, and what the digest takes from it. */
export interface ReadChange {
  change: Change;
  content: unknown[];
}

class Comparison {
  readonly before: Side;
  readonly after: Side;
  private readonly facts: [Fact[], Fact[]];
  readonly differences: Difference[];
  readonly moves: Required<Difference>[];

  constructor(
    readonly kind: Kind,
    private readonly resource: Pick<ResourceChange, "address" | "change">,
  ) {
    const { before, after } = sidesOf(resource);
    [this.before, this.after] = [new Side(kind, before), new Side(kind, after)];
    this.facts = [this.before.facts(), this.after.facts()];
    this.differences = diff(...this.facts);
    this.moves = versionMoves(this.differences);
  }

  get isOurs(): boolean {
    return this.kind === "scorer" || this.kind === "live-eval";
  }

  get name(): string {
    return this.isOurs ? (this.after.exists ? this.after : this.before).name : this.resource.address;
  }

  of(...kinds: Fact["kind"][]): Difference[] {
    return this.differences.filter(({ fact }) => kinds.includes(fact.kind));
  }

  private isHidden({ before, after }: Difference): boolean {
    return this.before.isSensitive(before) || this.after.isSensitive(after);
  }

  private field(it: Difference): FieldChange {
    return {
      field: (it.after ? this.after : this.before).labelOf(it.fact),
      before: this.before.textOf(it.before, this.isHidden(it)),
      after: this.after.textOf(it.after, this.isHidden(it)),
    };
  }

  /** What goes lists nothing. A new resource's name is its title already, and that it runs goes without saying. */
  shown(first: Difference[] = []): Pick<Change, "fields" | "prompt"> {
    if (!this.after.exists) return { fields: [], prompt: null };
    const isNews = ({ fact: { key, kind, text } }: Difference): boolean =>
      this.before.exists || !(key === "name" || (kind === "running" && text === "running"));
    const fields = [...first, ...this.of("setting", "attachment", "running").filter(isNews)];
    const [prompt] = this.of("prompt").map((it) => this.field(it));
    return {
      fields: fields.map((it) => this.field(it)),
      prompt: prompt ? { before: prompt.before, after: prompt.after ?? "" } : null,
    };
  }

  /** Every fact on both sides. Of another provider's secret, which may differ in each run, only whether it changes. */
  content(): unknown {
    const changed = new Set(this.differences.map(({ fact }) => fact.key));
    return [this.before, this.after].map((side, index) => {
      const entries = this.facts[index]!.filter(({ meaning }) => meaning !== null).map((it) => [
        it.key,
        !this.isOurs && side.isSensitive(it) ? [changed.has(it.key)] : it.meaning === UNKNOWN || it.meaning,
      ]);
      return Object.fromEntries(entries);
    });
  }
}

/** An update of our own resource may be several actions, or none when it touches the state alone. */
function updateActions(comparison: Comparison): Action[] {
  const { kind, moves, differences } = comparison;
  if (kind === "scorer") return moves.length > 0 ? ["new-version"] : differences.length > 0 ? ["update"] : [];
  const state = comparison.of("running")[0]?.fact;
  const actions: [Action, boolean][] = [
    ["update", comparison.of("setting", "attachment", "unmanaged").length > 0 || state?.meaning === UNKNOWN],
    ["re-pin", moves.length > 0],
    ["pause", state?.text === "paused"],
    ["resume", state?.text === "running"],
  ];
  return actions.filter(([, applies]) => applies).map(([action]) => action);
}

const ENGINE_ACTIONS = ["create", "update", "delete", "forget"];

function mainActions([action = "", ...more]: string[], comparison: Comparison): Action[] {
  if (action === "no-op") return [];
  if (![action, ...more].every((it) => ENGINE_ACTIONS.includes(it))) return ["unknown"];
  if (more.length > 0) return ["replace"];
  if (action === "update" && comparison.isOurs) return updateActions(comparison);
  return [action === "delete" && comparison.kind === "scorer" ? "forget" : (action as Action)];
}

/** `action` is for what is no resource, and only has values like one. Null when nothing needs doing. */
export function readChange(
  resource: Omit<ResourceChange, "mode">,
  workspaces: Workspace[],
  action?: Action,
): ReadChange | null {
  const { address, previous_address: movedFrom = null, change: planned } = resource;
  if (planned.actions[0] === "no-op" && !planned.importing && !movedFrom) return null;
  const kind = action === "output" ? action : kindOf(resource.type);
  const comparison = new Comparison(kind, resource);
  const actions: Action[] = [
    ...(planned.importing ? ["import" as const] : []),
    ...(movedFrom ? ["move" as const] : []),
    ...(action ? [action] : mainActions(planned.actions, comparison)),
  ];
  if (actions.length === 0) return null;

  const { before, after, moves, isOurs } = comparison;
  const versions = moves.map((it) => ({
    before: before.versionOf(it.before)!,
    after: after.versionOf(it.after),
  }));
  const importId = planned.importing?.id ?? null;
  const lost = (of: Fact["kind"]): Fact[] =>
    actions.includes("forget") ? [] : comparison.of(of).flatMap((it) => (it.after ? [] : it.before!));
  const workspaceId =
    isOurs && ((after.exists ? after : before).values.at("workspace_id").value as string | null);
  const change: Change = {
    address,
    kind,
    name: comparison.name,
    workspace: workspaceId
      ? (workspaces.find(({ id }) => id === workspaceId) ?? { id: workspaceId, name: workspaceId })
      : null,
    actions,
    ...comparison.shown(),
    version: kind === "scorer" ? (versions[0] ?? null) : null,
    reaches: [],
    leavesBehind: [],
    repins:
      kind === "scorer"
        ? []
        : moves.map((it, at) => ({ scorer: after.scorerOf(it.after), ...versions[at]! })),
    endedSeries: lost("attachment").map((it) => ({
      scorer: before.scorerOf(it),
      evaluationName: before.seriesOf(it),
    })),
    drops: lost("unmanaged").map(({ text }) => text!),
    importId: importId && before.values.at("id").sensitive ? SENSITIVE : importId,
    movedFrom,
  };
  // The engine's own actions say in which order a replacement creates and deletes.
  const steps = isOurs ? null : planned.actions;
  const object = isOurs ? [workspaceId, before.values.at("id").value] : [resource.deposed];
  return { change, content: [address, actions, steps, movedFrom, object, comparison.content()] };
}

/** Null when the refresh found nothing that a person would call a change. */
export function readOutsideChange(resource: ResourceChange): OutsideChange | null {
  const comparison = new Comparison(kindOf(resource.type), resource);
  const { kind, name, after, moves } = comparison;
  const { fields, prompt } = comparison.shown([...moves, ...comparison.of("unmanaged")]);
  if (after.exists && !prompt && fields.length === 0) return null;
  return { address: resource.address, kind, name, deleted: !after.exists, fields, prompt };
}
