// An inventory as HCL, laid out as `terraform fmt` would.
import { withoutTemplates } from "../../engine/hcl/syntax";
import { LIVE_EVAL_TYPE } from "../../model/live-eval/declaration";
import { SCORER_TYPE } from "../../model/scorer/declaration";
import {
  Code,
  IMPORTS_NOTE,
  layOutBlock,
  paragraphs,
  quote,
  REFERENCES_NOTE,
  type Members,
  type Syntax,
} from "./layout";
import { allowOf, type ExportedLiveEval, type ExportedScorer, type Inventory, type Resource } from "./model";

export const hclString = (value: string): string => withoutTemplates(quote(value));

/** The equals signs of neighbouring one-line members stand one below the other. */
function aligned(entries: [string, string][]): string[] {
  const runs: [string, string][][] = [[]];
  for (const entry of entries) {
    if (entry[1].includes("\n")) runs.push([entry], []);
    else runs.at(-1)?.push(entry);
  }
  return runs.flatMap((run) => {
    const width = Math.max(...run.map(([key]) => key.length));
    return run.map(([key, value]) => `${key.padEnd(width)} = ${value}`);
  });
}

const HCL: Syntax = {
  text: hclString,
  key: (name) => (/^(?!(for|null|true|false)$)[a-z_]\w*$/i.test(name) ? name : hclString(name)),
  assign: " = ",
  members: aligned,
};

const block = (header: string, members: Members): string => `${header} ${layOutBlock(members, HCL)}`;
const typeOf = ({ kind }: Resource): string => (kind === "Scorer" ? SCORER_TYPE : LIVE_EVAL_TYPE);

function resourceBlock(resource: Resource, members: Members): string {
  const { label, name, plain } = resource;
  return block(`resource "${typeOf(resource)}" "${label}"`, {
    name,
    ...plain,
    ...members,
    allow: allowOf(resource),
  });
}

function scorerBlock(scorer: ExportedScorer): string {
  const { model, prompt_template, output_spec, params } = scorer.config;
  const prompt = scorer.promptFile
    ? new Code(`file("\${path.module}/${scorer.promptFile}")`)
    : prompt_template;
  return resourceBlock(scorer, { model, prompt_template: prompt, output_spec, params });
}

function liveEvalBlock(liveEval: ExportedLiveEval): string {
  return resourceBlock(liveEval, {
    enabled: liveEval.isPaused ? false : null,
    selectors: liveEval.filters.map((filter) => ({ filter })),
    definitions: liveEval.attachments.map(({ scorer, mapping, sampling, hold }) => ({
      scorer: new Code(
        scorer.reach ?? `${scorer.isExported ? "" : "data."}${SCORER_TYPE}.${scorer.label}.ref`,
      ),
      mapping,
      sampling,
      hold_version: hold?.version,
    })),
  });
}

function importBlock(resource: Resource): string {
  return block("import", { to: new Code(`${typeOf(resource)}.${resource.label}`), id: resource.id });
}

/** The text of each file that has any, by its name without the ending. */
export function hclFiles({ scorers, references, liveEvals }: Inventory): Record<string, string> {
  const sources = references
    .filter(({ reach }) => !reach)
    .map(({ label, slug }) => `# ${REFERENCES_NOTE}\n${block(`data "${SCORER_TYPE}" "${label}"`, { slug })}`);
  const parts = {
    scorers: [...scorers.map(scorerBlock), ...sources],
    "live-evals": liveEvals.map(liveEvalBlock),
    imports: [`# ${IMPORTS_NOTE}`, ...[...scorers, ...liveEvals].map(importBlock)],
  };
  return Object.fromEntries(
    Object.entries(parts).flatMap(([name, blocks]) =>
      blocks.length > 0 ? [[name, paragraphs(blocks)]] : [],
    ),
  );
}
