// What the spans show to be wrong with the live evals that the plan would run. Messages name attributes,
// and never hold their values.
import { didYouMean } from "../../model/suggest";
import { parseFilter } from "../../languages/filter";
import { RenderError } from "../../languages/template";
import { keysOfSource } from "../../judging/prompt";
import { hashedAttribute } from "../../judging/rules";
import type { Finding } from "./result";
import type { JudgeCounts, Replay, SideCounts } from "./replay";

/** Below this share of the selected spans, something that a judge needs counts as rare. */
const RARE = 0.5;

type Note = Pick<Finding, "code" | "message" | "detail">;

const outOf = (part: number, whole: number): string => `${part} of ${whole} span${whole === 1 ? "" : "s"}`;

/** A sentence to append, with its leading space, or nothing. */
function absence(key: string, { seenKeys }: Replay): string {
  return seenKeys.includes(key) ? "" : ` No span has the attribute "${key}".${didYouMean(key, seenKeys)}`;
}

function unmatchedFilters({ filters }: SideCounts, replay: Replay): Note[] {
  return filters.flatMap((filter, place) => {
    if (replay.matchesOf(filter) > 0) return [];
    const keys = new Set(
      parseFilter(filter).terms.flatMap((term) => (term.kind === "comparison" ? term.key : [])),
    );
    const hints = [...keys].map((key) => absence(key, replay)).join("");
    const which = filters.length > 1 ? `Filter ${place + 1}` : "The filter";
    return {
      code: "no-match",
      message: `${which} matches ${outOf(0, replay.coverage.read)}.${hints}`,
      detail: "Check its names and values against the spans. Values are compared with their letter case.",
    };
  });
}

function rareInputs({ judge, inputs }: JudgeCounts, selected: number, replay: Replay): Note[] {
  return inputs.flatMap(({ variable, source, optional, filled }) => {
    if (filled.spans > 0 && (optional || filled.spans >= selected * RARE)) return [];
    const what =
      variable === null
        ? `"${source}", which ${judge.name} reads,`
        : `The variable "${variable}" of ${judge.name}, mapped to "${source}",`;
    const isMessages = keysOfSource(source)[0] !== source;
    const fix = isMessages
      ? "Record message content in the exporter, or narrow the filter to spans that have it."
      : "Correct the name, or narrow the filter with EXISTS.";
    return {
      code: "rarely-filled",
      message: `${what} is filled on ${outOf(filled.spans, selected)}.${isMessages ? "" : absence(source, replay)}`,
      detail: `On the others it renders empty, and the judge still runs. ${fix}`,
    };
  });
}

function rareHash({ judge, eligible }: JudgeCounts, selected: number, replay: Replay): Note[] {
  const attribute = hashedAttribute(judge);
  if (attribute === undefined || eligible.spans >= selected * RARE) return [];
  const what = `"${attribute}", by which ${judge.name} samples,`;
  return [
    {
      code: "rarely-filled",
      message: `${what} is filled on ${outOf(eligible.spans, selected)}.${absence(attribute, replay)}`,
      detail: "Spans without it are never scored. Hash another attribute, or sample by probability.",
    },
  ];
}

function renderFailures({ judge, renderings }: JudgeCounts): Note[] {
  const tried = renderings?.() ?? [];
  const errors = tried.filter((rendering) => rendering instanceof RenderError);
  const real = errors.filter(({ reason }) => reason === "failed");
  const [error] = real.length > 0 ? real : errors;
  if (!error) return [];
  // Only the place: an error's text could repeat what a span says.
  const place = error.line === undefined ? "" : `, at line ${error.line}, column ${error.column}`;
  const detail = "`evalform preview --samples 100` on the same spans shows the error.";
  return real.length > 0
    ? [
        {
          code: "render-failure",
          message: `The prompt of ${judge.name} fails on ${outOf(real.length, tried.length)} tried${place}.`,
          detail,
        },
      ]
    : [
        {
          code: "not-checked",
          message: `The prompt of ${judge.name} cannot be rendered locally${place}.`,
          detail,
        },
      ];
}

function doubleScoring({ judge, sharing }: JudgeCounts, selected: number): Note[] {
  if (!sharing?.doubled) return [];
  return [
    {
      code: "double-scoring",
      message: `${judge.name} also gets ${outOf(sharing.doubled, selected)} through another live eval, such as "${sharing.other}".`,
      detail:
        "A span that both sample is judged and billed twice. Make the filters exclude each other, or attach the scorer once.",
    },
  ];
}

function notesOn(side: SideCounts, replay: Replay): Note[] {
  const selected = side.selected.spans;
  const judges = selected === 0 ? [] : side.judges;
  return [
    ...unmatchedFilters(side, replay),
    ...judges.flatMap((judge) => [
      ...rareInputs(judge, selected, replay),
      ...rareHash(judge, selected, replay),
      ...renderFailures(judge),
      ...doubleScoring(judge, selected),
    ]),
  ];
}

const UNCOUNTED: Note = {
  code: "not-checked",
  message: "The traffic of this live eval is unknown.",
  detail: "Its filter or sampling is known only after apply, or has a pattern that RE2 cannot run.",
};

/** A message would quote the filter's keys or the mapping. */
const WITHHELD = { message: "The particulars are left out, since this live eval has sensitive values." };

export function findingsOf(replay: Replay): Finding[] {
  if (replay.coverage.read === 0) return [];
  return replay.liveEvals.flatMap(({ liveEval: { stack, address, name, sensitive }, after }) =>
    (after ? notesOn(after, replay) : [UNCOUNTED]).map((note) => ({
      stack,
      address,
      name,
      ...note,
      ...(sensitive && WITHHELD),
    })),
  );
}
