// The rules of scorers: versions, and what a write must pass.
import stableStringify from "fast-json-stable-stringify";
import { withoutNulls } from "../model/nulls";
import { createScorerSchema, editScorerSchema, type ScorerConfig } from "../model/scorer/requests";
import { parseTemplate, TemplateError } from "../languages/template";
import { BUILT_IN_SCORERS } from "./built-in";
import { checked, invalid, Refusal } from "./errors";
import { newSlug, storedDescription, storedText, timestamp } from "./naming";
import { findModel, type Settings } from "./settings";
import type { ScorerRecord, Store } from "./store";

type Version = ScorerRecord["latest_version"];

export class Scorers {
  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
  ) {}

  all(): ScorerRecord[] {
    return [...BUILT_IN_SCORERS.values(), ...this.store.scorers.values()];
  }

  get(slug: string, statusIfMissing = 404): ScorerRecord {
    const scorer = this.store.scorers.get(slug) ?? BUILT_IN_SCORERS.get(slug);
    if (!scorer) throw new Refusal(statusIfMissing, "SCORER_NOT_FOUND", `Scorer '${slug}' not found`);
    return scorer;
  }

  create(body: unknown): ScorerRecord {
    const { readings } = this.settings;
    const { name, description, config } = checked(createScorerSchema, body, "body", readings);
    const latest_version = this.version(1, config);
    return this.put({
      slug: newSlug(name),
      name: storedText(name, readings),
      description: storedDescription(description, readings),
      created_at: latest_version.created_at,
      updated_at: latest_version.created_at,
      latest_version,
    });
  }

  edit(slug: string, body: unknown): ScorerRecord {
    const { readings } = this.settings;
    const { name, description, config } = checked(editScorerSchema, body, "body", readings);
    const scorer = { ...this.get(slug) };
    if (BUILT_IN_SCORERS.has(slug))
      throw new Refusal(403, "AUTH_FORBIDDEN", "Built-in scorers cannot be edited");
    if (name != null) scorer.name = storedText(name, readings);
    if (description != null || (description === null && readings.nullDescription === "clears")) {
      scorer.description = storedDescription(description, readings);
    }
    const next = config && this.version(scorer.latest_version.version + 1, config);
    if (next && this.canonical(next) !== this.canonical(scorer.latest_version)) scorer.latest_version = next;
    return this.put({ ...scorer, updated_at: timestamp() });
  }

  private put(scorer: ScorerRecord): ScorerRecord {
    this.store.commit({ scorer });
    return scorer;
  }

  /** What the service would hash. Unlike evalform's own hash, it tells line ends and Unicode forms apart. */
  private canonical({ config }: Version): string {
    const params =
      this.settings.readings.emptyParams === "same-version" ? (config.params ?? {}) : config.params;
    return stableStringify(withoutNulls({ ...config, params }));
  }

  private version(version: number, sent: ScorerConfig): Version {
    const { readings } = this.settings;
    const config = { ...sent, prompt_template: storedText(sent.prompt_template, readings) };
    if (readings.unknownModel === "refused" && !findModel(this.settings, config.model)) {
      throw invalid(`Invalid model: ${config.model}`);
    }
    try {
      const sorted = parseTemplate(config.prompt_template).variables;
      const variables = readings.variableOrder === "sorted" ? sorted : sorted.toReversed();
      return { version, config, variables, created_at: timestamp() };
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      const message = `Invalid template, line ${error.line}: ${error.message}`;
      throw new Refusal(Number(readings.badTemplate), "TEMPLATE_SYNTAX_ERROR", message);
    }
  }
}
