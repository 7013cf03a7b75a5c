// What the state adds to a report: which of its live evals are missing, and which values are sensitive.
import type { StoredObject } from "../../engine/state-file";
import { LIVE_EVAL_TYPE } from "../../model/live-eval/declaration";
import { nameMatcher } from "../../model/names";
import type { PipelineRow } from "../../model/responses";
import { labelsOf } from "../../model/scorer/scale";
import { quoted } from "../../model/text";
import type { Notes } from "./notes";
import type { StatusReport } from "./result";
import { SENSITIVE } from "../shared/words";

/** Gives the addresses of those that were deleted. One of another workspace cannot be looked at with this key. */
export function missingOf(
  managed: StoredObject[],
  here: { rows: PipelineRow[]; workspaceId?: string; names: string[] },
  notes: Notes,
): string[] {
  const ids = new Set(here.rows.map(({ id }) => id));
  const liveEvals = managed.filter(({ type }) => type === LIVE_EVAL_TYPE);
  const found = liveEvals.filter(({ id }) => ids.has(id));
  const workspaces = new Set([here.workspaceId, ...found.map(({ workspaceId }) => workspaceId)]);
  const isHere = ({ workspaceId }: StoredObject): boolean => workspaces.has(workspaceId);
  if (liveEvals.length > 0 && !liveEvals.some(isHere))
    throw new Error(
      "This workspace has none of the live evals in the state. Check the key and the server URL.",
    );
  const isMeant = nameMatcher(here.names);
  const missing = liveEvals.filter(({ id, name }) => !ids.has(id) && isMeant(name));
  const [first, ...more] = missing.filter((it) => !isHere(it));
  if (first)
    notes.add(
      `In another workspace, and so not checked: ${first.address}${more.length > 0 ? ` and ${more.length} more` : ""}. Run it with that workspace's key too.`,
    );
  return missing.filter(isHere).map(({ address }) => address);
}

/** Keys whose values are our own words, whatever a label may be called. */
const OWN_WORDS = ["state", "type", "granularity"];

/** A mark is on the state's attribute, so it also hides what Studio has since put there. */
export function withoutSensitive(report: StatusReport, managed: StoredObject[]): StatusReport {
  const marks = new Map(managed.map(({ id, sensitive }) => [id, sensitive]));
  const texts = new Set(managed.filter(({ sensitive }) => sensitive("name")).map(({ name }) => name));
  const slugs: string[] = [];
  for (const { id, name, filters, judges } of report.live_evals) {
    const own = marks.get(id)!;
    if (own("name")) texts.add(name);
    if (own("selectors")) for (const filter of filters) texts.add(filter);
    for (const judge of judges) {
      const scorer = marks.get(judge.scorer_slug) ?? (() => false);
      const hidden = [
        ...(scorer("name") ? [judge.name] : []),
        ...(scorer("model") ? [judge.model] : []),
        ...(scorer("output_spec") ? labelsOf(judge.output_spec) : []),
        ...(["model", "prompt_template", "output_spec", "params"].some(scorer) ? [judge.config_hash] : []),
        ...(own("definitions") && judge.sampling?.type === "attribute_hash"
          ? [judge.sampling.attribute]
          : []),
      ];
      for (const text of hidden) texts.add(text);
      // A slug is made of the name, and a result name of the slug.
      if (scorer("name")) slugs.push(judge.scorer_slug);
    }
  }
  texts.delete("");
  const isSecret = (text: string): boolean => texts.has(text) || slugs.some((slug) => text.includes(slug));
  const notes = report.notes.map((note) =>
    [...texts].reduce((rest, text) => rest.replaceAll(quoted(text), SENSITIVE), note),
  );
  const hide = (key: string, value: unknown): unknown =>
    typeof value === "string" && !OWN_WORDS.includes(key) && isSecret(value) ? SENSITIVE : value;
  return JSON.parse(JSON.stringify({ ...report, notes }, hide)) as StatusReport;
}
