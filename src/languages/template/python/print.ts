// Values as text: Python's `str` and `repr`, HTML and JSON.
import { escapeCharacter } from "../syntax/literals";
import { joinText, repeatText, replaceEach } from "./budget";
import { sorted } from "./compare";
import { floatText } from "./digits";
import { cannot, Dict, Markup, Sequence, textOf, Undefined, type Value } from "./values";

const ESCAPES = new Map(Object.entries({ "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\", "'": "\\'" }));
const ENTITIES = new Map(
  Object.entries({ "&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&#39;", '"': "&#34;" }),
);

export function str(value: Value): string {
  return textOf(value) ?? (value instanceof Undefined ? "" : repr(value));
}

function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const special = mark === "'" ? /(?! )[\\'\p{C}\p{Z}]/gu : /(?! )[\\\p{C}\p{Z}]/gu;
  return mark + replaceEach(text, special, ([found]) => ESCAPES.get(found) ?? escapeCharacter(found)) + mark;
}

/** With `sortKeys`, as `pprint` writes what fits a line. */
export function repr(value: Value, sortKeys = false): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number") return floatText(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value === "boolean" || value === null) return value === null ? "None" : value ? "True" : "False";
  const inner = (item: Value): string => repr(item, sortKeys);
  switch (value.type) {
    case "Markup":
      return `Markup(${quote(value.text)})`;
    case "Namespace":
      return `<Namespace ${repr(value.attributes)}>`;
    case "Undefined":
      return value.type;
    case "function":
    case "generator":
      // Python adds a memory address.
      return `<${value.type} object>`;
    case "dict": {
      const entries = sortKeys ? sorted(value.entries(), ([key]) => key) : value.entries();
      return `{${joinText(entries, ", ", ([key, item]) => `${inner(key)}: ${inner(item)}`)}}`;
    }
    case "range":
      return `range(${value.bounds?.slice(0, value.bounds[2] === 1n ? 2 : 3).join(", ")})`;
    case "tuple":
      return `(${joinText(value.items, ", ", inner)}${value.items.length === 1 ? "," : ""})`;
    case "list":
      return `[${joinText(value.items, ", ", inner)}]`;
    default:
      return `${value.type}([${joinText(value.items, ", ", inner)}])`;
  }
}

export function ascii(value: Value): string {
  return replaceEach(repr(value), /\P{ASCII}/gu, ([found]) => escapeCharacter(found));
}

export function escapeHtml(value: Value): string {
  return value instanceof Markup
    ? value.text
    : replaceEach(str(value), /[&<>'"]/g, ([found]) => ENTITIES.get(found) ?? "");
}

/** Text of the same kind as `model`: safe if that is. */
export function textLike(model: Value, text: string): string | Markup {
  return model instanceof Markup ? new Markup(text) : text;
}

/** How a value enters `host`: what is put into safe text is escaped first. */
export function strFor(host: Value): (value: Value) => string {
  return host instanceof Markup ? escapeHtml : str;
}

function jsonString(text: string): string {
  const unit = ([found]: string[]): string => `\\u${found?.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return replaceEach(JSON.stringify(text), /[<>&'\x7f-\uffff]/g, unit);
}

/** As the `tojson` filter writes it: sorted keys, ASCII only, and safe inside HTML. */
export function json(value: Value, indent: string | null, depth = 0): string {
  function container<T>(open: string, items: T[], close: string, write: (item: T) => string): string {
    if (indent === null || items.length === 0) return open + joinText(items, ", ", write) + close;
    const margin = `\n${repeatText(indent, depth)}`;
    return open + margin + indent + joinText(items, `,${margin}${indent}`, write) + margin + close;
  }
  if (value instanceof Sequence && (value.type === "list" || value.type === "tuple")) {
    return container("[", value.items, "]", (item) => json(item, indent, depth + 1));
  }
  if (value instanceof Dict) {
    const entries = sorted(value.entries(), ([key]) => key);
    const write = ([key, item]: [Value, Value]): string =>
      `${jsonString(textOf(key) ?? jsonScalar(key))}: ${json(item, indent, depth + 1)}`;
    return container("{", entries, "}", write);
  }
  const text = textOf(value);
  return text === undefined ? jsonScalar(value) : jsonString(text);
}

function jsonScalar(value: Value): string {
  if (typeof value === "object" && value !== null) throw cannot("make JSON of", value);
  return typeof value === "number" && Number.isFinite(value) ? floatText(value) : String(value);
}
