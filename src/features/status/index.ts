// `evalform status`: what runs, on which version, whether scores arrive, and how they moved.
import type { StoredObject } from "../../engine/state-file";
import { WINDOW_SECONDS } from "../../judging/spans/source";
import { withApi } from "../shared/api";
import type { Caller } from "../shared/caller";
import { readStatus } from "./read";
import { judgesOf, type StatusReport } from "./result";

const LOCAL_HINT =
  "The local workspace scores only the spans that `evalform serve` receives while it has a judge (--judge-url).";

export interface StatusOptions {
  local?: boolean;
  since: keyof typeof WINDOW_SECONDS;
  compare?: boolean;
  /** The state's objects, whose live evals are then the only ones to look at. */
  stored?: StoredObject[];
  /** A file to write the page to. */
  html?: string;
}

/** Explanations may quote a conversation, and the result ends up in logs, so only the page gets them. */
function dropExplanations(report: StatusReport): void {
  for (const judge of judgesOf(report)) delete judge.examples;
  for (const { disagreements } of report.comparison?.judges ?? []) {
    for (const disagreement of disagreements) delete disagreement.explanations;
  }
}

export async function status(names: string[], options: StatusOptions, caller: Caller): Promise<StatusReport> {
  const { local, since, compare, html, stored } = options;
  const query = { names, stored, compare, seconds: WINDOW_SECONDS[since], withExamples: html !== undefined };
  const report = await withApi(options, (api) =>
    caller.progress("Reading live evals and spans", (onProgress) =>
      readStatus(api, { ...query, onProgress }),
    ),
  );
  if (local && judgesOf(report).some(({ state }) => ["no-scores", "waiting", "no-traffic"].includes(state)))
    report.notes.push(LOCAL_HINT);
  if (html !== undefined) {
    await (await import("./page/write")).writePage(html, report);
    caller.note(`Wrote ${html}.`);
  }
  dropExplanations(report);
  return report;
}
