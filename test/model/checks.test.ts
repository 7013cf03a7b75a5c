// Each check, with a case that it must flag and a near miss that it must not.
import { checkModel, checkTier, checkUserKey } from "../../src/model/checks/access";
import { DoubleScoring } from "../../src/model/live-eval/checks/double-scoring";
import { checkLiveEval } from "../../src/model/live-eval/checks";
import { checkScorer } from "../../src/model/scorer/checks";
import { UNKNOWN } from "../../src/model/draft";
import type { Problem } from "../../src/model/problem";
import { factsOf } from "../../src/model/scorer/ref";
import { checkVersionsKnown } from "../../src/model/live-eval/pins";
import { CONFIG } from "../support/hcl";

const codes = (problems: Problem[]) => problems.map(({ code }) => code);

const scorer = (changes: object) =>
  checkScorer({ ...CONFIG, name: "Tone", description: null, allow: null, ...changes });
const prompt = (prompt_template: string) => scorer({ prompt_template });
const output = (output_spec: object) => scorer({ output_spec });
const params = (values: object) => scorer({ params: values });

function definition(changes: object = {}, prompt_template = CONFIG.prompt_template) {
  const ref = {
    slug: "tone-1",
    name: "Tone",
    version: 1,
    config_hash: "h",
    ...factsOf({ ...CONFIG, prompt_template }),
  };
  return { scorer: ref, mapping: null, sampling: null, hold_version: null, ...changes };
}
const selector = (filter: unknown) => ({ selectors: [{ source_kind: null, filter }] });
const input = (changes: object) =>
  ({
    name: "Bot",
    description: null,
    enabled: null,
    allow: null,
    ...selector("a = 1"),
    definitions: [definition()],
    ...changes,
  }) as never;
const liveEval = (changes: object) => checkLiveEval(input(changes));
const filter = (text: string) => liveEval(selector(text));
const mapped = (text: string, mapping: unknown = null) =>
  liveEval({ definitions: [definition({ mapping }, text)] });
const judged = (text: string, mapping: unknown = null) => mapped(`{{ transcript }}${text}`, mapping);
const sampling = (values: object, more: object = {}) =>
  liveEval({ definitions: [definition({ sampling: values })], ...more });
const share = (percentage: number) => ({ type: "probabilistic", percentage });
const cohort = (attribute: string) => ({ type: "attribute_hash", percentage: 5, attribute });

function secondOf(first: object, second: object) {
  const stack = new DoubleScoring();
  stack.add(input(first));
  return stack.add(input({ name: "Other", ...second }));
}

const chat = { id: "m-1", aliases: ["m-latest"], capabilities: { completion_chat: true } };
const model = (name: string, card: object = {}) => checkModel("Scorer", name, [{ ...chat, ...card }]);
const user = { principal: { principal_type: "user" } };
const tier = (org_tier: string | null) => checkTier("Scorer", { ...user, organization: { org_tier } });

