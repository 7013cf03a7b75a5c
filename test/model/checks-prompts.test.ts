// Synthetic judge prompts in the styles of common tools. No broken one passes, and no sound one is refused.
import { checkLiveEval } from "../../src/model/live-eval/checks";
import { checkScorer } from "../../src/model/scorer/checks";
import { factsOf } from "../../src/model/scorer/ref";
import { CONFIG } from "../support/hcl";

const scorer = (prompt_template: string, allow: string[] | null = null) =>
  checkScorer({ ...CONFIG, name: "Tone", description: null, allow, prompt_template });

function liveEval(prompt_template: string, mapping: Record<string, string>, hasPrompt = true) {
  const ref = { slug: "tone-1", name: "Tone", version: 1, config_hash: "h" };
  const definition = { scorer: { ...ref, ...factsOf({ ...CONFIG, prompt_template }) }, mapping };
  return checkLiveEval(
    { name: "Bot", selectors: [{ filter: "a = 1" }], definitions: [definition] } as never,
    { promptOf: () => (hasPrompt ? prompt_template : undefined) },
  );
}

function findings(text: string, mapping: Record<string, string> = {}) {
  const prompt = `${text}\n\nThe whole conversation:\n{{ transcript }}`;
  const own = scorer(prompt);
  return (own.length > 0 ? own : liveEval(prompt, mapping)).map((it) => ({
    ...it,
    detail: String(it.detail),
  }));
}
const codes = (...args: Parameters<typeof findings>) => findings(...args).map(({ code }) => code);

