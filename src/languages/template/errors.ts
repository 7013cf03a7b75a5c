/** Lines and columns count from 1, and columns count characters. */
export interface Position {
  line: number;
  column: number;
}

/** A template that a scorer cannot have. The message leaves the position to `line` and `column`. */
export class TemplateError extends Error implements Position {
  override readonly name = "TemplateError";
  readonly line: number;
  readonly column: number;
  readonly reason: "syntax" | "forbidden";

  constructor(message: string, position: Position, reason: "syntax" | "forbidden" = "syntax") {
    super(message);
    this.line = position.line;
    this.column = position.column;
    this.reason = reason;
  }
}

/**
 * `failed`: Jinja2 fails on these values too. `limit`: past one of our bounds. `unsupported`: valid
 * Jinja2 that we cannot render. The last two say nothing about what the hosted service would do.
 */
export type RenderFailure = "failed" | "limit" | "unsupported";

/** A valid template that could not be rendered. The message never quotes a value, which may be private. */
export class RenderError extends Error {
  override readonly name = "RenderError";
  readonly reason: RenderFailure;
  /** The place of the expression that failed. */
  line?: number;
  column?: number;

  constructor(message: string, reason: RenderFailure = "failed") {
    super(message);
    this.reason = reason;
  }
}

export function unsupported(what: string): RenderError {
  return new RenderError(`${what} is not supported in local rendering`, "unsupported");
}