test.each<[string, string, Problem[], Problem[]]>([
  [
    "invalid-value",
    "a name's length in characters",
    scorer({ name: "a".repeat(201) }),
    scorer({ name: `a${"😀".repeat(199)}` }),
  ],
  ["invalid-value", "a name's first letter", scorer({ name: "1st" }), scorer({ name: "Équité" })],
  ["invalid-value", "a blank name", liveEval({ name: " " }), liveEval({ name: "1st" })],
  [
    "invalid-value",
    "a description",
    scorer({ description: "a".repeat(2001) }),
    scorer({ description: "a".repeat(2000) }),
  ],
  ["invalid-value", "a model", scorer({ model: "a".repeat(501) }), scorer({ model: "a".repeat(500) })],
  [
    "invalid-value",
    "a prompt, counted as sent",
    prompt("a".repeat(20_001)),
    prompt(`\uFEFF${"a\r\n".repeat(10_000)}`),
  ],
  [
    "invalid-value",
    "min above max",
    output({ type: "numeric", min: 2, max: 1 }),
    output({ type: "numeric", min: 1, max: 1 }),
  ],
  [
    "invalid-value",
    "a missing max",
    output({ type: "numeric", min: 1, max: null }),
    output({ type: "numeric", min: 1, max: UNKNOWN }),
  ],
  ["invalid-value", "an output type", output({ type: "Numeric" }), output({ type: UNKNOWN })],
  [
    "invalid-value",
    "labels on a boolean",
    output({ type: "boolean", labels: ["a"] }),
    output({ type: "boolean", labels: null }),
  ],
  [
    "invalid-value",
    "a repeated label",
    output({ type: "categorical", labels: ["a", "a"] }),
    output({ type: "categorical", labels: ["a", "A"] }),
  ],
  [
    "invalid-value",
    "no labels",
    output({ type: "categorical", labels: [] }),
    output({ type: "categorical", labels: [UNKNOWN] }),
  ],
  ["invalid-value", "temperature", params({ temperature: 1.51 }), params({ temperature: 1.5 })],
  ["invalid-value", "top_p", params({ top_p: 0 }), params({ top_p: 1 })],
  ["invalid-value", "max_tokens", params({ max_tokens: 0.5 }), params({ max_tokens: 500 })],
  ["unusable-params", "top_p", params({ temperature: 0, top_p: 0.9 }), params({ temperature: 0, top_p: 1 })],
  [
    "unusable-params",
    "a bare temperature",
    params({ temperature: 0, top_p: 0.1 }),
    params({ temperature: 0 }),
  ],
  ["unusable-params", "max_tokens", params({ max_tokens: 0 }), params({ max_tokens: UNKNOWN, top_p: 0.9 })],
  ["invalid-value", "random_seed", params({ random_seed: 2 ** 53 }), params({ random_seed: 2 ** 53 - 1 })],
  ["invalid-value", "no selectors", liveEval({ selectors: [] }), liveEval({ selectors: UNKNOWN })],
  ["invalid-value", "no definitions", liveEval({ definitions: [] }), liveEval({ definitions: [UNKNOWN] })],
  [
    "invalid-value",
    "a null definition",
    liveEval({ definitions: [null] }),
    liveEval({ definitions: UNKNOWN }),
  ],
  [
    "invalid-value",
    "logs",
    liveEval({ selectors: [{ source_kind: "log", filter: "a = 1" }] }),
    liveEval(selector(UNKNOWN)),
  ],
  ["invalid-value", "a percentage", sampling(share(0)), sampling(share(0.001))],
  [
    "invalid-value",
    "a hashed attribute",
    sampling(cohort("a".repeat(501))),
    sampling(cohort("a".repeat(500))),
  ],
  [
    "invalid-value",
    "an attribute that is not hashed",
    sampling({ ...share(5), attribute: "a" }),
    sampling({ ...share(5), attribute: null }),
  ],
  ["invalid-value", "an empty source", judged("{{ a }}", { a: "" }), judged("{{ a }}", { a: UNKNOWN })],
  ["invalid-value", "allow", scorer({ allow: ["template-syntax"] }), scorer({ allow: ["unknown-model"] })],
  [
    "padded-label",
    "",
    output({ type: "categorical", labels: ["a "] }),
    output({ type: "categorical", labels: ["a b"] }),
  ],
  ["template-syntax", "", prompt("{{ a"), prompt("{% raw %}{{ a{% endraw %}")],
  ["forbidden-tag", "", prompt("{% for a in b %}{% endfor %}"), prompt("{{ b | join }}")],
  ["hyphenated-name", "", prompt("{{ product-name }}"), prompt("{{ total - used }}")],
  ["global-name", "", prompt("{{ namespace }}"), prompt("{{ range(3) | list }}")],
  ["filter-syntax", "", filter("a = "), filter("a = ''")],
  ["filter-syntax", "an empty filter", filter(""), sampling(share(5), selector(null))],
  ["unsupported-pattern", "", filter("a REGEXP 'x(?=y)'"), filter("a REGEXP 'x(?:y)'")],
  ["dead-filter-term", "a call", filter("has(tags, 'x')"), filter("has = 'x'")],
  ["dead-filter-term", "free text", filter("a = 1 ADN b = 2"), filter("a = 1 b = 2")],
  ["not-an-attribute", "a span field", filter("duration_ns > 5"), filter("app.duration_ns > 5")],
  [
    "not-an-attribute",
    "an explorer name",
    filter("service_name = 'x'"),
    filter("service.name = 'service_name'"),
  ],
  ["not-an-attribute", "the explorer's brackets", filter("span_attributes['a.b'] = 1"), filter("a.b = 1")],
  [
    "not-an-attribute",
    "a source",
    judged("{{ a }}", { a: "request_model" }),
    judged("{{ a }}", { a: "input_messages" }),
  ],
  ["not-an-attribute", "a cohort", sampling(cohort("trace_id")), sampling(cohort("user.id"))],
  ["not-an-attribute", "attr()", prompt("{{ attr('service_name') }}"), prompt("{{ attr('service.name') }}")],
  ["unmapped-variable", "if", judged("{% if a %}{% endif %}{{ a }}"), judged("{% if a %}{{ a }}{% endif %}")],
  ["unmapped-variable", "default", judged("{{ a | upper }}"), judged("{{ a | default('none') }}")],
  [
    "unmapped-variable",
    "a name of Object's",
    judged("{{ constructor }}", {}),
    judged("{{ constructor }}", UNKNOWN),
  ],
  [
    "attribute-as-variable",
    "",
    judged("{{ gen_ai.request.model }}"),
    judged("{{ user.tier }}", { user: "app.user" }),
  ],
  [
    "attribute-as-variable",
    "under a guard",
    judged("{{ gen_ai.request.model | default('') }}"),
    judged("{{ attr('gen_ai.request.model') }}"),
  ],
  ["unknown-variable", "", judged("", { a: "x" }), judged("{{ a }}", { a: "x" })],
  [
    "mapped-built-in",
    "",
    judged("", { transcript: "x" }),
    judged("{{ input_messages }}", { input_messages: "input_messages" }),
  ],
  [
    "blind-judge",
    "a mapping",
    mapped("{{ a }}", { a: "app.a" }),
    mapped("{{ a }}", { a: "output_messages" }),
  ],
  [
    "blind-judge",
    "a built-in",
    mapped("{{ attr('app.a') }}"),
    mapped("{{ format_input_transcript('gen_ai.input.messages') }}"),
  ],
  ["all-traffic", "", liveEval(selector(null)), sampling(share(99), selector(null))],
  ["all-traffic", "100 percent", sampling(share(100), selector(null)), sampling(share(100))],
  [
    "attached-twice",
    "",
    liveEval({ definitions: [definition(), definition()] }),
    liveEval({
      definitions: [definition(), definition({ scorer: { ...definition().scorer, slug: "tone-2" } })],
    }),
  ],
  [
    "double-scoring",
    "a narrower filter",
    secondOf({}, selector("b = 2 AND a = 1")),
    secondOf({}, selector("a = 2")),
  ],
  [
    "double-scoring",
    "allowed on the other",
    secondOf({}, selector(null)),
    secondOf({ allow: ["double-scoring"] }, {}),
  ],
  [
    "unknown-version",
    "",
    checkVersionsKnown("L", [definition({ scorer: UNKNOWN })]),
    checkVersionsKnown("L", [definition({ mapping: UNKNOWN })]),
  ],
  ["unknown-model", "", model("m-2"), model("m-latest")],
  ["unknown-model", "no chat", model("m-1", { capabilities: {} }), model("m-1")],
  [
    "not-checked",
    "a model beyond the samples",
    checkModel("S", "ft:m", [chat], true),
    checkModel("S", "m-1", [chat], true),
  ],
  [
    "unknown-model",
    "a retired model, beyond the samples",
    checkModel("S", "mistral-small-2506", [chat], true),
    checkModel("S", "mistral-small-2506", [{ ...chat, id: "mistral-small-2506" }], true),
  ],
  ["deprecated-model", "", model("m-1", { deprecation: "2027-06-01" }), model("m-1", { deprecation: null })],
  ["not-enterprise", "", tier("B"), [...tier("E"), ...tier(null)]],
  [
    "service-account-key",
    "",
    checkUserKey("L", { principal: { principal_type: "service_account" } }),
    checkUserKey("L", user),
  ],
])("%s %s", (code, _, flagged, nearMiss) => {
  expect(codes(flagged)).toEqual([code]);
  expect(nearMiss).toEqual([]);
});

