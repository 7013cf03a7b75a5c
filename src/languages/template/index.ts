// The subset of Jinja2 that a scorer's prompt may use.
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
export { BUILT_INS } from "./names";
export type { RenderInput };
export { formatTranscript, INPUT_MESSAGES, OUTPUT_MESSAGES } from "./transcript";

export interface Template extends Usage {
  /** What the API lists as the scorer's variables: sorted, and without the built-ins. */
  variables: string[];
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
  return {
    variables,
    ...findUsage(statements, source),
    render: (input = {}) => render(program, input),
  };
}
