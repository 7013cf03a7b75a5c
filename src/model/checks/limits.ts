// Holds a resource's attributes against the API's schemas, as far as they are known.
import type { ZodType } from "zod";
import { isKnown, UNKNOWN } from "../draft";
import { error, pathWords, type Path, type Problem } from "../problem";
import { quoted } from "../text";
import { ours, quote, say, type Words } from "../words";

/** How messages call a resource: `Scorer "Tone"`. */
export function titleOf(kind: "Scorer" | "Live eval", name: unknown): Words {
  // One wording for a name that is unknown or withheld, so that the engine folds the repeats of a warning.
  const nameless = `This ${kind.toLowerCase()}`;
  if (typeof name !== "string") return ours(nameless);
  return quote(`${kind} ${quoted(name.slice(0, 200))}`, nameless, ["name"]);
}

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce(
    (at, step) => (at === UNKNOWN ? at : (at as Record<Path[0], unknown> | null)?.[step]),
    value,
  );
}

export function invalidValue(title: Words, path: Path, rule: Words): Problem {
  return error(
    "invalid-value",
    path,
    say`${title}: ${pathWords(path)} ${rule}.`,
    "Change the value: the API would not take it.",
  );
}

export function checkLimits(title: Words, schema: ZodType, value: unknown): Problem[] {
  return (schema.safeParse(value).error?.issues ?? [])
    .map(({ path, message }) => ({ path: path as Path, message }))
    .filter(({ path }) => isKnown(valueAt(value, path)))
    .map(({ path, message }) =>
      // The schemas' messages name types and limits, and never the value.
      invalidValue(title, path, ours(message.replace(/^Invalid input: expected/, "must be of type"))),
    );
}

/** The API drops the keys of another variant, such as labels on a numeric scale, without a word. */
export function checkStrayKeys(title: Words, schema: ZodType<object>, value: unknown, path: Path): Problem[] {
  const { data } = schema.safeParse(value);
  if (!data) return [];
  const { type, ...given } = value as Record<string, unknown>;
  return Object.keys(given)
    .filter((key) => given[key] != null && given[key] !== UNKNOWN && !(key in data))
    .map((key) =>
      invalidValue(
        title,
        [...path, key],
        say`does not belong to ${quote(`type "${String(type)}"`, "this type")}`,
      ),
    );
}
