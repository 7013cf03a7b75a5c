import { ABSENT } from "../../../src/judging/rules";
import { estimate } from "../../../src/features/traffic/estimate";
import { findingsOf } from "../../../src/features/traffic/findings";
import { perDay } from "../../../src/features/traffic/result";
import { replay } from "../../../src/features/traffic/replay";
import { messages } from "../../support/spans";

/** 100 spans: 40 of service a and 60 of b. Every fourth has a user, and the first ten have no count. */
const spans = Array.from({ length: 100 }, (_, number) => ({
  resourceAttributes: { "service.name": number < 40 ? "a" : "b", region: "resource" },
  scopeAttributes: {},
  spanAttributes: {
    region: "span",
    "app.product_name": "Private kettle",
    "gen_ai.input.messages": messages("user", "private".padEnd(15)),
    "gen_ai.output.messages": messages("assistant", "private"),
    ...(number % 4 === 0 && { "user.id": `private-${number}` }),
    ...(number >= 10 && { count: number }),
  },
}));

const judge = ({ prompt = "{{ transcript }}", ...more } = {}) => ({
  id: "tone",
  name: "Tone",
  version: 1,
  config: { model: "m", prompt_template: prompt, output_spec: { type: "boolean" } },
  mapping: {},
  sampling: null,
  ...more,
});
const rule = (filters, ...judges) => ({
  running: true,
  filters: [filters].flat(),
  judges: judges.length ? judges : [judge()],
});
const A = "service.name = 'a'";

async function run(sides, { weight = 1, given = spans } = {}) {
  const liveEvals = sides.map(([before, after, allow], place) => ({
    stack: null,
    address: `l${place}`,
    name: `L${place}`,
    allow,
    before,
    after,
  }));
  const counts = await replay(liveEvals, async (visit) => {
    given.forEach((span) => visit(span, weight));
    return { read: given.length, total: given.length * weight, seconds: 3600 };
  });
  const traffic = estimate([counts], null);
  const findings = findingsOf(counts);
  expect(JSON.stringify([traffic, findings])).not.toMatch(/private/i);
  return { ...traffic, findings: findings.map(({ code, message }) => `${code}: ${message}`) };
}

test("counts spans, expected calls and tokens on both sides", async () => {
  const tenth = judge({ sampling: { type: "probabilistic", percentage: 10 } });
  const longer = judge({ id: "other", prompt: "{{ transcript }}{{ transcript }}" });
  const { total, coverage, findings } = await run([
    [rule(A, tenth), rule([A, "region = 'span'"], tenth, longer)],
  ]);
  expect(total).toMatchObject({
    spans: { before: 40, after: 100 },
    judgeCalls: { before: 4, after: 110 },
    promptTokens: { before: 40, after: 2100 },
  });
  expect(perDay(total, coverage).judgeCalls).toEqual({ before: 96, after: 2640 });
  expect(findings).toEqual([]);
});

test("a hash draws only from spans that have its attribute", async () => {
  const sampling = { type: "attribute_hash", attribute: "user.id", percentage: 50 };
  const { total, findings } = await run([[ABSENT, rule(A, judge({ sampling }))]]);
  expect(total.judgeCalls).toEqual({ before: 0, after: 5 });
  expect(findings).toEqual(['rarely-filled: "user.id", by which Tone samples, is filled on 10 of 40 spans.']);
});

test("a paused live eval judges nothing and is not flagged", async () => {
  const { total, findings } = await run([[rule(A), { ...rule("a = 1"), running: false }]]);
  expect([total.judgeCalls, findings]).toEqual([{ before: 40, after: 0 }, []]);
});

describe("unknown is never zero", () => {
  test("for a filter or a prompt that is known only after apply", async () => {
    const { liveEvals, total } = await run([
      [rule(A), null],
      [ABSENT, rule(A, judge({ config: null }))],
    ]);
    expect(liveEvals[0].spans).toEqual({ before: 40, after: null });
    expect(liveEvals[1]).toMatchObject({ judgeCalls: { after: 40 }, promptTokens: { after: null } });
    expect(total.judgeCalls).toEqual({ before: 40, after: null });
  });

  test("for what a sample is too small to find, which leaves the total known", async () => {
    const { liveEvals, total } = await run(
      [
        [ABSENT, rule("a = 1")],
        [ABSENT, rule(A)],
      ],
      { weight: 50 },
    );
    expect(liveEvals.map((row) => row.spans)).toEqual([
      { before: 0, after: null },
      { before: 0, after: 2000 },
    ]);
    expect(total.spans.after).toBe(2000);
  });

  test("without any spans", async () => {
    expect((await run([[ABSENT, rule(A)]], { given: [] })).total.spans).toEqual({ before: 0, after: null });
  });
});

test.each([
  [
    "a mistyped mapping",
    rule(A, judge({ prompt: "{{ product }}", mapping: { product: "app.prodcut_name" } })),
    /^rarely-filled: .*"product".* filled on 0 of 40 spans.*Did you mean "app.product_name"\?$/,
  ],
  [
    "a mistyped attr()",
    rule(A, judge({ prompt: "{{ attr('regoin') }}" })),
    /^rarely-filled: .*Did you mean "region"/,
  ],
  [
    "a rare variable",
    rule(A, judge({ prompt: "{{ user }}", mapping: { user: "user.id" } })),
    /filled on 10 of 40 spans\.$/,
  ],
  [
    "a mistyped key",
    rule([A, "servce.name = 'b'"]),
    /^no-match: Filter 2 matches 0 of 100 spans.*Did you mean "service.name"/,
  ],
  [
    "a value that the span overrides",
    rule("region = 'resource'"),
    /^no-match: The filter matches 0 of 100 spans\.$/,
  ],
  [
    "a render failure",
    rule(A, judge({ prompt: "\n{{ n + 1 }}", mapping: { n: "count" } })),
    /^render-failure: .* 10 of 40 spans tried, at line 2/,
  ],
])("flags %s", async (_, after, finding) => {
  expect((await run([[ABSENT, after]])).findings).toEqual([expect.stringMatching(finding)]);
});

test("does not flag a rare variable that the prompt provides for", async () => {
  const guarded = judge({ prompt: "{% if user %}{{ user }}{% endif %}", mapping: { user: "user.id" } });
  expect((await run([[ABSENT, rule(A, guarded)]])).findings).toEqual([]);
});

test("flags one scorer on the same spans, and no other overlap", async () => {
  const afters = [rule(A), rule("count < 20"), rule("service.name = 'b'"), rule("", judge({ id: "other" }))];
  expect((await run(afters.map((after) => [ABSENT, after]))).findings).toEqual([
    'double-scoring: Tone also gets 10 of 10 spans through another live eval, such as "L0".',
  ]);
});

test("double scoring can be allowed", async () => {
  expect(
    (
      await run([
        [ABSENT, rule(A), ["double-scoring"]],
        [ABSENT, rule(A)],
      ])
    ).findings,
  ).toEqual([]);
});

test("large spans are measured although they are not all kept", async () => {
  const large = { ...spans[0], spanAttributes: { text: "x".repeat(400_000) } };
  const after = rule("", judge({ prompt: "{{ text }}", mapping: { text: "text" } }));
  expect((await run([[ABSENT, after]], { given: Array(300).fill(large) })).total.promptTokens.after).toBe(
    30_000_000,
  );
});