test("a finding points at its attribute and its place, and gives the fix", () => {
  const found = filter("a = 1\r\n  AND service_name = 'x'");
  expect(found.map((it) => ({ ...it, detail: String(it.detail) }))).toMatchObject([
    {
      path: ["selectors", 0, "filter"],
      detail: expect.stringMatching(
        /line 2, column 7:\n {2}2 \| {3}AND service_name = 'x'\n {4}\| {7}\^\n.*Write service\.name/,
      ),
    },
  ]);
  expect(String(filter("a = 1 ADN b = 2")[0]!.detail)).toContain("Did you mean AND?");
  expect(String(judged("{{ gen_ai.request.model }}")[0]!.detail)).toContain('attr("gen_ai.request.model")');
});

test("allow accepts a finding, but never what the API would refuse", () => {
  expect(liveEval({ ...selector("has(a, 1)"), allow: ["dead-filter-term"] })).toEqual([]);
  expect(codes(scorer({ prompt_template: "{{", allow: ["template-syntax"] }))).toContain("template-syntax");
});

test("a value that the API would not take hides no finding of another attribute", () => {
  const changes = { ...selector("a = ("), definitions: [definition({ sampling: { type: "tail" } })] };
  expect(codes(checkLiveEval(input(changes)))).toEqual(["invalid-value", "filter-syntax"]);
});

test("a type that is not known until apply is no finding", () => {
  const definitions = [definition({ sampling: { type: UNKNOWN, percentage: 5, attribute: null } })];
  expect([checkLiveEval(input({ definitions })), output({ type: UNKNOWN, min: 1, max: 5 })]).toEqual([
    [],
    [],
  ]);
});
