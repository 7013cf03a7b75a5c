// Decides what becomes a resource, what a reference, and what must be left out.
import { ALLOWABLE, SHARED_NAME } from "../../model/checks/allow";
import { DoubleScoring } from "../../model/live-eval/checks/double-scoring";
import { titleOf } from "../../model/checks/limits";
import { observedLiveEval } from "../../model/live-eval/observed";
import { liveEvalSchema, type LiveEvalState } from "../../model/live-eval/declaration";
import type { Schema } from "../../model/schema";
import { observedScorer } from "../../model/scorer/state";
import { isError, summaryOf, warning, type Problem } from "../../model/problem";
import { refOf } from "../../model/scorer/ref";
import type { Pipeline, Scorer } from "../../model/responses";
import { runningJudges, type RunningJudge } from "../../model/live-eval/running";
import { scorerSchema, type ScorerRef } from "../../model/scorer/declaration";
import { compareText, normalText } from "../../model/text";
import { ours, say, textIn } from "../../model/words";
import { isThere } from "../init/files";
import { claimOn, managerOf } from "./existing";
import { liveEvalFindings, scorerFindings } from "./findings";
import type { ExportFolder } from "./folder";
import type { ExportedAttachment, Identity, Inventory, Language, Snapshot } from "./model";
import { labelOf, uniqueNames } from "./names";
import type { Members } from "./layout";

/** Every attribute that code can set, but for `allow` and those that each language `shapes` in its own way. */
function plainOf({ attributes }: Schema, state: object, shapes: string[]): Members {
  const names = Object.keys(attributes).filter(
    (name) => attributes[name]!.mode !== "computed" && !["name", "allow", ...shapes].includes(name),
  );
  return Object.fromEntries(names.map((name) => [name, (state as Members)[name]]));
}

type Folder = Pick<ExportFolder, "language" | "code">;

const promptPath = (name: string): string => `prompts/${name}.j2`;

/** So that the same workspace always gives the same code. */
function inOrder<T extends { name: string; slug: string }>(objects: T[]): T[] {
  return objects.toSorted(
    (a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase()) || compareText(a.slug, b.slug),
  );
}

/** Why this text cannot be written in the language, if it cannot. */
function unwritable(data: unknown, language: Language): string | undefined {
  const text = JSON.stringify(data);
  // JSON escapes a surrogate only when it lacks its other half.
  if (/(?<!\\)(\\\\)*\\ud[89a-f]/.test(text)) return "Its text is not valid Unicode.";
  return language === "typescript" && text.includes("{TfToken[")
    ? "cdktf would take its text for a token."
    : undefined;
}

/** For a live eval whose scorer has sensitive values, which its findings may quote. */
function withOwnNameAlone(finding: Problem): Problem {
  return { ...finding, message: ours(textIn(({ from }) => String(from) === "name", finding.message)) };
}

