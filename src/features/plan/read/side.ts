// One resource before or after a change: its normal form, and what of it may be shown.
import type { Kind, Marked } from "../../../engine/plan-json";
import { fact, normalForm, type Fact } from "../../../model/diff";
import { UNKNOWN, type Fields } from "../../../model/draft";
import type { LiveEvalState, Pin } from "../../../model/live-eval/declaration";
import { liveEvalForm } from "../../../model/live-eval/diff";
import { pathText, type Path } from "../../../model/problem";
import type { ScorerState } from "../../../model/scorer/declaration";
import { scorerForm } from "../../../model/scorer/diff";
import { normalText } from "../../../model/text";
import { KNOWN_AFTER_APPLY } from "../summary";
import { SENSITIVE } from "../../shared/words";

/** One fact for each leaf. The keys below a sensitive value are as secret as the rest of it. */
function leafFacts(node: Marked, path: Path): Fact[] {
  const { value, unknownMarks, sensitiveMarks } = node;
  const opaque = unknownMarks === true || sensitiveMarks === true || typeof value !== "object" || !value;
  const steps = opaque ? [] : [...new Set([...Object.keys(value), ...Object.keys(unknownMarks ?? {})])];
  if (steps.length === 0) {
    const more = { key: JSON.stringify(path), path, sentAs: [] };
    return [fact(pathText(path), node.draft, (leaf) => ({ text: JSON.stringify(leaf) }), more)];
  }
  return steps
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .flatMap((step) => leafFacts(node.at(step), [...path, Array.isArray(value) ? Number(step) : step]));
}

function shownName(name: Marked): string {
  return name.unknown ? KNOWN_AFTER_APPLY : name.sensitive ? SENSITIVE : normalText(name.value as string);
}

export class Side {
  constructor(
    readonly kind: Kind,
    readonly values: Marked,
  ) {}

  get exists(): boolean {
    return this.values.value != null;
  }

  get name(): string {
    return shownName(this.values.at("name"));
  }

  /** Unknown parts are left out. */
  get pins(): Partial<Pin>[] {
    return this.values.at("pins").members.map(({ value }) => value ?? {});
  }

  facts(): Fact[] {
    const { kind, values } = this;
    if (!this.exists) return [];
    if (kind === "scorer") return normalForm(scorerForm, values.draft as Fields<ScorerState>);
    if (kind === "live-eval") return normalForm(liveEvalForm, values.draft as Fields<LiveEvalState>);
    return leafFacts(values, []);
  }

  /** The name of a live eval's scorer. */
  scorerOf({ attachment }: Fact): string {
    return shownName(this.values.at("definitions", attachment!, "scorer", "name"));
  }

  /** The name of its results, which the API may make from the scorer's. */
  seriesOf({ attachment }: Fact): string {
    return shownName(this.values.at("pins", attachment!, "evaluation_name"));
  }

  /** Of a scorer, or of the copy that a fact of a live eval is about. Null when it is known only after apply. */
  versionOf({ attachment }: Fact): number | null {
    const path = attachment === undefined ? ["version"] : ["pins", attachment, "scorer_version"];
    return (this.values.at(...path).value ?? null) as number | null;
  }

  isSensitive(it?: Fact): boolean {
    return it !== undefined && this.values.at(...it.path).sensitive;
  }

  labelOf(it: Fact): string {
    return it.attachment === undefined || it.kind === "attachment"
      ? it.label
      : `${it.label} of ${this.scorerOf(it)}`;
  }

  textOf(it: Fact | undefined, hidden: boolean): string | null {
    if (!it || it.meaning === null) return null;
    if (it.kind === "attachment") return [this.scorerOf(it), this.versionOf(it) ?? []].flat().join(" v");
    return hidden ? SENSITIVE : it.meaning === UNKNOWN ? KNOWN_AFTER_APPLY : it.text;
  }
}
