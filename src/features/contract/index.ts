// Tries what evalform assumes of the API on a server, and notes how it takes each open point.
import * as z from "zod";
import type { MistralApi } from "../../api/client";
import { ApiError } from "../../api/http/errors";
import { checkLiveEvals, checkServiceAccount, deleteLiveEvals } from "./live-evals";
import { NAME, Probe, type ContractReport } from "./probe";
import {
  checkDescriptions,
  checkScorerErrors,
  checkSearch,
  checkVersions,
  createProbeScorer,
  findProbeScorer,
  resetScorer,
} from "./scorer";

export type { ContractReport };
export { NAME as PROBE_NAME };

/** A chat model for the scorer, which never runs. */
async function checkModels(probe: Probe, api: MistralApi): Promise<string> {
  const models = await api.models();
  const aliases = new Set(models.flatMap((model) => model.aliases ?? []));
  probe.observe("modelAliases", {
    "own-rows": models.some(({ id }) => aliases.has(id)),
    "listed-once": true,
  });
  const model = models.find(
    (card) => card.capabilities.completion_chat && !card.deprecation && !card.archived,
  );
  if (!model) throw new Error("The workspace has no chat model, so it can have no scorer.");
  return model.id;
}

async function checkAggregate(probe: Probe): Promise<void> {
  const path = "/spans/evaluations/aggregate";
  const body = {
    metric: { measure: "score_label", aggregation: "count" },
    search_expression: "evaluation_name = 'none'",
  };
  const refusal = await probe.refusal("POST", path, body);
  if (refusal?.status === 403)
    return void probe.report.skipped.push("emptyAggregate: this key cannot read results.");
  const { data } = await probe.send("POST", path, body, z.object({ data: z.array(z.unknown()) }));
  probe.observe("emptyAggregate", { "one-row": data.length === 1, "no-rows": data.length === 0 });
}

/** `beforeCreating` runs before the one write that cannot be undone, and may throw to prevent it. */
export async function checkContract(
  api: MistralApi,
  beforeCreating: () => Promise<void>,
): Promise<ContractReport> {
  const probe = new Probe(api.transport);
  const { report } = probe;
  const isUser = (await api.whoami()).principal.principal_type === "user";
  const model = await checkModels(probe, api);
  report.scorer =
    (await findProbeScorer(api)) ?? (await beforeCreating().then(() => createProbeScorer(probe, model)));
  report.skipped.push(
    isUser ? "serviceAccounts: it needs a service account's key." : "Live evals: they need a user's key.",
  );

  // What was learnt before a failure is still worth reporting.
  const note = (error: unknown): void => {
    if (!(error instanceof ApiError)) throw error;
    report.error ??= error.message;
  };
  try {
    if (isUser) await deleteLiveEvals(probe, api);
    await checkVersions(probe, api, model);
    await checkDescriptions(probe);
    await checkScorerErrors(probe, model);
    await resetScorer(probe, model);
    await checkSearch(probe, api);
    await checkAggregate(probe);
    await (isUser ? checkLiveEvals(probe, api, model) : checkServiceAccount(probe));
  } catch (error) {
    note(error);
  }
  if (isUser) await deleteLiveEvals(probe, api).catch(note);
  return report;
}

export function contractHolds({ assumptions, error }: ContractReport): boolean {
  return error === null && assumptions.every(({ holds }) => holds);
}
