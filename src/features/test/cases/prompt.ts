// A case as one version of a judge reads it: it becomes a span, and is rendered as any span is.
import { keysOfSource, mappedPrompt } from "../../../judging/prompt";
import { attributeOf, type Attributes, type AttributeValue } from "../../../judging/spans/span";
import { INPUT_MESSAGES, parseTemplate, type Template } from "../../../languages/template";
import type { Mapping } from "../../../model/live-eval/requests";
import { folded, type Case } from "./case";

const TRANSCRIPT = "transcript";
/** Where a case's own variable stands in its span. No exporter writes such a key. */
const keyOfVariable = (name: string): string => `\0${name}`;
/** A column "Order total" gives `order_total`. */
export const looseName = (name: string): string => folded(name).replace(/[ -]/g, "_");

function lookUp(values: Attributes, name: string): AttributeValue | undefined {
  if (Object.hasOwn(values, name)) return attributeOf(values, name);
  const wanted = looseName(name);
  const key = Object.keys(values).find((it) => looseName(it) === wanted);
  return key === undefined ? undefined : attributeOf(values, key);
}

interface CaseSpan {
  mapping: Mapping;
  attributes: Attributes;
}

export class CasePrompt {
  private readonly spans = new WeakMap<Case, CaseSpan>();
  private readonly template: Template;
  private readonly attributeKeys: string[];

  /** `mappings` are those of the live evals that attach the scorer. The first that a case fills wins. */
  constructor(
    source: string,
    private readonly mappings: Mapping[],
  ) {
    this.template = parseTemplate(source);
    const mapped = mappings.flatMap((mapping) => Object.values(mapping)).flatMap(keysOfSource);
    this.attributeKeys = [...new Set([...this.template.attributeKeys, ...mapped])];
  }

  /** All that a case's variable may be named, to be read. */
  get names(): string[] {
    return [...this.template.variables, TRANSCRIPT, ...this.attributeKeys];
  }

  /** The first name that the prompt reads without a guard and that the case leaves empty, and what could fill it. */
  unfilled(one: Case): { name: string; sources: string[] } | undefined {
    const { mapping, attributes } = this.spanOf(one);
    const isFilled = (name: string): boolean =>
      name === TRANSCRIPT ? fills(attributes, TRANSCRIPT) : Object.hasOwn(mapping, name);
    const variables = [...this.template.variables, TRANSCRIPT];
    const use = this.template.uses.find(
      ({ name, guarded }) => !guarded && variables.includes(name) && !isFilled(name),
    );
    return (
      use && { name: use.name, sources: use.name === TRANSCRIPT ? [TRANSCRIPT] : this.sourcesOf(use.name) }
    );
  }

  /** Throws a `RenderError`. */
  render(one: Case): string {
    const { mapping, attributes } = this.spanOf(one);
    return mappedPrompt(this.template, mapping)(attributes);
  }

  private sourcesOf(name: string): string[] {
    return [
      ...new Set(this.mappings.flatMap((mapping) => (Object.hasOwn(mapping, name) ? mapping[name]! : []))),
    ];
  }

  private spanOf(one: Case): CaseSpan {
    if (!this.spans.has(one)) this.spans.set(one, this.newSpan(one));
    return this.spans.get(one)!;
  }

  private newSpan(one: Case): CaseSpan {
    const attributes: Record<string, AttributeValue> = { ...one.attributes };
    for (const key of this.attributeKeys) {
      // In a table, an attribute without a dot in its name cannot be told from a variable.
      const value = lookUp(one.attributes, key) ?? lookUp(one.variables, key);
      if (value !== undefined) attributes[key] = value;
    }
    // Text in place of messages is read as it is.
    const transcript = lookUp(one.variables, TRANSCRIPT);
    if (transcript !== undefined && !fills(attributes, TRANSCRIPT)) attributes[INPUT_MESSAGES] = transcript;

    const sources = this.template.variables.flatMap((name) => {
      const mapped = this.sourcesOf(name).find((source) => fills(attributes, source));
      // A table has no other way to give variables of these two names.
      const column = mapped === undefined && (name === "input" || name === "output") ? one[name] : undefined;
      const given = lookUp(one.variables, name) ?? column;
      if (given === undefined) return mapped === undefined ? [] : [[name, mapped] as const];
      attributes[keyOfVariable(name)] = given;
      return [[name, keyOfVariable(name)] as const];
    });
    return { mapping: Object.fromEntries(sources), attributes };
  }
}

function fills(attributes: Attributes, source: string): boolean {
  return keysOfSource(source).some((key) => attributeOf(attributes, key) !== undefined);
}
