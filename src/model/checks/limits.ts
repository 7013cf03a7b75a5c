// Holds a resource's attributes against the API's schemas, as far as they are known.
import type { ZodType } from "zod";
import { isKnown, UNKNOWN } from "../draft";
import { error, pathText, type Path, type Problem } from "../problem";
import { quoted } from "../text";

/** How messages call a resource: `Scorer "Tone"`. */
export function titleOf(kind: "Scorer" | "Live eval", name: unknown): string {
  return typeof name === "string" ? `${kind} ${quoted(name.slice(0, 200))}` : kind;
}

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce(
    (at, step) => (at === UNKNOWN ? at : (at as Record<Path[0], unknown> | null)?.[step]),
    value,
  );
}

export function invalidValue(title: string, path: Path, rule: string): Problem {
  return error(
    "invalid-value",
    path,
    `${title}: ${pathText(path)} ${rule}.`,
    "Change the value: the API would not take it.",
  );
}

export function checkLimits(title: string, schema: ZodType, value: unknown): Problem[] {
  return (schema.safeParse(value).error?.issues ?? [])
    .map(({ path, message }) => ({ path: path as Path, message }))
    .filter(({ path }) => isKnown(valueAt(value, path)))
    .map(({ path, message }) =>
      invalidValue(title, path, message.replace(/^Invalid input: expected/, "must be of type")),
    );
}

/** The API drops the keys of another variant, such as labels on a numeric scale, without a word. */
export function checkStrayKeys(
  title: string,
  schema: ZodType<object>,
  value: unknown,
  path: Path,
): Problem[] {
  const { data } = schema.safeParse(value);
  if (!data) return [];
  const { type, ...given } = value as Record<string, unknown>;
  return Object.keys(given)
    .filter((key) => given[key] != null && given[key] !== UNKNOWN && !(key in data))
    .map((key) => invalidValue(title, [...path, key], `does not belong to type "${String(type)}"`));
}
