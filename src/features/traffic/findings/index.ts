// What the spans show to be wrong with the live evals that the plan would run. Messages name attributes,
// and never hold their values.
import { sampleOf } from "../../../judging/spans/reservoir";
import { sideOf } from "../../../model/conventions";
import { isAllowed } from "../../../model/checks/allow";
import { isReading } from "../reading";
import type { JudgeCounts, LiveEvalCounts, Replay, SideCounts } from "../replay";
import type { Finding } from "../result";
import type { Example } from "../survey";
import { RENDERED_SPANS } from "../tally";
import { narrowed, noMatch, NOTHING_TO_SELECT, redirected } from "./filters";
import { rareHash, rareInputs } from "./inputs";
import { encodedFiles, nestedSpans, noConversation, noOutput, redactedContent } from "./meaningless";
import { outOf, type Note, type Subject } from "./note";
import { renderFailures } from "./rendering";
import { unreadContent } from "./unread";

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

const readsConversation = ({ keys }: JudgeCounts): boolean => keys.some(sideOf);

/** What the judges would miss on the spans to which the advice leads, so that one edit mends both. */
function unreadAhead({ judges }: SideCounts, examples: Example[]): Note[] {
  const tried = sampleOf(examples, RENDERED_SPANS);
  const notes = judges.flatMap(({ judge, trial }) =>
    unreadContent(judge, tried.flatMap(({ specimen }) => trial?.read(specimen) ?? []).filter(isReading)),
  );
  return notes.map((note) => ({
    ...note,
    message: `Under the filter that no-match advises, ${note.message}`,
  }));
}

function notesOnFilters(side: SideCounts, replay: Replay): Note[] {
  const { filters, judges } = side;
  const unmatched = filters.flatMap((filter, place) => (replay.matchesOf(filter) > 0 ? [] : place));
  if (!judges.some(readsConversation)) return unmatched.map((place) => noMatch(filters, place, replay));
  if (replay.survey.examples.length === 0)
    return unmatched.map((place) => noMatch(filters, place, replay, NOTHING_TO_SELECT));
  const better = filters.map((_, place) =>
    unmatched.includes(place) ? redirected(filters, place, replay) : null,
  );
  return [
    ...unmatched.map((place) => noMatch(filters, place, replay, better[place]!.advice)),
    ...(side.selected.spans > 0
      ? []
      : unreadAhead(
          side,
          better.flatMap((one) => one?.examples ?? []),
        )),
  ];
}

function notesOnJudge(subject: Subject): Note[] {
  const onConversation = [
    ...noConversation(subject),
    ...unreadContent(subject.judge, subject.readings),
    ...noOutput(subject),
  ];
  return [
    ...onConversation,
    ...rareInputs(subject, onConversation.length > 0),
    ...rareHash(subject),
    ...renderFailures(subject),
    ...redactedContent(subject),
    ...encodedFiles(subject),
    ...doubleScoring(subject, subject.side.selected.spans),
  ];
}

const UNCOUNTED: Note = {
  code: "not-checked",
  message: "The traffic of this live eval is unknown.",
  detail: "Its filter or sampling is known only after apply, or has a pattern that RE2 cannot run.",
};

function notesOn({ liveEval, after: side }: LiveEvalCounts, replay: Replay): Note[] {
  if (!side) return [UNCOUNTED];
  const judges = side.selected.spans === 0 ? [] : side.judges;
  const notes = [
    ...notesOnFilters(side, replay),
    ...judges.flatMap((judge) =>
      notesOnJudge({ ...judge, readings: judge.trial?.results().filter(isReading) ?? [], side, replay }),
    ),
    ...(judges.some(readsConversation) ? nestedSpans(side, replay) : []),
  ].filter(({ code }) => !isAllowed(code, liveEval.allow));
  const conditions = notes.flatMap(({ narrow = [] }) => narrow);
  return notes.map(({ narrow = [], ...note }) =>
    narrow.length > 0 ? { ...note, detail: `${note.detail}\n${narrowed(side, conditions, replay)}` } : note,
  );
}

/** Both would quote the filter, the mapping or the prompt's keys. */
const WITHHELD = {
  message: "The particulars are left out, since this live eval has sensitive values.",
  detail: "",
};

export function findingsOf(replay: Replay): Finding[] {
  if (replay.coverage.read === 0) return [];
  return replay.liveEvals.flatMap((counts) => {
    const { stack, address, name, sensitive } = counts.liveEval;
    return notesOn(counts, replay).map((note) => ({
      stack,
      address,
      name,
      ...note,
      ...(sensitive && WITHHELD),
    }));
  });
}
