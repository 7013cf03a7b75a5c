// Sums up a scorer version for the live evals that attach it.
import { BUILT_INS, type Template } from "../../languages/template";
import { configHash } from "./hash";
import { templateOf } from "../parsed";
import type { Scorer } from "../responses";
import type { OutputSpec, ScorerConfig } from "./requests";
import type { ScorerFacts, ScorerRef } from "./declaration";
import { scaleText } from "./scale";
import { normalText } from "../text";

export const REQUIRED = "required";
export const OPTIONAL = "optional";

const CONVERSATION_SOURCE =
  /^(transcript|(input|output)_messages|gen_ai\.(input|output)\.messages|gen_ai\.tool\.call\.(arguments|result))$/;

/** Whether a mapping source or an attribute holds a part of the conversation. */
export function holdsConversation(source: string): boolean {
  return CONVERSATION_SOURCE.test(source);
}

function outputText(spec: OutputSpec): string {
  return scaleText(
    spec.type === "categorical" ? { ...spec, labels: spec.labels.map(normalText).sort() } : spec,
  );
}

function variableUsage({ variables, uses }: Template): Record<string, string> {
  const usage = new Map(variables.map((name) => [name, OPTIONAL]));
  for (const { name, guarded, path } of uses) {
    const sofar = usage.get(name);
    if (sofar !== OPTIONAL && sofar !== REQUIRED) continue;
    // No guard saves `gen_ai.request.model`: it is never the attribute that it looks like.
    if (path !== null && (!guarded || name === "gen_ai" || path.split(".").length > 2)) usage.set(name, path);
    else if (!guarded) usage.set(name, REQUIRED);
  }
  return Object.fromEntries(usage);
}

function readsConversation({ uses, attributeKeys }: Template): boolean {
  const transcripts = [...BUILT_INS].filter((name) => name !== "attr");
  return uses.some(({ name }) => transcripts.includes(name)) || attributeKeys.some(holdsConversation);
}

/** `reported` are the variables by the server's word. They stand in when it holds a prompt that we cannot parse. */
export function factsOf(config: ScorerConfig, reported: string[] = []): ScorerFacts {
  const output = outputText(config.output_spec);
  const template = templateOf(config.prompt_template);
  if (template instanceof Error) {
    const variables = Object.fromEntries(reported.map((name) => [name, OPTIONAL]));
    return { output, variables, reads_conversation: true };
  }
  return { output, variables: variableUsage(template), reads_conversation: readsConversation(template) };
}

export function refOf({ slug, name, latest_version: { version, config, variables } }: Scorer): ScorerRef {
  return {
    slug,
    name: normalText(name),
    version,
    config_hash: configHash(config),
    ...factsOf(config, variables),
  };
}
