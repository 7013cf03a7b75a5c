// Compares our templates with Python's Jinja2 on generated ones, and exits with 1 on any difference.
// Usage: npx tsx scripts/compare-jinja.ts [COUNT] [SEED]. It needs Debian's python3-jinja2, or PYTHON set.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseTemplate, RenderError, TemplateError } from "../src/languages/template";
import { generateTemplates } from "./jinja/generate";
import { ATTRIBUTES as attributes, VARIABLES as variables } from "./jinja/grammar";

/** A valid template has `variables`, and `rendered` unless it fails to render. */
interface Verdict {
  refused?: string;
  line?: number;
  variables?: string[];
  rendered?: string;
}

const readLines = (text: string): unknown[] =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function askJinja(templates: string[]): [version: string, ...verdicts: Verdict[]] {
  const input = templates.map((source) => JSON.stringify({ source, variables, attributes })).join("\n");
  const python = process.env.PYTHON ?? "/usr/bin/python3";
  const output = execFileSync(python, [join(__dirname, "jinja/oracle.py")], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  return readLines(output) as [string, ...Verdict[]];
}

/** Leaves out of both verdicts what cannot be compared, and says which kind of case this is. */
function compare(source: string, theirs: Verdict): { kind: string; ours: Verdict; theirs: Verdict } {
  const ours: Verdict = {};
  const withoutRender = (why: string): ReturnType<typeof compare> => ({
    kind: `valid, render not compared (${why})`,
    ours: { variables: ours.variables },
    theirs: theirs.refused ? theirs : { variables: theirs.variables },
  });
  try {
    const template = parseTemplate(source);
    ours.variables = template.variables;
    if (/format_(in|out)put_transcript/.test(source)) return withoutRender("Mistral's own function");
    const rendered = template.render({ variables, attributes });
    if (/ at 0x|<class /i.test(theirs.rendered ?? "")) return withoutRender("prints a Python object");
    return { kind: "valid, rendered", ours: { ...ours, rendered }, theirs };
  } catch (error) {
    if (error instanceof TemplateError) {
      // Where Jinja2 crashes instead of refusing, it gives neither reason nor line.
      const refusal = theirs.refused === "crash" ? theirs : { refused: error.reason, line: error.line };
      return { kind: "refused", ours: refusal, theirs };
    }
    if (!(error instanceof RenderError)) throw error;
    return error.reason === "failed"
      ? { kind: "valid, failed to render", ours, theirs }
      : withoutRender(error.reason);
  }
}

const [count = 6000, seed = 1] = process.argv.slice(2).map(Number);
const corpus = readLines(
  readFileSync(join(__dirname, "../test/languages/template/fixtures/templates.jsonl"), "utf8"),
);
const templates = generateTemplates(
  seed,
  count,
  corpus.map((sample) => (sample as { template: string }).template),
);
const [version, ...verdicts] = askJinja(templates);
const tally = new Map<string, number>();
let differences = 0;
for (const [index, source] of templates.entries()) {
  const { kind, ours, theirs } = compare(source, verdicts[index] ?? {});
  tally.set(kind, (tally.get(kind) ?? 0) + 1);
  if (isDeepStrictEqual(ours, theirs)) continue;
  differences++;
  console.log(
    `${JSON.stringify(source)}\n  ours:   ${JSON.stringify(ours)}\n  Jinja2: ${JSON.stringify(theirs)}`,
  );
}
for (const [kind, total] of [...tally].sort()) console.log(`${String(total).padStart(7)} ${kind}`);
console.log(
  `${differences} differences from Jinja2 ${version} in ${templates.length} templates (seed ${seed})`,
);
process.exitCode = differences > 0 ? 1 : 0;
