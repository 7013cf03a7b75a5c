// One judge's cases, checked against both of its versions before any call is paid for.
import type { Version } from "../../judging/comparison";
import { sameScale } from "../../judging/verdict";
import { INPUT_MESSAGES, OUTPUT_MESSAGES, RenderError, TemplateError } from "../../languages/template";
import type { ScorerConfig } from "../../model/scorer/requests";
import { labelsOf } from "../../model/scorer/scale";
import { nearest } from "../../model/suggest";
import { quoted } from "../../model/text";
import { plural } from "../shared/words";
import { CaseError, type Case } from "./cases/case";
import { expectedOf } from "./cases/expected";
import { CasePrompt, looseName } from "./cases/prompt";
import type { Subject } from "./subjects";

export const OTHER_SCALE = "The deployed version has another scale, so the two do not compare.";

export interface Labelled {
  case: Case;
  expected: string | number;
  /** The proposed one. */
  prompt: string;
}

export interface Suite {
  subject: Subject;
  labelled: Labelled[];
  unlabelled: number;
  /** Null where none is deployed, or one on another scale with none of the labels. */
  deployed: Version<Labelled> | null;
  proposed: Version<Labelled>;
  notes: string[];
}

const MOST_NAMES = 10;

/** A prompt that was written in Studio has passed none of our checks. */
function promptOf(subject: Subject, side: "deployed" | "proposed"): CasePrompt {
  const { config, mappings } = subject[side]!;
  try {
    return new CasePrompt(config!.prompt_template, mappings);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    const cause = subject.sensitive ? "" : ` at line ${error.line}: ${error.message}`;
    throw new CaseError(subject.title, `the ${side} prompt cannot be read${cause}.`);
  }
}

function checkFilled(one: Case, prompt: CasePrompt, side: string, secret: boolean): void {
  const { name, sources = [] } = prompt.unfilled(one) ?? {};
  if (name === undefined) return;
  const lead = `case ${quoted(one.id)}`;
  if (secret) throw new CaseError(one.place, `${lead} leaves a variable of the ${side} prompt unfilled.`);
  const ways = sources.map((source) =>
    /^(transcript|(in|out)put_messages)$/.test(source) ? "an input and an output" : `the attribute ${source}`,
  );
  const fix = [...new Set(name === "transcript" ? ways : [`the variable ${name}`, ...ways])].join(", or ");
  throw new CaseError(
    one.place,
    `${lead} leaves ${quoted(name)} of the ${side} prompt unfilled. Give it ${fix}.`,
  );
}

/** The deployed prompt may fail on a case, which is then wrong: the change may be its fix. */
function proposedPrompt(one: Case, prompt: CasePrompt, secret: boolean): string {
  try {
    return prompt.render(one);
  } catch (error) {
    if (!(error instanceof RenderError)) throw error;
    const cause = secret ? "" : `, at line ${error.line ?? 1} of the prompt: ${error.message}`;
    throw new CaseError(one.place, `the proposed prompt does not render on case ${quoted(one.id)}${cause}.`);
  }
}

/** In a table any other column is a variable, so a misspelt one would lose its cells without a word. */
function unreadNotes(cases: Case[], prompts: CasePrompt[]): string[] {
  const read = new Set(prompts.flatMap(({ names }) => names.map(looseName)));
  const unread = new Set<string>();
  for (const { variables, place } of cases) {
    for (const name of Object.keys(variables).filter((it) => !unread.has(it) && !read.has(looseName(it)))) {
      const meant = nearest(looseName(name), ["input", "output", "required"]);
      if (meant)
        throw new CaseError(
          place,
          `the prompt has no variable ${quoted(name)}. Did you mean the field "${meant}"?`,
        );
      unread.add(name);
    }
  }
  const names = [...unread].slice(0, MOST_NAMES).join(", ");
  return unread.size > 0 ? [`The prompt does not read these variables of the cases: ${names}.`] : [];
}

function overlap({ output_spec: a }: ScorerConfig, { output_spec: b }: ScorerConfig): boolean {
  return sameScale(a, b) || labelsOf(a).some((label) => labelsOf(b).includes(label));
}

/** `config` is the proposed one, which must be known. Throws a `CaseError`. */
export function suiteOf(subject: Subject, config: ScorerConfig, cases: Case[]): Suite {
  const { deployed, sensitive } = subject;
  const baseline = deployed?.config && overlap(deployed.config, config) ? deployed.config : null;
  const after = promptOf(subject, "proposed");
  const before = baseline && promptOf(subject, "deployed");
  const runnable = cases.filter(({ expected }) => expected !== null);
  const unread = unreadNotes(runnable, before ? [before, after] : [after]);
  const labelled = runnable.map((one) => {
    const expected = expectedOf(one, config.output_spec, sensitive);
    checkFilled(one, after, "proposed", sensitive);
    if (before) checkFilled(one, before, "deployed", sensitive);
    return { case: one, expected, prompt: proposedPrompt(one, after, sensitive) };
  });
  const silent = runnable.filter(
    ({ attributes }) => INPUT_MESSAGES in attributes && !(OUTPUT_MESSAGES in attributes),
  );
  return {
    subject,
    labelled,
    unlabelled: cases.length - labelled.length,
    deployed: before && { config: baseline, prompt: (item) => before.render(item.case) },
    proposed: { config, prompt: (item) => item.prompt },
    notes: [
      ...(deployed && !baseline ? [OTHER_SCALE] : []),
      ...(silent.length > 0
        ? [`No output is given in ${plural(silent.length, "case")}, such as ${silent[0]!.id}.`]
        : []),
      ...(sensitive ? ["It has sensitive values, so labels and reasons are not shown."] : unread),
    ],
  };
}
