// What the check tries on live evals. They are paused from start to end, so no judge runs.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { MistralApi } from "../../api/client";
import { configHash } from "../../model/scorer/hash";
import type { UpdatePipeline } from "../../model/live-eval/requests";
import { pipelineResponse, type Pipeline } from "../../model/responses";
import { runningJudges } from "../../model/live-eval/running";
import { isNotFound } from "../../api/http/errors";
import { NAME, type Probe } from "./probe";
import { builtInScorer, editScorer, probeConfig } from "./scorer";

const selectors = [{ source_kind: "span" as const, filter: "evalform.contract_check  =  'never'" }];

const pathOf = ({ id }: Pipeline): string => `/pipelines/${id}`;

function bodyOf(probe: Probe, name: string): object {
  return {
    name,
    description: "Temporary",
    enabled: false,
    selectors,
    definitions: [{ slug: probe.report.scorer }],
  };
}

function update(probe: Probe, liveEval: Pipeline, body: UpdatePipeline): Promise<Pipeline> {
  return probe.send("PUT", pathOf(liveEval), body, pipelineResponse);
}

/** Also those of a run that was cut off. One with another name or without our scorer is someone else's. */
export async function deleteLiveEvals(probe: Probe, api: MistralApi): Promise<void> {
  await probe.settle();
  for (const row of await api.liveEvals(NAME)) {
    if (!new RegExp(`^${NAME} [abc]$`, "i").test(row.name)) continue;
    const judges = runningJudges(pipelineResponse.parse(row));
    if (judges.some(({ scorerSlug }) => scorerSlug === probe.report.scorer))
      await api
        .deleteLiveEval(row.id, async () => undefined)
        .catch((error: unknown) => isNotFound(error) || Promise.reject(error));
  }
}

export async function checkLiveEvals(probe: Probe, api: MistralApi, model: string): Promise<void> {
  const create = (name: string): Promise<Pipeline> =>
    probe.send("POST", "/pipelines", bodyOf(probe, name), pipelineResponse);
  const first = await create(`${NAME} a`);
  const second = await create(`${NAME} b`);
  const shown = await Promise.all([
    probe.shows(() => api.liveEval(second.id).then(Boolean)),
    probe.shows(async () => (await api.liveEvals(NAME)).some(({ id }) => id === second.id)),
  ]);
  probe.assume("Reads show a write of a live eval within 30 s", shown.every(Boolean));
  probe.assume("A filter comes back as it was sent", first.selectors[0]?.filter === selectors[0]!.filter);
  probe.assume(
    "A live eval's name is unique",
    (await probe.refusal("POST", "/pipelines", bodyOf(probe, first.name))) !== null,
  );

  const firstLeads = async (): Promise<boolean> =>
    (await api.liveEvals(NAME)).find(({ id }) => id === first.id || id === second.id)?.id === first.id;
  const ledAtFirst = await firstLeads();
  await checkPins(probe, api, first, model);
  await probe.settle();
  const leads = await firstLeads();
  probe.observe("listOrder", {
    "oldest-first": ledAtFirst && leads,
    "newest-first": !ledAtFirst && !leads,
    "last-updated-first": leads,
  });

  const renamed = await update(probe, second, { name: `${NAME} c`, description: null });
  probe.assume(
    "A live eval's `updated_at` rises with a write",
    (renamed.updated_at ?? "") > (second.updated_at ?? ""),
  );
  probe.observe("pipelineSlug", { kept: renamed.slug === second.slug, renewed: true });
  probe.assume("`description: null` clears a live eval's description", !renamed.description);
  const clash = await probe.refusal("PUT", pathOf(second), { name: `${NAME} A` });
  probe.observe("liveEvalNames", { "case-sensitive": !clash, "case-insensitive": true });
  await checkDefinitions(probe, second);

  await api.deleteLiveEval(second.id, async () => undefined);
  probe.assume(
    "A deleted live eval is a 404 in the API's own shape",
    await probe.shows(async () => isNotFound(await probe.refusal("GET", pathOf(second)))),
  );
}

