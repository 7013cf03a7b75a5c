import fc from "fast-check";
import { messages } from "../../support/spans";
import { findingsFor, following } from "./support";

const [INPUT, OUTPUT] = ["gen_ai.input.messages", "gen_ai.output.messages"];
const BASE64 = Buffer.from(Array.from({ length: 600 }, (_, n) => (n * 37) % 256)).toString("base64");

/** 20 sound conversations. `change` gives the attributes that differ, and `parentOf` a span's parent. */
const spans =
  (change = () => ({}), parentOf = () => "") =>
  async (visit) => {
    for (let n = 0; n < 20; n++) {
      const attributes = {
        [INPUT]: messages("user", `private ${n}?`),
        [OUTPUT]: messages("assistant", `private ${n}.`),
        ...change(n),
      };
      const spanAttributes = Object.fromEntries(
        Object.entries(attributes).filter(([, value]) => value !== undefined),
      );
      visit(
        {
          traceId: "t",
          spanId: `${n}`,
          parentSpanId: `${parentOf(n)}`,
          resourceAttributes: {},
          scopeAttributes: {},
          spanAttributes,
        },
        1,
      );
    }
    return { read: 20, total: 20, seconds: null };
  };
const first = (count, attributes) => spans((n) => (n < count ? attributes : {}));
const ELSEWHERE = { [INPUT]: undefined, [OUTPUT]: undefined };
const inPairs = (n) => (n % 2 ? n - 1 : "");

async function lines(code, source) {
  const findings = await findingsFor(code, source);
  expect(JSON.stringify(findings)).not.toMatch(/private/i);
  return findings.map(({ code, message, detail }) => `${code}: ${message} ${detail}`);
}

describe("printed expressions", () => {
  const source = spans((n) => ({ note: "private", list: ["private"], ...(n < 5 && { tier: "private" }) }));
  test.each([
    [
      "\n{{ format_input_transcript('gen_ai.input.mesages') }}",
      /line 2, .* nothing on 20 of 20.*Did you mean "gen_ai.input.messages"/,
    ],
    [
      "{{ format_output_transcript('gen_ai.output.messages', 'noet') }}",
      /"noet".* 0 of 20.*Did you mean "note"/,
    ],
    ["{% set key = 'noet' %}{% set text = attr(key) %}{{ text }}", /prints nothing.*Did you mean "note"/],
    ["{{ attr('note').title_text }}", /prints nothing on 20 of 20/],
    ["{{ attr('list')[3] | trim }}", /prints nothing on 20 of 20/],
    ["{{ attr('list').0.nope or attr('note').nope }}", /prints nothing on 20 of 20/],
    ["{{ attr('tier') }}", /prints nothing on 15 of 20/],
    ["{{ attr(attr('note')) }}", /prints nothing on 20 of 20/],
  ])("flags %j", async (prompt, finding) => {
    expect(await lines({ prompt }, source)).toEqual([expect.stringMatching(finding)]);
  });

  test.each([
    "{{ format_input_transcript() }}{{ format_output_transcript('gen_ai.output.messages') }}",
    "{{ attr('tier') | default('') | upper }}{{ attr('tier') or '' }}{{ attr('tier') or attr('note') }}",
    "{% if attr('tier') %}{{ attr('tier') }}{% endif %}{{ 'Gold' if attr('tier') == 'gold' }}",
    "{{ '' }}{{ '\\n' * 2 }}{{ 0 }}",
  ])("passes %j", async (prompt) => {
    expect(await lines({ prompt }, source)).toEqual([]);
  });
});

