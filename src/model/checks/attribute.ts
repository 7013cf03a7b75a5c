// Finds names that look like attributes in the trace explorer, and that no span carries.
import { error, type Path, type Problem } from "../problem";
import { FIELD_ATTRIBUTES, NATIVE_FIELDS } from "../span-fields";
import { quoted } from "../text";

const BRACKETED = /^(?:span|resource)_attributes\[\s*['"](.*)['"]\s*\]$/i;

/** `where` shows the place, if the name stands inside a longer text. */
export function checkAttribute(title: string, key: string, path: Path, where = (): string => ""): Problem[] {
  const field = key.toLowerCase();
  const attribute = FIELD_ATTRIBUTES.get(field) ?? BRACKETED.exec(key)?.[1];
  if (attribute === undefined && !NATIVE_FIELDS.has(field)) return [];
  const [what, fix] =
    attribute === undefined
      ? ["a field of the span, not an attribute", "Record the value as an attribute, or do without it."]
      : [`the explorer's name for ${attribute}`, `Write ${attribute}.`];
  const detail = `${where()}A live eval sees raw attributes alone, so it would never find this one. ${fix}`;
  return [error("not-an-attribute", path, `${title}: ${quoted(key)} is ${what}.`, detail)];
}
