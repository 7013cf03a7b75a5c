import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compilePrompt } from "../../../src/judging/prompt";
import { saveCases } from "../../../src/features/preview/save";
import { expectedOf } from "../../../src/features/test/cases/expected";
import { finderOf } from "../../../src/features/test/cases/owners";
import { CasePrompt } from "../../../src/features/test/cases/prompt";
import { CasesReader } from "../../../src/features/test/cases/read";
import { tempFolder, writeFiles } from "../../support/cli";
import { messages } from "../../support/spans";

const casesAt = (path) => new CasesReader([path]).casesOf([path]);
const read = (name, content) => casesAt(join(tempFolder({ [name]: content }), name));
const meaning = (cases) =>
  cases.map(({ place, expected, ...rest }) => ({ ...rest, expected: String(expected) }));

const CLEAN = `id,input,output,expected,required,policy,app.total
007,"Hi, there","Two
lines",4,true,30 days,15
b,Où?,1.10,2,,,
`;

test.each([
  [
    "a.csv",
    '\uFEFFMy cases;;\r\n\r\nID; Input ;OUTPUT;Expected;Required;policy;app.total;\r\n007;Hi, there;"Two\r\nlines"; 4 ;YES;30 days;15;\r\n;;;;;;;\r\nb;Où?;1.10;2\r\n',
  ],
  [
    "a.tsv",
    'id\tinput\toutput\texpected\trequired\tpolicy\tapp.total\n007\tHi, there\t"Two\nlines"\t4\tTRUE\t30 days\t15\nb\tOù?\t1.10\t2\t\t\t\n',
  ],
  [
    "a.jsonl",
    '\n{"ID":"007","input":"Hi, there","output":"Two\\nlines","expected":4,"required":true,"variables":{"policy":"30 days"},"attributes":{"app.total":15}}\r\n\r\n{"id":"b","input":"Où?","output":"1.10","expected":2}',
  ],
  [
    "a.YML",
    '- {id: 007, input: "Hi, there", output: "Two\\nlines", expected: 4, required: yes, variables: {policy: 30 days}, attributes: {app.total: 15}}\n- id: b\n  input: Où?\n  output: 1.10\n  expected: 2\n',
  ],
])("%s, as people save it, gives the clean file's cases", async (name, content) => {
  const clean = await read("a.csv", CLEAN);
  expect(clean[0]).toMatchObject({
    id: "007",
    required: true,
    variables: { policy: "30 days" },
    attributes: { "app.total": 15 },
  });
  expect(meaning(await read(name, content))).toEqual(meaning(clean));
});