describe("another tool's placeholder", () => {
  test.each([
    ["openevals", "Grade this.\n<output>\n{outputs}\n</output>", "{{ outputs }}"],
    ["LangChain", "Does {result} answer the student's {query}?", "{{ query }}"],
    ["LlamaIndex", "Context is below.\n-----\n{context_str}\n-----", "{{ context_str }}"],
    [
      "Phoenix",
      "[BEGIN DATA]\n[Question]: {input}\n[Reference text]: {reference}\n[END DATA]",
      "{{ input }}",
    ],
    ["Ragas", "Is the claim ```{statement}``` supported?", "{{ statement }}"],
    [
      "DeepEval",
      "Steps:\n{evaluation_steps}\nActual output:\n{test_case.actual_output}",
      "{{ test_case_actual_output }}",
    ],
    [
      "Vertex AI",
      "# User inputs\n### Prompt\n{prompt}\n## AI-generated response\n{response}",
      "{{ response }}",
    ],
    [
      "MT-Bench",
      'Rate as "[[rating]]".\n[Question]\n{question}\n[The Start of Answer]\n{answer_a}',
      "{{ answer_a }}",
    ],
    ["a pasted Python string", String.raw`Question:\n{question}\nIs it polite?`, "{{ question }}"],
    ["an f-string with a key", 'Compare with {row["gold answer"]}.', "{{ row_gold_answer }}"],
    ["an f-string with a call", "Tools: {json.dumps(tools, indent=2)}", "{{ tools }}"],
    ["an f-string with a join", String.raw`Sources: {"\n".join(chunks)}`, "{{ chunks }}"],
    ["a format spec", "It took {latency:.2f} s and said {said!r}.", "{{ latency }}"],
    ["spaces in the braces", "Is { response } polite?", "{{ response }}"],
    ["words in the braces", "Asked: {user question}", "{{ user_question }}"],
    ["a short name", "Q: {q}\nA: {a}", "{{ q }}"],
    ["another alphabet", "La {réponse} est-elle polie ?", "{{ réponse }}"],
    ["a JSON input", '{"question": "{question}"}', "{{ question }}"],
    ["positions", "Compare {0} with {1}.", "{{ value0 }}"],
    ["empty braces", "Question: {}\nAnswer: {}", "{{ value2 }}"],
    ["an attribute", "The model was {gen_ai.request.model}.", "{{ attr('gen_ai.request.model') }}"],
    ["a name of Jinja's", "Stay within {range}.", "{{ range_value }}"],
    ["Google ADK", "Consider {notes?} too.", "{{ notes }}"],
    ["JavaScript", "Is ${run.output} right?", "{{ run_output }}"],
    ["string.Template", "Does $answer follow from the sources? It cost $5.", "{{ answer }}"],
    ["string.Template, any name", "Ticket: $ticket", "{{ ticket }}"],
    ["Bedrock knowledge bases", "Use only $search_results$ to judge.", "{{ search_results }}"],
    ["Anthropic's metaprompt", "<document>{$DOCUMENT}</document>", "{{ DOCUMENT }}"],
    ["Ruby", "Is #{reply} kind?", "{{ reply }}"],
    ["printf by name", "Is %(reply)s kind?", "{{ reply }}"],
    ["printf", 'Is "%s" kind?', "{{ value1 }}"],
    ["EJS", "Is <%= reply %> kind?", "{{ reply }}"],
    ["angle marks", "Judge <<RESPONSE>>\nagainst <<QUESTION>> now.", "{{ QUESTION }}"],
    ["square marks", "Reply:\n[[model_output]]", "{{ model_output }}"],
    ["percent marks", "Reply: %OUTPUT%", "{{ OUTPUT }}"],
    ["Spring AI", "Question: <question>\nIs it on topic?", "{{ question }}"],
    ["a note to paste", "Judge this: [INSERT RESPONSE HERE]", "{{ RESPONSE }}"],
    ["escaped Markdown", String.raw`Judge \{\{output\}\}.`, "{{ output }}"],
    ["Langfuse's composition", "@@@langfusePrompt:name=rubric|label=production@@@", "{{ rubric }}"],
    ["a sigil", "Is @{reply} kind?", '"@{reply}"'],
    ["a pipe", "Answer: {answer|upper}", "{{ answer }}"],
    ["Make", "Answer: $(answer)", "{{ answer }}"],
    ["a listing's body", "```python\n{code}\n```", "{{ code }}"],
    ["a listing beside prose", "Does it solve {task}?\n```python\nrun({args})\n```", "{{ args }}"],
    ["inline code", "Is `{tool}` the right tool?", "{{ tool }}"],
    ["a pasted template literal", "`Is ${output} polite?`", "{{ output }}"],
    ["talk of placeholders", "Placeholders such as %s must stay in {translation}.", "{{ translation }}"],
    ["variables in brackets", "Grade by the variables ({question}, {answer}).", "{{ answer }}"],
    ["a branch", "{% if policy %}Policy: {policy}{% endif %}", "{{ policy }}"],
  ])("%s", (_, text, corrected) => {
    expect(findings(text)).toMatchObject([
      { code: "foreign-placeholder", severity: "error", detail: expect.stringContaining(corrected) },
    ]);
  });

  test.each(["<<answer>>", "[[answer]]", "%ANSWER%", "__ANSWER__", "<question>"])(
    "%s beside a label is no heading for the transcript below it",
    (mark) => {
      expect(scorer(`Given: ${mark}\n{{ transcript }}`)).toMatchObject([{ code: "foreign-placeholder" }]);
    },
  );

  test.each([
    ["userQuery", "input_messages"],
    ["query_str", "input_messages"],
    ["sample.output_text", "output_messages"],
    ["chat_history", "transcript"],
    ...["output_format", "answer_choices", "input_language", "ref_answer", "response_b"].map((name) => [
      name,
      undefined,
    ]),
  ])("{%s} is advised the source %s", (name, source) => {
    expect(/mapped to (\w+)/.exec(findings(`{${name}}`)[0]!.detail)?.[1]).toBe(source);
  });

  test("is shown at its place, and can be allowed", () => {
    expect(String(scorer("😀 {# a #}\r\n{{ transcript }} {outputs}")[0]!.detail)).toContain(
      "line 2, column 18",
    );
    expect(scorer("{outputs}", ["foreign-placeholder"])).toEqual([]);
  });
});

test.each([
  ["{{{output}}}", "{{ output }}"],
  ["{{& output}}", "{{ output }}"],
  ["{{$input}}", "{{ input }}"],
  ["{{ .Input }}", "{{ Input }}"],
  ["{{#context#}}", "{{ context }}"],
  ["{{#if policy}}a{{/if}}", "{% if policy %}"],
  ["{{#policy}}a{{/policy}}", "{% if policy %}"],
  ["{{^policy}}a{{/policy}}", "{% if not policy %}"],
  ["{{#each docs}}{{this}}{{/each}}", "{{ docs | join("],
  ["{% for doc in docs %}{{ doc }}{% endfor %}", "{{ docs | join("],
  ["{%- for m in messages %}{{ m.content }}{% endfor %}", "{{ transcript }} in place"],
  ['Reply {{\n  "score": 1\n}}', "single braces"],
  ["{{ output | truncate: 100 }}", "parentheses"],
  ["{{> rubric}}", "Paste"],
  ["{{ground truth}}", "{{ ground_truth }}"],
  ["{{ output | dump }}", "tojson"],
  ["{{ output | trimm }}", '"trim"'],
])("%s is refused with what to write instead", (text, advice) => {
  expect(findings(`Judge.\n${text}`)).toMatchObject([{ detail: expect.stringContaining(advice) }]);
});

