// Finds names that look like attributes in the trace explorer, and that no span carries.
import { error, type Path, type Problem } from "../problem";
import { FIELD_ATTRIBUTES, NATIVE_FIELDS } from "../span-fields";
import { named, quote, say, type Words } from "../words";

const BRACKETED = /^(?:span|resource)_attributes\[\s*['"](.*)['"]\s*\]$/i;

/** `where` shows the place, if the name stands inside a longer text. */
export function checkAttribute(title: Words, key: string, path: Path, where = (): Words => say``): Problem[] {
  const field = key.toLowerCase();
  const attribute = FIELD_ATTRIBUTES.get(field) ?? BRACKETED.exec(key)?.[1];
  if (attribute === undefined && !NATIVE_FIELDS.has(field)) return [];
  const [what, fix] =
    attribute === undefined
      ? [say`a field of the span, not an attribute`, say`Record the value as an attribute, or do without it.`]
      : [
          say`the explorer's name for ${quote(attribute, "an attribute")}`,
          say`Write ${quote(attribute, "the attribute's own name")}.`,
        ];
  const detail = say`${where()}A live eval sees raw attributes alone, so it would never find this one. ${fix}`;
  return [error("not-an-attribute", path, say`${title}: ${named(key, "a name")} is ${what}.`, detail)];
}