test.each(
  [
    ["a.csv", "Title\nid,input,expected\na,x,1\n\na,y,2", /row 5: the id "a" is already that of .*row 3/],
    ["a.csv", "id,input,expected\na,x,4,5", /row 2: the header has 3 cells, and this row 4/],
    ["a.csv", 'id,input,expected\na,x,1\nb,"x,1\nc,y,2', /row 3: a quote/],
    ["a.csv", "id,input,label\na,x,1", /no row names a column "expected"/],
    ["a.csv", "id,input,Input,expected", /row 1: there are two columns "input"/],
    ["a.csv", "id,input,expected\na,x,1\nTotal,,1", /row 3: there is no input/],
    ["a.csv", Buffer.from("id,input,expected\na,où,1", "latin1"), /not UTF-8/],
    ["a.jsonl", '{"input":"x"}\n{"input":"x",', /line 2: this is not JSON/],
    ["a.jsonl", '{"input":"x","expectd":1}', /line 1: .*Did you mean "expected"/],
    ["a.jsonl", '{"input":"x","expected":1,"required":"maybe"}', /"required" must be true or false/],
    ["a.jsonl", '{"input":"x"}\n'.repeat(20_001), /at most 20000 cases/],
    ["a.yaml", "- input: x\n- input: y\n  input: z", /line 3: .*Map keys must be unique/],
    ["a.yaml", "- input: x\n- messages: [{role: user}]", /line 2: messages.0 must have/],
    ["a.yaml", "- messages: [{role: asistant, content: x}]", /messages.0.role must be one of/],
    ["a.yaml", "input: x", /must be a list/],
  ].map(([name, content, message]) => [message, name, content]),
)("a fault is named with its place: %s", async (message, name, content) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

describe("a label", () => {
  const of = (expected, spec, secret = false) =>
    expectedOf({ id: "a", place: "row 2", expected }, spec, secret);
  const labels = (...all) => ({ type: "categorical", labels: all });
  const upTo = (max) => ({ type: "numeric", min: 0, max });

  test.each([
    [" Very  RUDE ", labels("very rude"), "very rude"],
    ["Ok", labels("ok", "Ok"), "Ok"],
    [1, labels("1.0", "2.0"), "1.0"],
    ["TRUE", labels("yes", "no"), "yes"],
    ["Yes", { type: "boolean" }, "true"],
    [false, { type: "boolean" }, "false"],
    ["4,5", upTo(5), 4.5],
    [0, upTo(5), 0],
  ])("%j is read on its scale", (written, spec, expected) => expect(of(written, spec)).toBe(expected));

  test.each([
    ["OK", labels("ok", "Ok")],
    ["maybe", { type: "boolean" }],
    ["6", upTo(5)],
    ["0x1", upTo(5)],
    ["1,000", upTo(1000)],
  ])("%j is refused, and not quoted for a sensitive scorer", (written, spec) => {
    expect(() => of(written, spec)).toThrow(`row 2: case "a" expects "${written}"`);
    expect(() => of(written, spec, true)).toThrow("expects a result that the scorer does not give.");
  });
});

test("a variable comes from the case, else through the first mapping that it fills, and never from the label", async () => {
  const cases = await read(
    "a.csv",
    "input,output,expected,Policy,App.Policy,shop.policy\nQ,A,L,own,app,shop\nQ,A,L,,app,shop\nQ,A,L,,,shop\nQ,A,L,,,",
  );
  const mappings = [{ policy: "app.policy", answer: "output_messages" }, { policy: "shop.policy" }];
  const prompt = new CasePrompt("{{ policy }} {{ answer }} {{ input }}{{ expected or '' }}", mappings);
  expect(cases.slice(0, 3).map((one) => prompt.render(one))).toEqual(
    ["own", "app", "shop"].map((it) => `${it} assistant: A Q`),
  );
  expect(cases.map((one) => prompt.unfilled(one)?.name)).toEqual([undefined, undefined, undefined, "policy"]);
});

test.each([
  ["Refund_Accuracy", "Refund accuracy"],
  ["qualite-and-ton", "Qualité & ton"],
  ["语气-v2", "语气 v2"],
])("the file %s belongs to the scorer %s", (stem, name) => {
  const scorers = ["Refund accuracy", "Qualité & ton", "语气 v2", "准确 v2"].map((it) => ({
    name: it,
    title: it,
  }));
  expect(finderOf(scorers)(stem)).toEqual([{ name, title: name }]);
});

describe.each(["csv", "jsonl", "yaml"])("spans saved as %s", (extension) => {
  const TEMPLATE = "{{ transcript }}|{{ policy }}|{{ attr('tier') }}";
  const proposed = { config: { prompt_template: TEMPLATE }, mapping: { policy: "app.policy" } };
  const attributesOf = (words, turns = 1) => ({
    "gen_ai.input.messages": JSON.stringify(Array(turns).fill(JSON.parse(messages("user", words))[0])),
    "gen_ai.output.messages": messages("assistant", words),
    "app.policy": words,
    tier: -3,
  });
  const save = (path, ...all) =>
    saveCases(path, [
      { proposed, samples: all.map((spanAttributes, id) => ({ span: { spanId: `${id}`, spanAttributes } })) },
    ]);

  test("give the judge the prompts that the spans did", async () => {
    const pieces = fc.constantFrom(...'=+-@",;\t\n#:|é 0'.split(""), "null", "expected");
    const words = fc.array(pieces, { minLength: 1 }).map((it) => it.join("").trim() || "x");
    const property = fc.asyncProperty(words, fc.integer({ min: 1, max: 2 }), async (text, turns) => {
      const path = join(tempFolder(), `a.${extension}`);
      await save(path, attributesOf(text, turns));
      const [one] = await casesAt(path);
      expect(one.expected).toBeNull();
      expect(new CasePrompt(TEMPLATE, [proposed.mapping]).render(one)).toBe(
        compilePrompt(TEMPLATE, proposed.mapping)(attributesOf(text, turns)),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("are added after what is there, whose labels stay", async () => {
    const folder = tempFolder();
    const path = join(folder, `a.${extension}`);
    await save(path, attributesOf("first"));
    const labelled = readFileSync(path, "utf8").replace(
      /first,,|(?<="expected":)null|(?<=expected:)$/m,
      (empty) => (extension === "csv" ? "first,5," : `${empty ? "" : " "}5`),
    );
    writeFiles(folder, { [`a.${extension}`]: labelled.trimEnd() });
    expect(await save(path, attributesOf("first"), attributesOf("second"))).toMatchObject({
      added: 1,
      kept: 1,
    });
    expect(meaning(await casesAt(path))).toMatchObject([
      { expected: "5" },
      { input: "second", expected: "null" },
    ]);
  });
});

test("looking up more files reads no scorer's name again", () => {
  let reads = 0;
  const scorers = ["Tone", "Refund accuracy"].map((title) => ({
    title,
    get name() {
      reads++;
      return title;
    },
  }));
  const find = finderOf(scorers);
  expect(find("of-another-stack")).toEqual([]);
  const before = reads;
  expect(["refund-accuracy", "other", "tone"].map((stem) => find(stem).length)).toEqual([1, 0, 1]);
  expect(reads).toBe(before);
});

test("an alias in YAML means the last anchor of its name before it", async () => {
  const lines = ["&a {p: 1}", "*a", "&a {p: 2}", "&b {<<: *a, q: 3}", "*b"];
  const cases = await read("a.yaml", lines.map((it) => `- variables: ${it}\n`).join(""));
  expect(cases.map(({ variables }) => variables)).toEqual([
    { p: 1 },
    { p: 1 },
    { p: 2 },
    { p: 2, q: 3 },
    { p: 2, q: 3 },
  ]);
  await expect(read("a.yaml", "- variables: *a\n- variables: &a {}")).rejects.toThrow("Unresolved alias");
});

test("anchors in YAML that multiply each other are refused", async () => {
  const levels = Array.from(
    { length: 9 },
    (_, at) => `    v${at + 1}: &v${at + 1} [${Array(9).fill(`*v${at}`)}]`,
  );
  const text = ["- variables:", "    v0: &v0 [x]", ...levels].join("\n");
  await expect(read("a.yaml", text)).rejects.toThrow("Excessive alias count");
});
