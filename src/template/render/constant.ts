// Jinja2 computes what it can of a template while compiling, and never compiles what that makes needless.
import { RenderError } from "../errors";
import type { Value } from "../python/values";
import type { Source } from "../syntax/source";
import type { Expression } from "../syntax/tree";
import { evaluate } from "./evaluate";

/** The value of an expression that needs no name, or undefined. It spends from the running budget. */
export function constantValue(node: Expression, source: Source): Value | undefined {
  const read = (): never => {
    throw new RenderError("Not a constant");
  };
  try {
    return evaluate(node, { source, autoescape: false, volatile: false, read });
  } catch (error) {
    if (error instanceof RenderError && error.reason !== "limit") return undefined;
    throw error;
  }
}
