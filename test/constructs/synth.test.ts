import { Fn, Lazy, TerraformLocal, TerraformVariable, type TerraformStack } from "cdktf";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EvalformProvider, LiveEval, Output, Prompt, Sampling, Scorer } from "../../src";
import { tempFolder } from "../support/cli";
import { FILTER } from "../support/hcl";
import { addScorer, addStack, synth } from "./support";

const addLiveEval = (stack: TerraformStack, props: object) =>
  new LiveEval(stack, "l", { name: "L", filter: FILTER, scorers: [addScorer(stack, "s")], ...props });
const withPolicy = (stack: TerraformStack) =>
  addScorer(stack, "p", { prompt: "{{ transcript }}\n{{ policy }}" });

test("every property reaches its attribute", () => {
  const { config } = synth((stack) => {
    const provider = new EvalformProvider(stack, "eu", { alias: "eu", serverUrl: "http://127.0.0.1:9" });
    const theirs = Scorer.fromSlug(stack, "theirs", "tone-1", { provider });
    const ours = addScorer(stack, "ours", {
      description: "D",
      output: Output.categorical(["a", "b"]),
      params: { temperature: 0.1, topP: 0.5, maxTokens: 90, randomSeed: 7 },
      allow: ["deprecated-model"],
      dependsOn: [theirs],
    });
    new LiveEval(stack, "refunds", {
      name: "L",
      filter: ["a = 1", "b = 2"],
      scorers: [
        ours,
        {
          scorer: theirs,
          mapping: { camelCase: "x.y" },
          sampling: Sampling.attributeHash("u", 5),
          holdVersion: 2,
        },
      ],
      enabled: false,
      provider,
      dependsOn: [ours],
      lifecycle: { preventDestroy: true },
    });
  });
  expect(config.provider.evalform).toEqual([{}, { alias: "eu", server_url: "http://127.0.0.1:9" }]);
  expect(config.data.evalform_scorer.theirs).toMatchObject({ slug: "tone-1", provider: "evalform.eu" });
  expect(config.resource.evalform_scorer.ours).toMatchObject({
    description: "D",
    output_spec: { type: "categorical", labels: ["a", "b"] },
    params: { temperature: 0.1, top_p: 0.5, max_tokens: 90, random_seed: 7 },
    allow: ["deprecated-model"],
    depends_on: ["data.evalform_scorer.theirs"],
  });
  expect(config.resource.evalform_live_eval.refunds).toMatchObject({
    selectors: [{ filter: "a = 1" }, { filter: "b = 2" }],
    definitions: [
      { scorer: "${evalform_scorer.ours.ref}" },
      {
        scorer: "${data.evalform_scorer.theirs.ref}",
        mapping: { camelCase: "x.y" },
        sampling: { type: "attribute_hash", attribute: "u", percentage: 5 },
        hold_version: 2,
      },
    ],
    enabled: false,
    provider: "evalform.eu",
    depends_on: ["evalform_scorer.ours"],
    lifecycle: { prevent_destroy: true },
  });
});

describe("a mistake fails with the construct's path", () => {
  test.each<[object, RegExp]>([
    [{ name: "1st" }, /invalid-value: .*must start with a letter/],
    [{ model: undefined }, /invalid-value: .*model/],
    [{ prompt: undefined }, /invalid-value: .*prompt_template/],
    [{ prompt: "ok\n{% for a in b %}{% endfor %}" }, /forbidden-tag: .*\n.*line 2/],
    [{ output: Output.numeric(5, 1) }, /invalid-value: .*must not be above max/],
    [{ output: Output.numeric(1, NaN) }, /invalid-value: .*max/],
    [{ output: { type: "boolean" } }, /output must be Output/],
    [{ params: { temperature: 2 } }, /invalid-value: .*temperature/],
    [{ params: { top_p: 1 } }, /There is no property "top_p". Did you mean "topP"/],
    [{ allow: ["all-trafic"] }, /invalid-value: .*Did you mean "all-traffic"/],
  ])("scorer with %j", (props, message) => {
    expect(() => synth((stack) => addScorer(stack, "s", props))).toThrow(
      new RegExp(`\\[main/s\\] ${message.source}`),
    );
  });

  // It may be deployed already, which only the plan can know.
  test.each<[string, (stack: TerraformStack) => object]>([
    ["dead-filter-term", () => ({ filter: "a = 1 ADN b = 2" })],
    ["not-an-attribute", () => ({ filter: ["a = 1", "duration_ns > 5"] })],
    ["unmapped-variable: .*\n.*line 2", (stack) => ({ scorers: [withPolicy(stack)] })],
  ])("but what allow accepts is a warning: %s", (message, props) => {
    const { outdir } = synth((stack) => addLiveEval(stack, props(stack)));
    const { stacks } = JSON.parse(readFileSync(join(outdir, "manifest.json"), "utf8"));
    expect(stacks.main.annotations).toMatchObject([
      { constructPath: "main/l", level: "@cdktf/warn", message: expect.stringMatching(`^${message}`) },
    ]);
  });

  test.each<[string, (stack: TerraformStack) => object]>([
    ["invalid-value: .*at least one selector", () => ({ filter: [] })],
    ["invalid-value: .*at least one scorer", () => ({ scorers: [] })],
    ["There is no property .filters.", () => ({ filters: FILTER })],
    ["scorers.0. has no scorer", () => ({ scorers: ["tone"] })],
    ["There is no property .sample.", (stack) => ({ scorers: [{ scorer: withPolicy(stack), sample: 1 }] })],
    ["scorers.0..sampling must be", (stack) => ({ scorers: [{ scorer: withPolicy(stack), sampling: 10 }] })],
    ["unknown-variable", (stack) => ({ scorers: [{ scorer: withPolicy(stack), mapping: { polcy: "a" } }] })],
    ["attached-twice", (stack) => ({ scorers: Array(2).fill(Scorer.fromName(stack, "t", "T")) })],
    [
      "invalid-value: .*percentage",
      (stack) => ({ scorers: [{ scorer: addScorer(stack, "t"), sampling: Sampling.probabilistic(0) }] }),
    ],
  ])("live eval: %s", (message, props) => {
    expect(() => synth((stack) => addLiveEval(stack, props(stack)))).toThrow(
      new RegExp(`\\[main/l\\] ${message}`),
    );
  });

  test("two ids that make one address", () => {
    expect(() => synth((stack) => ["a b", "ab"].map((id) => addScorer(stack, id)))).toThrow(
      "[main/ab] Its address evalform_scorer.ab is that of main/a b too.",
    );
  });

  test("HCL output, which cdktf gets wrong", () => {
    expect(() => synth((stack) => stack.toHclTerraform())).toThrow("[main/mistral] Synthesise to JSON");
  });

  test("the pin of a scorer that is not attached", () => {
    expect(() => synth((stack) => addLiveEval(stack, {}).pin(addScorer(stack, "t")))).toThrow(
      "[main/l] main/t is not",
    );
  });
});

