// What the check tries on its one scorer.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { MistralApi } from "../../api/client";
import { configHash } from "../../model/scorer/hash";
import { scorerResponse, type Scorer } from "../../model/responses";
import type { EditScorer, ScorerConfig } from "../../model/scorer/requests";
import { compareText } from "../../model/text";
import { isNotFound } from "../../api/http/errors";
import { NAME, type Probe } from "./probe";

const RENAMED = `${NAME} (renamed)`;
const DESCRIPTION = "Left by `evalform check-contract`, which reuses it. It runs nowhere and costs nothing.";

export function probeConfig(model: string, topic = "tone"): ScorerConfig {
  const prompt_template = `{{ second }} {{ first }} {{ third }}\n{{ transcript }}\nRate the ${topic}.`;
  return { model, prompt_template, output_spec: { type: "numeric", min: 1, max: 5 } };
}

/** A run that was cut off may have left it under its other name. */
export async function findProbeScorer(api: MistralApi): Promise<string | undefined> {
  const found = (await api.scorers(NAME)).filter(({ name }) => name === NAME || name === RENAMED);
  return found.map(({ slug }) => slug).sort(compareText)[0];
}

export async function createProbeScorer(probe: Probe, model: string): Promise<string> {
  const body = { name: NAME, description: DESCRIPTION, kind: "llm_judge", config: probeConfig(model) };
  return (await probe.send("POST", "/scorers", body, scorerResponse)).slug;
}

export function editScorer(probe: Probe, body: EditScorer): Promise<Scorer> {
  return probe.send("PATCH", `/scorers/${probe.report.scorer}`, body, scorerResponse);
}

/** Puts it back as it was created. */
export function resetScorer(probe: Probe, model: string): Promise<Scorer> {
  return editScorer(probe, { name: NAME, description: DESCRIPTION, config: probeConfig(model) });
}

export async function checkVersions(probe: Probe, api: MistralApi, model: string): Promise<void> {
  const versionAfter = async (body: EditScorer): Promise<number> =>
    (await editScorer(probe, body)).latest_version.version;
  const config = probeConfig(model);
  const { version, variables } = (await resetScorer(probe, model)).latest_version;
  const sorted = ["first", "second", "third"];
  probe.assume(
    "`variables` lists the template's names without the built-in ones",
    isDeepStrictEqual(variables.toSorted(), sorted),
  );
  probe.observe("variableOrder", { sorted: isDeepStrictEqual(variables, sorted), unsorted: true });
  probe.assume("The same config makes no new version", (await versionAfter({ config })) === version);

  const renamed = await editScorer(probe, { name: RENAMED });
  probe.assume(
    "A rename keeps the scorer's slug and version",
    renamed.slug === probe.report.scorer && renamed.latest_version.version === version,
  );

  const prompt_template = ` Café \${x} ${config.prompt_template}\n`;
  const mark = `${DESCRIPTION} (v${version + 1})`;
  const changed = { ...config, prompt_template, params: { temperature: 0.01, random_seed: 2 ** 40 } };
  probe.assume(
    "A changed config makes the next version",
    (await versionAfter({ name: NAME, description: mark, config: changed })) === version + 1,
  );
  const slug = probe.report.scorer;
  const shown = await Promise.all([
    probe.shows(async () => (await api.scorer(slug)).latest_version.version > version),
    probe.shows(async () =>
      (await api.scorers(NAME)).some((it) => it.slug === slug && it.description === mark),
    ),
  ]);
  probe.assume("Reads show a write of a scorer within 30 s", shown.every(Boolean));
  const { updated_at, latest_version } = await api.scorer(slug);
  const stored = latest_version.config;
  probe.assume("A scorer's `updated_at` rises with a write", (updated_at ?? "") > (renamed.updated_at ?? ""));
  probe.assume("A config comes back as it was sent", configHash(stored) === configHash(changed));
  probe.observe("text", {
    verbatim: stored.prompt_template === prompt_template,
    trimmed: stored.prompt_template === prompt_template.trim(),
  });
  probe.observe("nulls", { echoed: stored.params?.top_p === null, omitted: true });

  const back = (await editScorer(probe, { config })).latest_version;
  probe.assume("A config replaces the old one whole", configHash(back.config) === configHash(config));
  probe.assume("Going back to an older config makes a new version", back.version === version + 2);
  const withEmpty = await versionAfter({ config: { ...config, params: {} } });
  probe.observe("emptyParams", { "same-version": withEmpty === back.version, "new-version": true });
}

export async function checkDescriptions(probe: Probe): Promise<void> {
  const after = async (description: string | null): Promise<unknown> =>
    (await editScorer(probe, { description })).description;
  probe.observe("nullDescription", { clears: !(await after(null)), ignored: true });
  await after(DESCRIPTION);
  const emptied = await after("");
  probe.assume("An empty description clears the old one", !emptied);
  probe.observe("emptyDescription", { kept: emptied === "", null: emptied == null });
}

export async function checkScorerErrors(probe: Probe, model: string): Promise<void> {
  const path = `/scorers/${probe.report.scorer}`;
  const withConfig = (change: object): object => ({ config: { ...probeConfig(model), ...change } });
  await probe.observeStatus("badTemplate", "PATCH", path, withConfig({ prompt_template: "{% if %}" }));
  await probe.observeAcceptance("unknownModel", "PATCH", path, withConfig({ model: "no-such-model" }));
  const refusal = await probe.refusal("PATCH", path, withConfig({ params: { temperature: -1 } }));
  probe.observe("schemaErrors", {
    accepted: !refusal,
    observability: refusal?.code !== undefined,
    fastapi: true,
  });
  const missing = await probe.refusal("GET", "/scorers/no-such-scorer-00000000");
  probe.assume("An unknown scorer is a 404 in the API's own shape", isNotFound(missing));
}

export async function checkSearch(probe: Probe, api: MistralApi): Promise<void> {
  await probe.settle();
  const finds = async (q: string): Promise<boolean> =>
    (await api.scorers(q)).some(({ slug }) => slug === probe.report.scorer);
  probe.assume("`q` finds a part of a name, in any case", await finds(NAME.slice(2, -2).toUpperCase()));
  probe.observe("searchWildcards", { sql: await finds(NAME.replaceAll(" ", "%")), literal: true });
  probe.observe("pastLastPage", {
    empty: !(await probe.refusal("GET", "/scorers?ootb=true&page=1000")),
    refused: true,
  });
}

/** The first of Mistral's own scorers, if there is one. */
export async function builtInScorer(probe: Probe): Promise<string | undefined> {
  const page = z.object({
    scorers: z.object({ results: z.array(z.object({ slug: z.string() })).nullish() }),
  });
  return (await probe.send("GET", "/scorers?ootb=true", undefined, page)).scorers.results?.[0]?.slug;
}
