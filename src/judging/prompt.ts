// A span as one judge reads it: the mapping filled, then the template rendered.
import type { Mapping } from "../model/live-eval/requests";
import {
  formatTranscript,
  INPUT_MESSAGES,
  OUTPUT_MESSAGES,
  parseTemplate,
  type RenderInput,
  type Template,
} from "../languages/template";
import { attributeOf, type Attributes, type AttributeValue } from "./spans/span";

const MESSAGE_SOURCES: ReadonlyMap<string, string[]> = new Map([
  ["transcript", [INPUT_MESSAGES, OUTPUT_MESSAGES]],
  ["input_messages", [INPUT_MESSAGES]],
  ["output_messages", [OUTPUT_MESSAGES]],
]);

/** The attributes that a mapping's source reads. One of them is enough to fill it. */
export function keysOfSource(source: string): string[] {
  return MESSAGE_SOURCES.get(source) ?? [source];
}

function valueOfSource(source: string, attributes: Attributes): AttributeValue | undefined {
  const keys = MESSAGE_SOURCES.get(source);
  return keys ? formatTranscript(attributes, keys) : attributeOf(attributes, source);
}

export type Prompt = (attributes: Attributes, observer?: RenderInput["observer"]) => string;

/** Throws a `TemplateError`, and the function that it gives throws a `RenderError`. */
export function compilePrompt(promptTemplate: string, mapping: Mapping): Prompt {
  return mappedPrompt(parseTemplate(promptTemplate), mapping);
}

export function mappedPrompt(template: Template, mapping: Mapping): Prompt {
  // The built-ins are no variables, so they win over a mapping of the same name.
  const used = Object.entries(mapping).filter(([name]) => template.variables.includes(name));
  return (attributes, observer) => {
    const filled = used.map(([name, source]) => [name, valueOfSource(source, attributes)] as const);
    return template.render({
      variables: Object.fromEntries(filled.filter(([, value]) => value !== undefined)),
      attributes,
      observer,
    });
  };
}
