// Synthetic spans and live evals for bench/replay.ts. The same count gives the same file.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { seededRandom } from "../src/judging/spans/reservoir";
import type { JudgeRule, LiveEvalRules } from "../src/judging/rules";

const SERVICES = 40;
const MODELS = ["mistral-small-latest", "mistral-medium-latest", "mistral-large-latest", "codestral-latest"];
const TOPICS = ["refund", "invoice", "delivery", "password", "warranty", "discount", "address", "upgrade"];

const attribute = (key: string, value: string | number): object => ({
  key,
  value: typeof value === "string" ? { stringValue: value } : { intValue: String(value) },
});
const messages = (role: string, content: string): string =>
  JSON.stringify([{ role, parts: [{ type: "text", content }] }]);

/** One request a line with one span each, so that no span shares the work on its resource with another. */
function* lines(count: number): Generator<string> {
  const random = seededRandom(7);
  const below = (bound: number): number => Math.floor(random() * bound);
  for (let number = 0; number < count; number++) {
    const start = 1_800_000_000_000 + Math.floor((number * 86_400_000) / count);
    const topic = TOPICS[below(TOPICS.length)]!;
    const attributes = [
      attribute("gen_ai.operation.name", random() < 0.8 ? "chat" : "embeddings"),
      attribute("gen_ai.request.model", MODELS[below(MODELS.length)]!),
      attribute("gen_ai.usage.output_tokens", below(1000)),
      attribute("gen_ai.input.messages", messages("user", `About my ${topic}, order ${number}?`)),
      attribute("gen_ai.output.messages", messages("assistant", `Your ${topic} takes ${below(30)} days.`)),
      attribute("app.route", `/v${below(3)}/${topic}`),
      ...(random() < 0.9 ? [attribute("user.id", `u${below(100_000)}`)] : []),
    ];
    const span = {
      traceId: number.toString(16).padStart(32, "0"),
      spanId: number.toString(16).padStart(16, "0"),
      name: "chat",
      startTimeUnixNano: `${start}000000`,
      endTimeUnixNano: `${start + 900}000000`,
      attributes,
    };
    const resource = { attributes: [attribute("service.name", `service-${below(SERVICES)}`)] };
    yield `${JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ spans: [span] }] }] })}\n`;
  }
}

export function writeSpans(path: string, count: number): Promise<void> {
  return pipeline(lines(count), createWriteStream(path));
}

/** Ten shapes, which use every operator. Three name no value that an index could look up. */
function filtersOf(number: number, edit: number): string[] {
  const service = (offset = 0): string =>
    `'service-${(number * 7 + offset + Math.floor(number / 10)) % SERVICES}'`;
  const topic = TOPICS[Math.floor(number / 10) % TOPICS.length]!;
  const tokens = "gen_ai.usage.output_tokens";
  return [
    [`service.name = ${service(edit)}`],
    [`service.name = ${service()} AND gen_ai.operation.name = 'chat' AND ${tokens} >= ${number + edit}`],
    [`service.name IN (${service()}, ${service(1)}, ${service(2 + edit)}) AND user.id EXISTS`],
    [
      `service.name = ${service()} gen_ai.request.model != 'codestral-latest'`,
      `service.name = ${service(9 + edit)}`,
    ],
    [`service.name = ${service(edit)} AND gen_ai.input.messages REGEXP '(?i)${topic}, order \\d+'`],
    [
      `(service.name = ${service()} OR service.name = ${service(3 + edit)}) AND NOT app.route LIKE '/v_/${topic}'`,
    ],
    [
      `gen_ai.request.model = '${MODELS[number % 3]}' AND ${tokens} BETWEEN ${number * 5} AND ${number * 5 + 200 + edit}`,
    ],
    [`${tokens} > ${850 + number + edit} AND gen_ai.request.model ILIKE 'MISTRAL-%'`],
    [`app.route REGEXP '^/v[${edit}2]/${topic}$' AND service.name NOT IN (${service()})`],
    [`gen_ai.output.messages CONTAINS '${topic} takes ${1 + edit}' AND error.type NOT EXISTS`],
  ][number % 10]!;
}

/** Each of the 40 scorers is shared by five live evals, so that double scoring is looked for too. */
function judgeOf(number: number, place: number): JudgeRule {
  const scorer = (number * 2 + place) % 40;
  const rubric = `Rule ${scorer}: the answer is right, complete and polite.\n`.repeat(15);
  return {
    id: `scorer-${scorer}`,
    name: `Scorer ${scorer}`,
    version: 1,
    config: {
      model: "mistral-small-latest",
      prompt_template: `${rubric}{% if route %}Route: {{ route | upper }}{% endif %}\n{{ transcript }}`,
      output_spec: { type: "boolean" },
    },
    mapping: { route: "app.route" },
    sampling: place
      ? { type: "attribute_hash", attribute: "user.id", percentage: 10 }
      : { type: "probabilistic", percentage: 20 },
  };
}

/** The plan edits the filters of one in seven. */
export function liveEvals(count: number): LiveEvalRules[] {
  return Array.from({ length: count }, (_, number) => {
    const judges = [judgeOf(number, 0), judgeOf(number, 1)];
    return {
      stack: null,
      address: `evalform_live_eval.e${number}`,
      name: `Live eval ${number}`,
      before: { running: true, filters: filtersOf(number, 0), judges },
      after: { running: true, filters: filtersOf(number, Number(number % 7 === 0)), judges },
    };
  });
}
