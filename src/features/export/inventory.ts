// Decides what becomes a resource, what a reference, and what must be left out.
import { ALLOWABLE, SHARED_NAME } from "../../model/checks/allow";
import { DoubleScoring } from "../../model/live-eval/checks/double-scoring";
import { titleOf } from "../../model/checks/limits";
import { cleanConfig } from "../../model/scorer/hash";
import { isError, summaryOf, warning, type Problem } from "../../model/problem";
import { refOf } from "../../model/scorer/ref";
import type { Pipeline, Scorer } from "../../model/responses";
import { runningJudges } from "../../model/live-eval/running";
import type { ScorerRef } from "../../model/scorer/declaration";
import { compareText, normalText } from "../../model/text";
import type { ExistingCode } from "./existing";
import { definitionOf, descriptionOf, liveEvalFindings, liveEvalInput, scorerFindings } from "./findings";
import type { Attachment, Identity, Inventory, Snapshot } from "./model";
import { labelOf, uniqueNames } from "./names";

export interface Folder {
  language: "typescript" | "hcl";
  code: ExistingCode;
  hasFile(path: string): boolean;
}

const promptPath = (name: string): string => `prompts/${name}.j2`;

/** So that the same workspace always gives the same code. */
function inOrder<T extends { name: string; slug: string }>(objects: T[]): T[] {
  return objects.toSorted(
    (a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase()) || compareText(a.slug, b.slug),
  );
}

/** Why this text cannot be written in the language, if it cannot. */
function unwritable(data: unknown, language: Folder["language"]): string | undefined {
  const text = JSON.stringify(data);
  // JSON escapes a surrogate only when it lacks its other half.
  if (/(?<!\\)(\\\\)*\\ud[89a-f]/.test(text)) return "Its text is not valid Unicode.";
  return language === "typescript" && text.includes("{TfToken[")
    ? "cdktf would take its text for a token."
    : undefined;
}

class Stocktaking {
  readonly inventory: Inventory;
  private readonly label: (wanted: string) => string;
  private readonly promptName: (wanted: string) => string;
  private readonly refs: Map<string, ScorerRef>;
  private readonly inCode = new Map<string, Attachment["scorer"]>();
  private readonly scorerNames = new Set<string>();
  private readonly doubleScoring = new DoubleScoring();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly folder: Folder,
  ) {
    this.inventory = { scorers: [], references: [], liveEvals: [], leftOut: [...snapshot.unreadable] };
    this.label = uniqueNames((label) => folder.code.hasLabel(label));
    this.promptName = uniqueNames((name) => folder.hasFile(promptPath(name)), "-");
    this.refs = new Map(
      [...snapshot.scorers, ...snapshot.otherScorers].map((scorer) => [scorer.slug, refOf(scorer)]),
    );
  }

  addScorer(scorer: Scorer): void {
    const identity: Identity = { kind: "Scorer", name: normalText(scorer.name), id: scorer.slug };
    const config = cleanConfig(scorer.latest_version.config);
    const input = { ...config, name: identity.name, description: descriptionOf(scorer), allow: null };
    const findings = scorerFindings(input, this.snapshot.models);
    if (this.leavesOut(identity, this.obstacle(input, findings))) return;

    if (this.scorerNames.has(identity.name)) {
      findings.push(
        warning(
          SHARED_NAME,
          ["name"],
          `${titleOf("Scorer", identity.name)} (${scorer.slug}) has the name of another.`,
        ),
      );
    }
    this.scorerNames.add(identity.name);
    const label = this.label(labelOf(identity.name, "scorer"));
    const promptFile = config.prompt_template.includes("\0")
      ? null
      : promptPath(this.promptName(label.replaceAll("_", "-")));
    this.inventory.scorers.push({
      ...identity,
      label,
      description: input.description,
      findings,
      config,
      promptFile,
    });
    this.inCode.set(scorer.slug, { label, name: identity.name, isManaged: true });
  }

  addLiveEval(pipeline: Pipeline): void {
    const identity: Identity = { kind: "Live eval", name: normalText(pipeline.name), id: pipeline.id };
    const judges = runningJudges(pipeline).sort((a, b) => compareText(a.scorerSlug, b.scorerSlug));
    if (this.leavesOut(identity, this.strangeConfig(pipeline))) return;
    const definitions = judges.map((judge) => definitionOf(judge, this.refs.get(judge.scorerSlug)!));
    const input = liveEvalInput(pipeline, definitions);
    const findings = liveEvalFindings(input, judges);
    const written = {
      ...input,
      definitions: definitions.map(({ mapping, sampling }) => [mapping, sampling]),
    };
    if (this.leavesOut(identity, this.obstacle(written, findings))) return;

    if (pipeline.enabled) findings.push(...this.doubleScoring.add(input));
    const attachments = definitions.map(({ scorer, mapping, sampling, hold_version: version }) => ({
      scorer: this.scorerInCode(scorer),
      mapping,
      sampling,
      hold: version === null ? null : { version, latest: scorer.version },
    }));
    this.inventory.liveEvals.push({
      ...identity,
      label: this.label(labelOf(identity.name, "live_eval")),
      description: input.description,
      findings,
      filters: [...new Set(input.selectors.map(({ filter }) => filter))],
      attachments,
      isPaused: !pipeline.enabled,
    });
  }

  /** Code that left such a config unsaid could drop it with its next change. */
  private strangeConfig(pipeline: Pipeline): string | undefined {
    const judges = runningJudges(pipeline);
    const configs = pipeline.pipeline_configs.filter(
      (config) => !("deleted_at" in config && config.deleted_at),
    );
    if (configs.length > judges.length)
      return "It runs something that is not a scorer, which code cannot declare.";
    const lost = judges.find(({ scorerSlug }) => !this.refs.has(scorerSlug));
    return lost && `Its scorer ${lost.scorerSlug} could not be read.`;
  }

  private obstacle(written: unknown, findings: Problem[]): string | undefined {
    const refusal = findings.find((finding) => isError(finding) && !ALLOWABLE.includes(finding.code));
    return refusal ? summaryOf(refusal) : unwritable(written, this.folder.language);
  }

  private leavesOut(identity: Identity, obstacle: string | undefined): boolean {
    const file = this.folder.code.fileOf(identity);
    const why = file ? `${file} declares it, or one of its name, already.` : obstacle;
    if (why) this.inventory.leftOut.push({ ...identity, why });
    return !!why;
  }

  private scorerInCode({ slug, name }: ScorerRef): Attachment["scorer"] {
    const known = this.inCode.get(slug);
    if (known) return known;
    const scorer = { label: this.label(labelOf(name, "scorer")), name, isManaged: false };
    this.inventory.references.push({ label: scorer.label, slug });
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
