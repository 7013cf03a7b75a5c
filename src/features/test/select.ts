// Which judges are tested on which cases, and what keeps the others from it.
import { isKnownScale } from "../../model/scorer/scale";
import { quoted } from "../../model/text";
import { CaseError } from "./cases/case";
import { EXTENSIONS, isCasesFile } from "./cases/folder";
import { finderOf, nameHint, ownersOf, slugOf, stemOf } from "./cases/owners";
import type { CasesReader } from "./cases/read";
import type { Floors } from "./outcome";
import type { TestReport, Untested } from "./result";
import type { Subject } from "./subjects";
import { suiteOf, type Suite } from "./suite";

export interface Selection extends Floors {
  /** Empty for all that have cases. Left out for those that the plan changes. */
  scorers?: string[];
  /** Whether the plan covers only a part of the code, so that a file may belong to a scorer outside it. */
  partial?: boolean;
}

export interface Selected extends Pick<TestReport, "untested" | "errors" | "warnings"> {
  suites: Suite[];
}

function messageOf(error: unknown): string {
  if (error instanceof CaseError) return error.message;
  throw error;
}

function named(subjects: Subject[], words: string[]): Subject[] {
  const find = finderOf(subjects);
  return words.flatMap((word) => {
    const found = find(word);
    if (found.length === 0)
      throw new Error(`The code has no scorer ${quoted(word)}.${nameHint(word, subjects)}`);
    return found;
  });
}

/** Other files, such as a README, are left alone, unless one seems meant as a scorer's only cases. */
function assign(
  files: string[],
  subjects: Subject[],
  partial = false,
): { filesOf: Map<Subject, string[]>; strays: string[] } {
  const filesOf = new Map<Subject, string[]>();
  const strays: string[] = [];
  const find = finderOf(subjects);
  for (const path of files.filter(isCasesFile)) {
    try {
      const owners = ownersOf(path, find);
      for (const owner of owners) filesOf.set(owner, [...(filesOf.get(owner) ?? []), path]);
      if (owners.length === 0 && !partial)
        strays.push(`${path} names no scorer.${nameHint(stemOf(path), subjects)}`);
    } catch (error) {
      strays.push(messageOf(error));
    }
  }
  for (const path of files.filter((it) => !isCasesFile(it))) {
    if (find(stemOf(path)).some((owner) => !filesOf.has(owner)))
      strays.push(`${path} is not read: cases go in a file that ends in one of ${EXTENSIONS.join(", ")}.`);
  }
  return { filesOf, strays };
}

/** In a plan, a fault in the cases of a judge that it leaves alone is a warning, so that it never stops a pause. */
export async function select(
  subjects: Subject[],
  reader: CasesReader,
  { scorers, partial, minAgreement, maxError }: Selection,
): Promise<Selected> {
  const { filesOf, strays } = assign(reader.files, subjects, partial);
  const byName = scorers?.length ? new Set(named(subjects, scorers)) : null;
  const isWanted = (subject: Subject): boolean =>
    byName?.has(subject) ?? (subject.changed || (scorers !== undefined && filesOf.has(subject)));
  const untested = new Map<string, Untested>();
  const selected: Omit<Selected, "untested"> = { suites: [], errors: [], warnings: [] };
  (scorers || subjects.some(isWanted) ? selected.errors : selected.warnings).push(...strays);
  if (
    maxError !== undefined &&
    !subjects.some(({ proposed }) => proposed.config?.output_spec.type === "numeric")
  )
    selected.warnings.push("--max-error checks nothing, since no judge gives numbers.");

  for (const subject of subjects) {
    const { title, name, deployed, proposed } = subject;
    const [wanted, paths] = [isWanted(subject), filesOf.get(subject)];
    const skip = (reason: Untested["reason"], failed: boolean, unlabelled = 0): void => {
      const one = { name: title, stack: subject.stack.report.name, reason, unlabelled, failed };
      if (wanted) untested.set(JSON.stringify(one), one);
    };
    if (!wanted && scorers) continue;
    if (!paths && byName) {
      const file = title === name ? slugOf(name) : "NAME";
      selected.errors.push(`${title} has no cases. Put them in cases/${file}.jsonl, .csv or .yaml.`);
    } else if (!paths) skip("no-cases", false);
    else if (!proposed.config || !isKnownScale(proposed.config.output_spec) || deployed?.config === null)
      skip("unknown", true);
    else {
      try {
        const suite = suiteOf(subject, proposed.config, await reader.casesOf(paths));
        // A floor that cannot be checked is not met.
        if (suite.labelled.length === 0)
          skip("no-labels", (minAgreement ?? maxError) !== undefined, suite.unlabelled);
        else if (wanted) selected.suites.push(suite);
      } catch (error) {
        (wanted ? selected.errors : selected.warnings).push(messageOf(error));
      }
    }
  }
  return {
    suites: selected.suites,
    untested: [...untested.values()],
    errors: [...new Set(selected.errors)],
    warnings: [...new Set(selected.warnings)],
  };
}
