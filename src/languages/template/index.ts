// The subset of Jinja2 that a scorer's prompt may use.
import { findFaults, type Fault, type TextVariables } from "./analysis/faults";
import { findPlaceholders, type Placeholder } from "./analysis/placeholders";
import { findScopes } from "./analysis/scopes";
import { findUsage, type Usage } from "./analysis/usage";
import { validate } from "./analysis/validate";
import type { RenderInput } from "./render/outside";
import { render } from "./render/render";
import { Source } from "./syntax/source";
import { parse } from "./syntax/statements";

export type { Pitfall, Use } from "./analysis/usage";
export { RenderError, TemplateError } from "./errors";
export { Float } from "./float";
export { BUILT_INS, FILTER_NAMES, GLOBALS, TEST_NAMES } from "./names";
export type { Fault, Placeholder, RenderInput, TextVariables };
export { formatTranscript, INPUT_MESSAGES, OUTPUT_MESSAGES } from "./transcript";

export interface Template extends Usage {
  /** What the API lists as the scorer's variables: sorted, and without the built-ins. */
  variables: string[];
  /** Other tools' placeholders in the prose. */
  placeholders(): Placeholder[];
  /** The expressions that fail, or give nothing of use, on every span. */
  faults(texts?: TextVariables): Fault[];
  /** Throws a RenderError. */
  render(input?: RenderInput): string;
}

/** Throws a TemplateError. */
export function parseTemplate(text: string): Template {
  const source = new Source(text);
  const statements = parse(source);
  validate(statements, source);
  const { variables, locals } = findScopes(statements, source);
  const program = { source, statements, locals };
  let placeholders: Placeholder[] | undefined;
  let faults: Fault[] | undefined;
  return {
    variables,
    ...findUsage(statements, source),
    placeholders: () => (placeholders ??= findPlaceholders(statements, source)),
    faults: (texts) =>
      texts ? findFaults(statements, source, texts) : (faults ??= findFaults(statements, source, new Map())),
    render: (input = {}) => render(program, input),
  };
}
