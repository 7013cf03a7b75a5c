import { jsonLines } from "../../support/spans";

/** A case that tells a scripted judge what each version is to say. */
export const scripted = (id, expected, old, next = old, more = {}) => ({
  id,
  input: `${id} old=${old} new=${next}`,
  output: "An answer.",
  expected,
  ...more,
});

export const many = (count, name, expected, old, next = old) =>
  Array.from({ length: count }, (_, index) => scripted(`${name}-${index}`, expected, old, next));

export const OLD = "Old: {{ transcript }}";
export const NEW = "New: {{ transcript }}";

/** Says what the case tells it to, on the scale that the request asks for. */
export function obedient({ messages: [{ content }], response_format }) {
  const side = content.startsWith("Old") ? "old" : "new";
  const said = new RegExp(`${side}=(\\S+)`).exec(content)[1];
  if (said === "outage") return { status: 503 };
  const { score, label } = response_format.json_schema.schema.properties;
  const reason = `The ${side} reason.`;
  return score ? { reason, score: Number(said) } : { reason, label: label.enum ? said : said === "true" };
}

export const casesFile = (name, cases) => ({ [`cases/${name}.jsonl`]: jsonLines(cases) });