const IN = "input_messages";
const OUT = "output_messages";

test.each<[string, Record<string, string>?]>([
  ["{{ item.question }}", { item: IN }],
  ["{{ sample['output_text'] | trim }}", { sample: OUT }],
  ["{{ item.title }}", { item: IN }],
  ["{% if inputs.context %}a{% endif %}", { inputs: IN }],
  ["{{ inputs.question | default('none') }}", { inputs: IN }],
  ["{% set it = item %}{{ it.question }}", { item: IN }],
  ["{{ messages[-1].content }}", { messages: IN }],
  ["{{ messages[0] }}", { messages: IN }],
  ["{{ messages | last }}", { messages: IN }],
  ["{{ messages | join(', ') }}", { messages: IN }],
  ["{{ messages | map(attribute='content') | join }}", { messages: IN }],
  ["{{ item.question }}", { item: "gen_ai.input.messages" }],
  ["{{ model.name }}", { model: "gen_ai.request.model" }],
  ["{{ format_input_transcript(q) }}", { q: IN }],
  ["{{ format_input_transcript }}"],
  ["{{ format_output_transcript | trim }}"],
  ["{{ 'a' ~ attr }}"],
  ["{{ attr['app.tier'] }}"],
  ["{{ transcript.messages }}"],
  ["{{ (transcript | trim).length }}"],
  ["{{ transcript.strip }}"],
  ["{{ format_input_transcript('gen_ai.input.messages').content }}"],
  ["{{ attr('app.tags') | map('upper') }}"],
])("%s gives nothing of use", (text, mapping = undefined) => {
  expect(codes(text, mapping)).toEqual(["meaningless-expression"]);
});

test.each<[string, Record<string, string>?]>([
  ["{% if p %}{{ p | dump }}{% endif %}"],
  ["{{ p | json if p }}"],
  ["{% if p is empty %}a{% endif %}"],
  ["{% if p %}a{% else %}{{ p | map('dump') | join }}{% endif %}"],
  ["{{ p | select('nonempty') | list }}"],
  ["{{ p | truncate(len=5) }}"],
  ["{{ p | replace('a') }}"],
  ["{{ p.trim() }}"],
  ["{{ JSON.stringify(p) }}"],
  ["{{ len(transcript) }}"],
  ["{{ transcript() }}"],
  ["{{ attr() }}"],
  ["{{ 'Length: ' + transcript | length }}"],
  ["{% if transcript > 500 %}a{% endif %}"],
  ["{% set n = 0 %}{{ p / n }}"],
  ["{{ answer | round }}", { answer: OUT }],
  ["{{ item.get('question') }}", { item: IN }],
])("%s fails on every span", (text, mapping = undefined) => {
  expect(codes(text, mapping)).toEqual(["broken-expression"]);
});

test("a judge that reads another library's messages with attr() is not blind", () => {
  expect(liveEval("{{ attr('ai.prompt.messages') }}", {})).toEqual([]);
  expect(liveEval("{{ attr('ai.model.id') }}", {})).toMatchObject([{ code: "blind-judge" }]);
});

test("a field of text is found from the scorer's ref alone", () => {
  expect(liveEval("{{ item.question }}", { item: IN }, false)).toMatchObject([
    { code: "meaningless-expression" },
  ]);
});

test.each([
  ...[
    "$.messages[-1].content",
    "messages[0].content",
    ".input",
    "{{ item.input }}",
    "${app.tier}",
    "'app.tier'",
  ],
  ...[
    "input_message",
    "outputMessages",
    "Transcript",
    "transcirpt",
    "input.messages",
    "gen_ai.input_messages",
  ],
  ...["output_messages.0.content", "attributes.app.tier", "30 days", "app.a | app.b", "output"],
])("the source %s is no attribute", (source) => {
  expect(codes("{{ a }}", { a: source })).toEqual(["not-an-attribute"]);
});

test.each(["attr('$.tier')", "attr('transcript')", "format_input_transcript('input_messages')"])(
  "the key in %s is no attribute",
  (call) => expect(codes(`{{ ${call} }}`)).toEqual(["not-an-attribute"]),
);

test.each([
  ...["input.value", "llm.input_messages.0.message.content", "ai.prompt.messages", "transcript_id"],
  ...[
    "app.transcript",
    "http.request.header.x-tier",
    "gen_ai.output.messages",
    "tier",
    "app/tier",
    "café.nom",
  ],
])("the source %s is sound", (source) => {
  expect(findings("{{ a }}", { a: source })).toEqual([]);
});

