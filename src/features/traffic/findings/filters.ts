// Filters that select nothing, and the filters to write in their place.
import { parseFilter } from "../../../languages/filter";
import type { Replay, SideCounts } from "../replay";
import type { Example } from "../survey";
import {
  absence,
  anyOf,
  COPY_DOWN,
  distinct,
  indented,
  NO_CONVERSATION,
  outOf,
  RECORD_CONTENT,
  type Note,
} from "./note";
import { withoutWrappers } from "./unread";

const conjunctsOf = (filter: string): string[] => (filter ? parseFilter(filter).conjuncts : []);

function setFilter(filters: string[], place: number, conditions: string[]): string {
  const which = filters.length > 1 ? `filter ${place + 1}` : "the filter";
  return `Set ${which} to:\n${indented([distinct(conditions).join(" AND ")])}`;
}

/** Advice for the filters that select something. */
export function narrowed({ filters }: SideCounts, conditions: string[], replay: Replay): string {
  return filters
    .flatMap((filter, place) =>
      replay.matchesOf(filter) > 0 ? setFilter(filters, place, [...conjunctsOf(filter), ...conditions]) : [],
    )
    .join("\n");
}

/** Keeps as much of a filter as some spans with a conversation pass. Gives those spans too. */
export function redirected(
  filters: string[],
  place: number,
  { survey }: Replay,
): { advice: string; examples: Example[] } {
  let { examples } = survey;
  const kept: string[] = [];
  const dropped: string[] = [];
  // The service says most about which traffic is meant.
  const isService = (condition: string): number => Number(condition.startsWith("service."));
  for (const condition of conjunctsOf(filters[place]!).sort((a, b) => isService(b) - isService(a))) {
    const { matches } = parseFilter(condition);
    const passing = examples.filter(({ specimen }) => matches(specimen.attributes));
    (passing.length > 0 ? kept : dropped).push(condition);
    if (passing.length > 0) examples = passing;
  }
  examples = withoutWrappers(examples, ({ specimen }) => specimen.conversation!);
  // Where model calls can be told from the agents around them, those are the ones.
  const isCall = ({ filter }: Example): boolean => !filter.endsWith(" EXISTS");
  const repeated = new Set(examples.filter(isCall).map(({ specimen }) => specimen.conversation!.convention));
  examples = examples.filter(
    (example) => isCall(example) || !repeated.has(example.specimen.conversation!.convention),
  );
  const why =
    dropped.length > 0
      ? `The spans tried that hold a conversation do not pass ${dropped.join(", nor ")}. Correct that, or go without it.\n`
      : "";
  return {
    advice: why + setFilter(filters, place, [...kept, anyOf(distinct(examples.map(({ filter }) => filter)))]),
    examples,
  };
}

/** `advice` is for a live eval whose judges read the conversation. */
export function noMatch(filters: string[], place: number, replay: Replay, advice?: string): Note {
  const keys = distinct(
    parseFilter(filters[place]!).terms.flatMap((term) => (term.kind === "comparison" ? term.key : [])),
  );
  const above = keys.filter((key) => replay.survey.isAbove(key));
  const hints = keys.map((key) =>
    above.includes(key)
      ? ` "${key}" is on a parent of the spans that hold a conversation.`
      : absence(key, replay),
  );
  const which = filters.length > 1 ? `Filter ${place + 1}` : "The filter";
  const detail = [
    "Check its names and values against the spans. Values are compared with their letter case.",
    above.length > 0 && `${COPY_DOWN}.`,
    advice,
  ];
  return {
    code: "no-match",
    message: `${which} matches ${outOf(0, replay.coverage.read)}.${hints.join("")}`,
    detail: detail.filter(Boolean).join("\n"),
  };
}

export const NOTHING_TO_SELECT = `${NO_CONVERSATION}\n${RECORD_CONTENT}`;
