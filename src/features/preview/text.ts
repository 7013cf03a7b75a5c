// A preview for a terminal: the prompts, or what the judges made of them.
import type { Colors } from "picocolors/types";
import { compare, type Comparison, type Distribution } from "./comparison";
import type { JudgePreview, LiveEvalPreview, Preview, Sample } from "./preview";
import type { Saved } from "./save";
import type { JudgeRule } from "../../judging/rules";
import { resultOf, sameScale, type Score } from "../../judging/verdict";
import { maskedText } from "../test/judges";
import { printable, printableLine } from "../shared/printable";
import { meanText, plural, indent } from "../shared/words";
import { basisText, count } from "../traffic/render/words";

const BAR_WIDTH = 20;
const NO_PROMPT = "Its prompt or mapping is not known before apply.";

const versionText = ({ version }: JudgeRule): string => (version === null ? "" : ` v${version}`);

function holdLines({ proposed, heldAt }: JudgePreview): string[] {
  const name = printableLine(proposed.name) + versionText(proposed);
  return heldAt === null
    ? []
    : [`This live eval holds v${heldAt}, so ${name} runs only once the hold is lifted.`];
}

function spanText({ span }: Sample): string {
  return printableLine(span.spanId ? `span ${span.spanId} of trace ${span.traceId}` : `span "${span.name}"`);
}

function promptParagraphs({ proposed, samples }: JudgePreview, colors: Colors): string[][] {
  const name = printableLine(proposed.name) + versionText(proposed);
  if (!proposed.config) return [[`${name}: ${NO_PROMPT}`]];
  return samples.map((sample) => {
    const { prompt } = sample;
    const title = `${colors.cyan(name)}, on ${spanText(sample)}:`;
    if (!(prompt instanceof Error))
      return [
        title,
        ...printable(prompt!)
          .split("\n")
          .map((line) => `${colors.dim("│")} ${line}`.trimEnd()),
      ];
    const place = prompt.line === undefined ? "" : ` at line ${prompt.line}, column ${prompt.column}`;
    return [title, colors.red(`The prompt does not render${place}: ${printableLine(prompt.message)}`)];
  });
}

function distributionLines(
  title: string,
  { counts, mean, failures }: Distribution,
  spans: number,
  colors: Colors,
): string[] {
  const bars = counts.map(({ result, count }) => {
    const bar = "█".repeat(Math.ceil((BAR_WIDTH * count) / spans)).padStart(BAR_WIDTH);
    return `${colors.cyan(bar)} ${String(count).padStart(String(spans).length)} × ${printableLine(String(result))}`;
  });
  const failed = failures.map(({ count, kind, message }) =>
    colors.red(`${count} failed (${kind}): ${printableLine(message)}`),
  );
  return [`${title}${mean === null ? "" : `: mean ${meanText(mean)}`}`, ...indent([...bars, ...failed])];
}

function outcomeLines({ paired, disagreements }: Comparison, comparable: boolean): string[] {
  if (paired.spans === 0) return ["No span got a score from both versions."];
  if (!comparable)
    return ["The output spec changes, so the two versions' results do not compare one to one."];
  const { deployed: from, proposed: to } = paired.means ?? {};
  const trend =
    from === undefined || to === undefined
      ? ""
      : from === to
        ? `The mean score stays at ${meanText(to)}. `
        : `The mean score ${to > from ? "rises" : "falls"} from ${meanText(from)} to ${meanText(to)}. `;
  const line = (side: string, score: Score): string =>
    printableLine(`${side} ${resultOf(score)}: ${score.explanation}`);
  return [
    `${trend}The versions disagree on ${disagreements.length} of ${plural(paired.spans, "span")}.`,
    ...disagreements.flatMap(({ sample, deployed, proposed }) =>
      indent([spanText(sample), ...indent([line("deployed", deployed), line("proposed", proposed)])]),
    ),
  ];
}

function verdictLines(judge: JudgePreview, colors: Colors): string[] {
  const { proposed, deployed, unchanged, samples, models } = judge;
  const name = colors.cyan(printableLine(proposed.name));
  const comparison = compare(judge);
  if (!comparison)
    return [`${name}: ${proposed.config ? "Not run: the calls were used up (--max-calls)." : NO_PROMPT}`];
  const { spans } = comparison;
  const capped = spans < samples.length ? ` (--max-calls left out ${samples.length - spans})` : "";
  const unpaired = deployed?.config
    ? "the deployed version is asked the same"
    : "the deployed version is not known";
  const alone = unchanged ? "unchanged" : deployed ? unpaired : "not deployed yet";
  const by = (model: string | null | undefined): string => (model ? ` by ${printableLine(model)}` : "");
  const proposedTitle = `Proposed${versionText(proposed)}${by(models?.proposed)}${comparison.deployed ? "" : ` (${alone})`}`;
  const proposedLines = distributionLines(proposedTitle, comparison.proposed, spans, colors);
  const body =
    deployed && comparison.deployed
      ? [
          ...distributionLines(
            `Deployed${versionText(deployed)}${by(models?.deployed)}`,
            comparison.deployed,
            spans,
            colors,
          ),
          ...proposedLines,
          ...outcomeLines(comparison, sameScale(deployed.config!.output_spec, proposed.config!.output_spec)),
        ]
      : proposedLines;
  const masked = models?.masked ? [colors.yellow(printableLine(maskedText(models.masked)))] : [];
  return [`${name}, on ${plural(spans, "span")}${capped}:`, ...indent([...masked, ...body])];
}

function liveEvalParagraphs(
  { name, stack, selected, judges }: LiveEvalPreview,
  judged: boolean,
  colors: Colors,
): string[] {
  const title = colors.bold(printableLine(stack === null ? name : `${name} (${stack})`));
  if (selected === null) return [`${title}: its filter or sampling cannot be run before apply.`];
  const parts =
    selected === 0
      ? []
      : judges.flatMap((judge) => {
          const [first = [], ...rest] = judged
            ? [verdictLines(judge, colors)]
            : promptParagraphs(judge, colors);
          return [[...holdLines(judge), ...first], ...rest];
        });
  return [`${title} selects ${count(selected)} of them.`, ...parts.map((lines) => indent(lines).join("\n"))];
}

export function renderPreviewText(
  previews: Preview[],
  { since, judged }: { since: string | null; judged: boolean },
  colors: Colors,
): string {
  return previews
    .flatMap(({ coverage, liveEvals }) => [
      `Read ${basisText(coverage, since)}.`,
      ...liveEvals.flatMap((liveEval) => liveEvalParagraphs(liveEval, judged, colors)),
    ])
    .join("\n\n");
}

export function savedText({ path, added, kept }: Saved): string {
  if (added === 0) return `No span was selected that ${path} lacks, so it is unchanged.`;
  const earlier = kept > 0 ? `, after the ${kept} that it had` : "";
  return [
    `Wrote ${plural(added, "unlabelled case")} to ${path}${earlier}. Fill in "expected", then run "evalform test".`,
    "The file holds your users' words. Take out personal data before you commit it.",
  ].join("\n");
}
