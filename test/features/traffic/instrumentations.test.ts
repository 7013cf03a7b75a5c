// The files hold the same synthetic conversations, as these packages export them: @mistralai/mistralai 2.7,
// ai 6 and 7, @opentelemetry/instrumentation-openai 0.21, @traceloop/instrumentation-openai 0.27 and
// @arizeai/openinference-instrumentation-openai 4.4. Stack traces are removed, and long base64 is cut.
import { join } from "node:path";
import { previewOf } from "../../../src/features/preview/preview";
import { fileSource } from "../../../src/judging/spans/source";
import { findingsFor, following, liveEvalOf } from "./support";

const sourceOf = (name) => fileSource(join(__dirname, "instrumentations", `${name}.jsonl`));
const CHAT = "gen_ai.operation.name = 'chat'";
const SAID = /refund bot|A17|sorry|iVBOR|\bu1\b/i;

const filtersFor = (name) => [
  "",
  `service.name = '${name}'`,
  `service.name = '${name}' AND ${CHAT}`,
  `service.name = 'my-service' AND ${CHAT}`,
  "user.id EXISTS",
];
const PROMPTS = [
  { prompt: "{{ transcript }}" },
  { prompt: "Q: {{ q }}\nA: {{ a }}", mapping: { q: "input_messages", a: "output_messages" } },
  { prompt: "{{ chat }}", mapping: { chat: "transcript" } },
];
const startsFor = (name) =>
  filtersFor(name).flatMap((filter) => PROMPTS.map((prompt) => ({ filter, ...prompt })));

test.each(["mistral-sdk", "openllmetry", "openinference", "vercel6", "vercel7"])(
  "following the advice on %s ends in prompts that show the conversation",
  async (name) => {
    for (let code of startsFor(name)) {
      for (
        let round = 0, findings;
        (findings = await findingsFor(code, sourceOf(name))).length > 0;
        round++
      ) {
        expect(JSON.stringify(findings)).not.toMatch(SAID);
        if (round === 3) expect({ code, findings }).toMatchObject({ findings: [] });
        code = following(findings, code);
      }
      const { liveEvals } = await previewOf([liveEvalOf(code)], sourceOf(name), 100, () => undefined);
      const prompts = liveEvals[0].judges[0].samples.map(({ prompt }) => prompt);
      for (const prompt of prompts) {
        expect(prompt).toContain("You are the refund bot");
        expect(prompt).toMatch(/A17.*A17|sorry/is);
        expect(prompt).not.toMatch(/iVBOR|FAIL/);
      }
      expect(prompts).toContainEqual(
        expect.stringMatching(/Can I return order A17.*age_days.*I am sorry about that/s),
      );
      expect(prompts.filter((prompt) => prompt.includes("Why not?"))).toHaveLength(1);
    }
  },
);

test("spans whose messages went to log events are said to hold no conversation", async () => {
  for (const code of startsFor("otel-openai")) {
    const findings = await findingsFor(code, sourceOf("otel-openai"));
    expect(findings.map(({ message, detail }) => message + detail)).toEqual([
      expect.stringContaining("The spans hold no conversation"),
    ]);
  }
});

test.each([
  ["mistral-sdk", CHAT, ["no-output", "encoded-file"]],
  ["openllmetry", CHAT, []],
  ["vercel7", CHAT, ["unread-content", "no-output"]],
  ["vercel7", "gen_ai.input.messages EXISTS", ["unread-content", "no-output", "nested-spans"]],
  ["vercel6", CHAT, ["no-match", "unread-content"]],
  ["openinference", CHAT, ["no-match", "unread-content"]],
])("%s under %s gives %j", async (name, filter, codes) => {
  expect((await findingsFor({ filter }, sourceOf(name))).map(({ code }) => code)).toEqual(codes);
});

test.each([
  ["a variable", { prompt: "{{ context }}", mapping: { context: "app.context" } }],
  ["attr()", { prompt: "{{ attr('app.context') }}" }],
  ["a formatted key", { prompt: "{{ format_input_transcript('app.context') }}" }],
  ["a hash", { prompt: "Hi", sampling: { type: "attribute_hash", attribute: "user.id", percentage: 5 } }],
  ["a filter", { prompt: "Hi", filter: `${CHAT} AND user.id EXISTS` }],
])("says that what %s needs is on a span above", async (_, code) => {
  expect(await findingsFor({ filter: CHAT, ...code }, sourceOf("vercel7"))).toMatchObject([
    {
      message: expect.stringMatching(/"(app.context|user.id)" is on a parent/),
      detail: expect.stringContaining("one span at a time"),
    },
  ]);
});

test("a look-alike of a standard attribute is not offered in its place", async () => {
  const [{ message }] = await findingsFor({ filter: CHAT }, sourceOf("vercel6"));
  expect(message).toMatch(/No span has the attribute "gen_ai.operation.name".$/);
});

test("a sensitive live eval's findings hold their codes and nothing else", async () => {
  const code = {
    filter: "service.name != 'hush'",
    prompt: "{{ transcript }}{{ attr('hush') }}",
    sensitive: true,
  };
  const findings = await findingsFor(code, sourceOf("vercel7"));
  expect(findings.length).toBeGreaterThan(3);
  expect(JSON.stringify(findings)).not.toMatch(/hush|Tone|service/);
});
