// One judge's cases, checked against both of its versions before any call is paid for.
import type { Version } from "../../judging/comparison";
import { sameScale } from "../../judging/verdict";
import { RenderError } from "../../languages/template";
import type { ScorerConfig } from "../../model/scorer/requests";
import { nearest } from "../../model/suggest";
import { quoted } from "../../model/text";
import { CaseError, type Case } from "./cases/case";
import { expectedOf } from "./cases/expected";
import { CasePrompt, looseName } from "./cases/prompt";
import type { Subject } from "./subjects";

export interface Labelled {
  case: Case;
  expected: string | number;
}

export interface Suite {
  subject: Subject;
  labelled: Labelled[];
  unlabelled: number;
  /** Null where none is deployed, or one on another scale. */
  deployed: Version<Labelled> | null;
  proposed: Version<Labelled>;
  notes: string[];
}

const MOST_NAMES = 10;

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
function checkRenders(one: Case, prompt: CasePrompt, secret: boolean): void {
  try {
    prompt.render(one);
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

/** `config` is the proposed one, which must be known. Throws a `CaseError`. */
export function suiteOf(subject: Subject, config: ScorerConfig, cases: Case[]): Suite {
  const { deployed, sensitive } = subject;
  const baseline =
    deployed?.config && sameScale(deployed.config.output_spec, config.output_spec) ? deployed.config : null;
  const after = new CasePrompt(config.prompt_template, subject.proposed.mappings);
  const before = baseline && new CasePrompt(baseline.prompt_template, deployed!.mappings);
  const runnable = cases.filter(({ expected }) => expected !== null);
  const unread = unreadNotes(runnable, before ? [before, after] : [after]);
  const labelled = runnable.map((one) => {
    const expected = expectedOf(one, config.output_spec, sensitive);
    checkFilled(one, after, "proposed", sensitive);
    if (before) checkFilled(one, before, "deployed", sensitive);
    checkRenders(one, after, sensitive);
    return { case: one, expected };
  });
  return {
    subject,
    labelled,
    unlabelled: cases.length - labelled.length,
    deployed: before && { config: baseline, prompt: (item) => before.render(item.case) },
    proposed: { config, prompt: (item) => after.render(item.case) },
    notes: [
      ...(deployed && !baseline
        ? ["The deployed version has another scale, so the two do not compare."]
        : []),
      ...(sensitive ? ["It has sensitive values, so labels and reasons are not shown."] : unread),
    ],
  };
}
