// Refusals, in each of the shapes in which Mistral's host gives them.
import type * as z from "zod";
import { pathText, type Path } from "../model/problem";
import { FilterError } from "../languages/filter";
import type { Readings } from "./readings";

export type ErrorShape = "observability" | "fastapi" | "detail" | "gateway" | "platform";

export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string | null,
    message: string,
    readonly shape: ErrorShape = "observability",
    readonly location: Path = [],
  ) {
    super(message);
  }

  body(requestId: string): unknown {
    const { message, code, location } = this;
    switch (this.shape) {
      case "observability": {
        const place = location.length > 0 ? `${pathText(location)}: ` : "";
        return { detail: { message: place + message, error_code: code } };
      }
      case "fastapi":
        return { detail: [{ loc: location, msg: message, type: "value_error" }] };
      case "detail":
        return { detail: message };
      case "gateway":
        return { message, request_id: requestId };
      case "platform": {
        const type = this.status === 429 ? "rate_limited" : "api_error";
        return { object: "error", message, type, param: null, code };
      }
    }
  }
}

export const invalid = (message: string): Refusal => new Refusal(422, "VALIDATION_ERROR", message);
export const unauthorized = (): Refusal => new Refusal(401, null, "Invalid API Key", "detail");
export const rateLimited = (): Refusal => new Refusal(429, "1300", "Rate limit exceeded", "platform");
export const noRoute = (): Refusal => new Refusal(404, null, "no Route matched with those values", "gateway");

export function checked<T>(schema: z.ZodType<T>, value: unknown, part: string, readings: Readings): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { message, path } = result.error.issues[0]!;
  throw new Refusal(422, "VALIDATION_ERROR", message, readings.schemaErrors, [part, ...(path as Path)]);
}

/** Any other error passes through. */
export function filterRefusal(error: unknown): unknown {
  if (!(error instanceof FilterError)) return error;
  const message = `Invalid filter, column ${error.column}: ${error.message}`;
  return new Refusal(422, "TRACES_FILTER_QUERY_PARSE_ERROR", message);
}
