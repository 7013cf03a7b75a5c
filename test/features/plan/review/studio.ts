// What people do in Studio meanwhile, and what a workspace holds, in the report's own labels.
import fc from "fast-check";
import type { Workspace } from "../../../../src/workspace";
import { SCORER_VALUES, TEAMS } from "./code";

export const studioEdit = fc.record({
  team: fc.constantFrom(...TEAMS),
  kind: fc.constantFrom(
    "prompt",
    "describe",
    "pause",
    "filter",
    "recopy",
    "attach twice",
    "detach",
    "delete",
  ),
});

const configOf = (prompt: number) => ({
  model: SCORER_VALUES.model[0]!,
  prompt_template: SCORER_VALUES.prompt_template[prompt]!,
  output_spec: { type: "numeric" as const, min: 1, max: 5 },
  params: { temperature: 0.5 },
});

export function createInStudio({ studio }: Workspace, team: number) {
  const [a, b] = ["a", "b"].map((it) => studio.createScorer({ name: it + team, config: configOf(0) }).slug);
  const selectors = [{ source_kind: "span" as const, filter: "tenant = 'a'" }];
  const definitions = [{ slug: a! }, { slug: b! }];
  return { a, b, l: studio.createLiveEval({ name: `l${team}`, selectors, definitions }).id };
}

export function editInStudio({ studio }: Workspace, { team, kind }): void {
  const scorer = studio.scorers().find(({ name }) => name.startsWith(`a${team}`));
  const liveEval = studio.liveEvals().find(({ name }) => name.startsWith(`l${team}`));
  if (!scorer || !liveEval) return;
  const update = (body: object) => studio.updateLiveEval(liveEval.id, body);
  const definitions = liveEval.pipeline_configs.map(({ scorer_slug: slug, sampling, definition }) => ({
    slug,
    sampling,
    mapping: definition.mapping,
  }));
  if (kind === "prompt") studio.editScorer(scorer.slug, { config: configOf(2) });
  if (kind === "describe")
    studio.editScorer(scorer.slug, { description: update({ description: "Theirs" }).description });
  if (kind === "pause") update({ enabled: !liveEval.enabled });
  if (kind === "filter") update({ selectors: [{ source_kind: "span", filter: "tenant = 'c'" }] });
  if (kind === "recopy") update({ definitions });
  if (kind === "attach twice") update({ definitions: [...definitions, definitions[0]] });
  if (kind === "detach") update({ definitions: definitions.slice(-1) });
  if (kind === "delete") studio.deleteLiveEval(liveEval.id);
}

/** By a name's first word, which no edit changes: each label with its value. */
export function contentsOf({ studio }: Workspace): Record<string, Record<string, unknown>> {
  const scorers = studio.scorers().map(({ slug, name, description, latest_version: { version, config } }) => {
    const { model, output_spec: output, params, prompt_template: prompt } = config;
    return { id: slug, name, description: description || null, model, output, ...params, prompt, version };
  });
  const liveEvals = studio
    .liveEvals()
    .map(({ id, name, description, selectors, enabled, pipeline_configs }) => {
      const copies = pipeline_configs.map((it) => ({ ...it, of: it.scorer_slug.slice(0, 2) }));
      return {
        id,
        name,
        description: description || null,
        filter: selectors[0]!.filter,
        state: enabled ? "running" : "paused",
        scorer: copies.map(({ of }) => of).sort(),
        ...Object.fromEntries(
          copies.flatMap(({ of, scorer_version, sampling, definition: { mapping } }) => [
            [`version of ${of}`, scorer_version],
            [`mapping of ${of}`, mapping?.x],
            [`sampling of ${of}`, sampling],
          ]),
        ),
      };
    });
  return Object.fromEntries([...scorers, ...liveEvals].map((it) => [it.name.split(" ")[0], it]));
}