test.each<[string, string, Record<string, string>?]>([
  ["Langfuse", "Query: {{query}}\nGeneration: {{generation}}", { query: IN, generation: OUT }],
  [
    "promptfoo",
    "<Output>{{ output }}</Output><Rubric>{{ rubric }}</Rubric>",
    { output: OUT, rubric: "app.rubric" },
  ],
  ["Bedrock", "Prompt: {{prompt}}\nResponse: {{prediction}}", { prompt: IN, prediction: OUT }],
  ["MLflow", "Does {{ outputs }} answer {{ inputs }}?", { inputs: IN, outputs: OUT }],
  [
    "JSON",
    'Reply {"score": 1, "why": {"a": []}, "args": {}} or {score: number, reason: string}.\nOutput: {}',
  ],
  ["JSON Schema", '{"$schema": "x", "items": {"$ref": "#/$defs/item"}}'],
  [
    "LaTeX",
    String.raw`Expect \boxed{answer}, \frac{\sqrt{x}}{total}, x_{max}, e^{rate}, \begin{align}, \sum_{item}^{all}.`,
  ],
  ["mathematics", "Let $x$ and $answer = 4$ hold, with $n_1$ in {a} or {A, B}, and ${x}$."],
  [
    "money",
    "Refunds over $50, US$20 or ${{ price }} are 100%sure, 5% to 10% of the time.",
    { price: "app.price" },
  ],
  ["a listing", 'Bad:\n```python\nrun(f"SELECT {query}")\n```\n```js\nconst {data} = f(`${url}`);\n```'],
  ["inline code", 'Flag `printf("%s", x)`, `import {useState}` and stash@{0} or HEAD@{1}.'],
  [
    "a translation check",
    "Placeholders such as {name}, {0}, {1} or %s stay, as do variables (e.g. ${user}).",
  ],
  ["JavaScript", "Expect import {useState} from 'react', and const { response } = await f()."],
  ["a power", "Expect ${x}^2$."],
  ["SQL", "A filter such as LIKE '%{term}%' is fine."],
  ["raw messages", "{{ m[0].role }} {{ m.strip() }}", { m: "gen_ai.input.messages" }],
  ["a raw block", "Flag leftovers such as {% raw %}{name}, ${name} or {{ name }}{% endraw %}."],
  ["a comment", "{# was {outputs} #}Judge."],
  [
    "a reply's form",
    "Give [[rating]], as in [[5]] or [[A]].\nScore: <score>\nAnswer: <your answer>\nSay {yes} or {no}, {1-5}.",
  ],
  [
    "headings",
    "[Question]\n{{ q }}\n<<CONTEXT>>\n{{ q }}\n<<END CONTEXT>>\nSee: <question>\n{{ q }}</question>",
    { q: IN },
  ],
  [
    "code",
    String.raw`Flag rm -rf $HOME, echo $PATH, \d{3}, [a-z]{2}, __init__, %Y-%m-%d and GET /orders/{id}.`,
  ],
  ["a structured attribute", "{{ user.plan.name | upper }} {{ user['a'][0] + 1 }}", { user: "app.user" }],
  [
    "methods of text",
    "{{ q.split('---')[3].strip() }} {{ q[:q.index('z')] }} {{ q[-200:] }} {{ q | length }}",
    { q: IN },
  ],
  ["the last letter", "{% if q[-1] == '?' %}Asked.{% endif %}", { q: IN }],
  ["several shapes", "{% if q is mapping %}{{ q.text }}{% else %}{{ q }}{% endif %}", { q: IN }],
  ["a name that is set again", "{% set q = {'a': q} %}{{ q.a }}", { q: IN }],
  ["formats", "{{ '%s of %d' % (q, n) }} {{ '{a}'.format(a=q) }} {{ q | format(n) }}", { q: IN, n: "app.n" }],
  ["a lookup", "{{ {'gold': 30}[tier] + 1 }} {{ {'gold': 30}.get(tier, '') }}", { tier: "app.tier" }],
  ["lists", "{{ attr('app.docs') | selectattr('n', 'gt', 1) | map(attribute='a.b') | join(', ') }}"],
  ["an alias", "{% set show = format_input_transcript %}{{ show('app.history') }}"],
  ["a filter that is asked for", "{% if 'dump' is filter %}{{ transcript | dump }}{% endif %}"],
])("%s is sound", (_, text, mapping = undefined) => {
  expect(findings(text, mapping)).toEqual([]);
});