async function checkPins(probe: Probe, api: MistralApi, liveEval: Pipeline, model: string): Promise<void> {
  const slug = probe.report.scorer;
  const pinned = runningJudges(liveEval);
  const latest = (await editScorer(probe, { config: probeConfig(model, "clarity") })).latest_version;
  await probe.settle();
  probe.assume(
    "Editing a scorer leaves a live eval's copy alone",
    isDeepStrictEqual(runningJudges(await api.liveEval(liveEval.id)), pinned),
  );
  const touched = await update(probe, liveEval, { selectors, enabled: false });
  probe.assume(
    "A PUT without `definitions` keeps versions and result names",
    isDeepStrictEqual(runningJudges(touched), pinned),
  );
  probe.assume("A PUT keeps the fields that it leaves out", touched.description === liveEval.description);

  const mapping = { first: "app.first" };
  const sampling = { type: "attribute_hash" as const, attribute: "user.id", percentage: 100 / 3 };
  const definitions = [{ slug, mapping, sampling }];
  const [moved] = runningJudges(await update(probe, liveEval, { definitions }));
  const isLatest =
    moved?.scorerVersion === latest.version && configHash(moved.config) === configHash(latest.config);
  probe.assume("A PUT with `definitions` copies the latest version", isLatest);
  probe.assume(
    "Mapping and sampling come back as they were sent",
    isDeepStrictEqual([moved?.mapping, moved?.sampling], [mapping, sampling]),
  );
  const [resent] = runningJudges(await update(probe, liveEval, { definitions }));
  probe.observe("configSlugs", {
    renewed: resent?.evaluationName !== moved?.evaluationName,
    "renewed-on-change": moved?.evaluationName !== pinned[0]?.evaluationName,
    kept: true,
  });
}

async function checkDefinitions(probe: Probe, liveEval: Pipeline): Promise<void> {
  const slug = probe.report.scorer;
  const path = pathOf(liveEval);
  const attaching = (...slugs: string[]): UpdatePipeline => ({
    definitions: slugs.map((one) => ({ slug: one })),
  });
  await probe.observeStatus("unknownScorer", "PUT", path, attaching(slug, "no-such-scorer-00000000"));
  await probe.observeAcceptance("repeatedScorer", "PUT", path, attaching(slug, slug));
  await probe.observeAcceptance("emptyFilter", "PUT", path, {
    selectors: [{ source_kind: "span", filter: "" }],
  });

  const other = await builtInScorer(probe);
  if (!other || (await probe.refusal("PUT", path, attaching(slug, other)))) {
    return void probe.report.skipped.push("configOrder: there is no built-in scorer that can be attached.");
  }
  const leaderOf = async (...slugs: string[]): Promise<string | undefined> =>
    runningJudges(await update(probe, liveEval, attaching(...slugs)))[0]?.scorerSlug;
  const leaders = [await leaderOf(slug, other), await leaderOf(other, slug)];
  probe.observe("configOrder", {
    "as-sent": isDeepStrictEqual(leaders, [slug, other]),
    reversed: isDeepStrictEqual(leaders, [other, slug]),
    "by-slug": leaders.every((leader) => leader === [slug, other].sort()[0]),
  });
}

/** A service account can create no live eval to try things on, so this asks about one that does not exist. */
export async function checkServiceAccount(probe: Probe): Promise<void> {
  const forbids = async (method: "GET" | "PUT", body?: object): Promise<boolean> =>
    (await probe.refusal(method, `/pipelines/${randomUUID()}`, body))?.status === 403;
  probe.observe("serviceAccounts", {
    "no-access": await forbids("GET"),
    "read-only": await forbids("PUT", { enabled: false }),
    "read-write": true,
  });
}