class Stocktaking {
  readonly inventory: Inventory;
  private readonly label: (wanted: string) => string;
  private readonly promptName: (wanted: string) => string;
  private readonly refs: Map<string, ScorerRef>;
  private readonly inCode = new Map<string, ExportedAttachment["scorer"]>();
  private readonly scorerNames = new Set<string>();
  private readonly doubleScoring = new DoubleScoring();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly folder: Folder,
  ) {
    this.inventory = { scorers: [], references: [], liveEvals: [], leftOut: [...snapshot.unreadable] };
    this.label = uniqueNames((label) => folder.code.labels.has(label));
    this.promptName = uniqueNames((name) => isThere(promptPath(name)), "-");
    this.refs = new Map(
      [...snapshot.scorers, ...snapshot.otherScorers].map((scorer) => [scorer.slug, refOf(scorer)]),
    );
  }

  addScorer(scorer: Scorer): void {
    const identity: Identity = { kind: "Scorer", name: normalText(scorer.name), id: scorer.slug };
    const input = observedScorer(scorer, null);
    const findings = scorerFindings(input, this.snapshot.models);
    if (this.leavesOut(identity, this.obstacle(input, findings))) return;

    if (this.scorerNames.has(identity.name)) {
      const message = say`${titleOf("Scorer", identity.name)} (${scorer.slug}) has the name of another.`;
      findings.push(warning(SHARED_NAME, ["name"], message));
    }
    this.scorerNames.add(identity.name);
    const label = this.label(labelOf(identity.name, "scorer"));
    const promptFile = input.prompt_template.includes("\0")
      ? null
      : promptPath(this.promptName(label.replaceAll("_", "-")));
    this.inventory.scorers.push({
      ...identity,
      label,
      plain: plainOf(scorerSchema, input, ["model", "prompt_template", "output_spec", "params"]),
      findings,
      config: input,
      promptFile,
    });
    this.inCode.set(scorer.slug, { label, name: identity.name, isExported: true });
  }

  addLiveEval(pipeline: Pipeline): void {
    const identity: Identity = { kind: "Live eval", name: normalText(pipeline.name), id: pipeline.id };
    const judges = runningJudges(pipeline);
    const observed = observedLiveEval(pipeline);
    if (this.leavesOut(identity, this.strangeConfig(observed) ?? this.outOfReach(judges))) return;
    const definitions = observed.definitions
      .toSorted((a, b) => compareText(a.scorer.slug, b.scorer.slug))
      .map(({ scorer: running, ...definition }) => {
        const scorer = this.refs.get(running.slug)!;
        // A later version with the same config moves nothing, so it needs no hold.
        return {
          ...definition,
          scorer,
          hold_version: running.config_hash === scorer.config_hash ? null : running.version,
        };
      });
    // `enabled` is left out while it runs, so that a later pause in Studio is left alone.
    const input = { ...observed, definitions, enabled: pipeline.enabled ? null : false };
    const hasSecrets = definitions.some(
      ({ scorer }) => managerOf(this.folder.code, scorer.slug, scorer.name)?.hasSecrets,
    );
    const shown = (found: Problem[]): Problem[] => (hasSecrets ? found.map(withOwnNameAlone) : found);
    const findings = shown(liveEvalFindings(input, judges));
    const written = {
      ...input,
      definitions: definitions.map(({ mapping, sampling }) => [mapping, sampling]),
    };
    if (this.leavesOut(identity, this.obstacle(written, findings))) return;

    if (pipeline.enabled) findings.push(...shown(this.doubleScoring.add(input)));
    const attachments = definitions.map(({ scorer, mapping, sampling, hold_version: version }) => ({
      scorer: this.scorerInCode(scorer),
      mapping,
      sampling,
      hold: version === null ? null : { version, latest: scorer.version },
    }));
    this.inventory.liveEvals.push({
      ...identity,
      label: this.label(labelOf(identity.name, "live_eval")),
      plain: plainOf(liveEvalSchema, input, ["selectors", "definitions", "enabled"]),
      findings,
      filters: [...new Set(input.selectors.map(({ filter }) => filter))],
      attachments,
      isPaused: !pipeline.enabled,
    });
  }

  /** Code that left such a config unsaid could drop it with its next change. */
  private strangeConfig({ unmanaged, switched_off, definitions }: LiveEvalState): string | undefined {
    if (unmanaged)
      return `It has a setting, or a config that is not a scorer, which code cannot declare: ${unmanaged[0]}.`;
    if (switched_off)
      return `Its scorer ${switched_off[0]} is switched off by itself, which code cannot declare.`;
    const lost = definitions.find(({ scorer }) => !this.refs.has(scorer.slug));
    return lost && `Its scorer ${lost.scorer.slug} could not be read.`;
  }

  /** A data source would bring each edit of the scorer to the live eval one apply late. */
  private outOfReach(judges: RunningJudge[]): string | undefined {
    const manager = judges
      .map(({ scorerSlug }) => managerOf(this.folder.code, scorerSlug, this.refs.get(scorerSlug)!.name))
      .find((it) => it?.reach === null);
    const remedy =
      this.folder.language === "hcl"
        ? "Give its ref as an output of the module"
        : "Make the app run it as a Scorer";
    return (
      manager &&
      `New code cannot refer to its scorer, ${manager.address ?? `in ${manager.place}`}. ${remedy}, and export again.`
    );
  }

  private obstacle(written: unknown, findings: Problem[]): string | undefined {
    const refusal = findings.find((finding) => isError(finding) && !ALLOWABLE.includes(finding.code));
    return refusal ? summaryOf(refusal) : unwritable(written, this.folder.language);
  }

  private leavesOut(identity: Identity, obstacle: string | undefined): boolean {
    const { place: file, isSensitive } = claimOn(this.folder.code, identity) ?? {};
    const why = file ? `${file} declares it, or one of its name, already.` : obstacle;
    if (why) this.inventory.leftOut.push({ ...identity, why, ...(isSensitive && { isSensitive }) });
    return !!why;
  }

  private scorerInCode({ slug, name: actual }: ScorerRef): ExportedAttachment["scorer"] {
    const known = this.inCode.get(slug);
    if (known) return known;
    const manager = managerOf(this.folder.code, slug, actual);
    const reach = manager?.reach ?? undefined;
    const name = manager?.isSensitive ? manager.place : actual;
    const scorer = { label: this.label(labelOf(name, "scorer")), name, isExported: false, reach };
    this.inventory.references.push({ label: scorer.label, slug, reach });
    this.inCode.set(slug, scorer);
    return scorer;
  }
}

export function takeInventory(snapshot: Snapshot, folder: Folder): Inventory {
  const stocktaking = new Stocktaking(snapshot, folder);
  for (const scorer of inOrder(snapshot.scorers)) stocktaking.addScorer(scorer);
  for (const pipeline of inOrder(snapshot.liveEvals)) stocktaking.addLiveEval(pipeline);
  return stocktaking.inventory;
}