test.each([
  [
    "failed calls",
    first(2, { [OUTPUT]: undefined }),
    /^no-output: .* 2 of 20.*\n {2}gen_ai.output.messages EXISTS$/s,
  ],
  [
    "empty output",
    first(5, { [OUTPUT]: "[]", "error.type": "private" }),
    /^no-output: .*\n {2}error.type NOT EXISTS$/s,
  ],
  [
    "an answer without words",
    first(20, { [OUTPUT]: messages("assistant", "") }),
    /^no-output: .*Record output/,
  ],
  [
    "a redacted attribute",
    first(20, { [INPUT]: "[REDACTED]" }),
    /^redacted-content: .*"gen_ai.input.messages" on 20 of 20/,
  ],
  ["redacted messages", first(4, { [OUTPUT]: messages("assistant", "<redacted>") }), /^redacted-content/],
  ["OpenInference's marker", first(4, { [OUTPUT]: "__REDACTED__" }), /^redacted-content/],
  [
    "base64 in text",
    first(3, { [INPUT]: messages("user", `See ${BASE64}`) }),
    /^encoded-file: .*NOT gen_ai.input.messages REGEXP/s,
  ],
  ["spans of other work", first(3, ELSEWHERE), /^rarely-filled: .*no conversation on 3 of 20/],
  [
    "two instrumentations of one call",
    spans((n) => ({ [OUTPUT]: messages("assistant", `private ${n >> 1}`) }), inPairs),
    /^nested-spans: .* 10 of 20.*Turn off one/,
  ],
])("flags %s", async (_, source, finding) => {
  expect(await lines({}, source)).toEqual([expect.stringMatching(finding)]);
});

test.each([
  ["one failed call in twenty", {}, first(1, { [OUTPUT]: undefined })],
  [
    "failed calls, for a judge of the input",
    { prompt: "{{ q }}", mapping: { q: "input_messages" } },
    first(9, { [OUTPUT]: undefined }),
  ],
  [
    "system instructions, for a judge of the output",
    { prompt: "{{ format_output_transcript() }}" },
    first(20, { "gen_ai.system_instructions": "private" }),
  ],
  ["what the live eval allows", { allow: ["no-output"] }, first(9, { [OUTPUT]: undefined })],
  ["a masked card number", {}, first(20, { [INPUT]: messages("user", "My card is [REDACTED].") })],
  ["a masked detail", { prompt: "{{ attr('user') }}{{ transcript }}" }, first(20, { user: "[REDACTED]" })],
  ["a long hash", {}, first(20, { [INPUT]: messages("user", "ab12".repeat(100)) })],
  ["a file that the prompt cuts", { prompt: "{{ transcript[:80] }}" }, first(20, { [INPUT]: BASE64 })],
  ["children with conversations of their own", {}, spans(undefined, inPairs)],
  ["a retry beside the first try", {}, first(20, { [INPUT]: "private" })],
  ["spans that are their own parents", {}, spans(undefined, (n) => n)],
  [
    "a judge of other attributes",
    { prompt: "{{ attr('a') }}" },
    first(20, { ...ELSEWHERE, a: 1, "ai.prompt": "private" }),
  ],
])("passes %s", async (_, code, source) => {
  expect(await lines(code, source)).toEqual([]);
});

test("the advice for any mix of conventions ends without findings, and keeps each of them selected", async () => {
  const conventions = [
    {},
    { "gen_ai.system_instructions": "private" },
    { ...ELSEWHERE, "ai.prompt.messages": "private", "ai.response.object": "private" },
    { ...ELSEWHERE, "input.value": "private", "output.value": "private" },
    {
      ...ELSEWHERE,
      "gen_ai.prompt.0.role": "user",
      "gen_ai.prompt.0.content": "private",
      "gen_ai.completion.0.role": "assistant",
      "gen_ai.completion.0.content": "private",
    },
    { ...ELSEWHERE, "langfuse.observation.input": "private", "langfuse.observation.output": "private" },
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.subarray(conventions, { minLength: 1 }),
      fc.constantFrom("", "a = 1", "b = 1 OR a = 1"),
      async (mix, filter) => {
        const source = spans((n) => ({ a: 1, ...(n < 15 ? mix[n % mix.length] : ELSEWHERE) }));
        const code = following(await findingsFor({ filter }, source), { filter });
        expect(await lines(code, source)).toEqual([]);
        const [{ message }] = await findingsFor(
          { ...code, prompt: "{{ attr('none') }}", mapping: {} },
          source,
        );
        expect(message).toContain("0 of 15 spans");
      },
    ),
    { seed: 3, numRuns: 40 },
  );
});