test.each<[string, (stack: TerraformStack) => object]>([
  ["an allowed finding", (stack) => ({ scorers: [withPolicy(stack)], allow: ["unmapped-variable"] })],
  ["a warning", () => ({ filter: undefined })],
  [
    "a held version, whose prompt may differ",
    (stack) => ({ scorers: [{ scorer: withPolicy(stack), holdVersion: 1 }] }),
  ],
  ["a token", (stack) => ({ filter: `a ${new TerraformVariable(stack, "v", {}).stringValue}` })],
  [
    "a number token in text",
    (stack) => ({ filter: `a > ${new TerraformVariable(stack, "v", {}).numberValue}` }),
  ],
  [
    "scorers of one name",
    (stack) => ({ scorers: ["a", "b"].map((id) => addScorer(stack, id, { name: "N" })) }),
  ],
])("%s is left to the plan", (_, props) => {
  const { config } = synth((stack) => addLiveEval(stack, props(stack)));
  expect(config.resource.evalform_live_eval.l.name).toBe("L");
});

describe("the API key", () => {
  const KEY = "SyntheticKey0123456789";
  const withKey = (apiKey: (stack: TerraformStack) => string) =>
    synth((stack) => new EvalformProvider(stack, "p", { alias: "p", apiKey: apiKey(stack) }));

  test.each<[string, (stack: TerraformStack) => string]>([
    ["a string", () => KEY],
    ["a lazy string", () => Lazy.stringValue({ produce: () => KEY })],
    ["a function's argument", () => Fn.trimspace(KEY)],
    ["text beside a token", (stack) => KEY + new TerraformVariable(stack, "v", {}).stringValue],
    ["a local", (stack) => new TerraformLocal(stack, "k", KEY).asString],
    [
      "a default",
      (stack) => new TerraformVariable(stack, "k", { default: KEY, sensitive: true }).stringValue,
    ],
    [
      "another stack's variable",
      (stack) => new TerraformVariable(addStack(stack.node.root as never, "b"), "k", {}).stringValue,
    ],
  ])("is refused as %s, and not quoted", (_, apiKey) => {
    expect(() => withKey(apiKey)).toThrow(/^\[main\/p\] This apiKey could end up(?!.*Synthetic)/s);
  });

  test("is refused as an override", () => {
    expect(() =>
      synth((stack) => new EvalformProvider(stack, "p", { alias: "p" }).addOverride("api_key", KEY)),
    ).toThrow("apiKey");
  });

  test("is taken from a variable", () => {
    const { config } = withKey((stack) => {
      const secrets = new TerraformVariable(stack, "secrets", { sensitive: true }).stringValue;
      return Fn.lookup(Fn.jsondecode(secrets), "api-key");
    });
    expect(config.provider.evalform[1].api_key).toBe('${jsondecode(var.secrets)["api-key"]}');
  });
});

describe("Prompt.fromFile", () => {
  const TEXT = "Café\n{{ transcript }}\n";
  const read = (content: string | Buffer) => Prompt.fromFile(join(tempFolder({ "p.j2": content }), "p.j2"));

  test.each([`\uFEFF${TEXT}`, TEXT.replaceAll("\n", "\r\n"), TEXT.normalize("NFD")])(
    "reads %j as the clean file",
    (text) => {
      expect(read(text).text).toBe(TEXT);
    },
  );

  test.each([
    Buffer.from(TEXT, "latin1"),
    Buffer.from(`\uFEFF${TEXT}`, "utf16le"),
    Buffer.from("Rate", "utf16le"),
  ])("refuses another encoding by name (%#)", (bytes) =>
    expect(() => read(bytes)).toThrow(/p\.j2 is not UTF-8/),
  );

  test("names a file that is missing, and one whose template is wrong", () => {
    expect(() => Prompt.fromFile("none.j2")).toThrow(join(process.cwd(), "none.j2"));
    expect(() => synth((stack) => addScorer(stack, "s", { prompt: read("{{ a") }))).toThrow(
      /template-syntax.*p\.j2/s,
    );
  });
});
