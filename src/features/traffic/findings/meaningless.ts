// Selected spans on which a score would mean nothing, or be paid for twice.
import { sideOf } from "../../../model/conventions";
import type { Reading } from "../reading";
import type { Replay, SideCounts } from "../replay";
import { redirected } from "./filters";
import {
  anyOf,
  distinct,
  isMany,
  named,
  NO_CONVERSATION,
  outOf,
  RECORD_CONTENT,
  type Note,
  type Subject,
} from "./note";
import { asksFor, likeThese, withoutWrappers } from "./unread";

const tried = (part: Reading[], { readings }: Subject): string =>
  `${outOf(part.length, readings.length)} tried`;

export function noConversation(subject: Subject): Note[] {
  const { judge, readings, side, replay } = subject;
  const held = readings.filter(({ conversation }) => conversation);
  const empty = readings.filter(
    (reading) =>
      !reading.conversation &&
      (asksFor(reading, "input") || asksFor(reading, "output")) &&
      !reading.found.some((key) => sideOf(key) && !reading.blanks.some(({ keys }) => keys.includes(key))),
  );
  if (!isMany(empty.length, readings.length)) return [];
  const note = {
    code: "rarely-filled",
    message: `${judge.name} gets no conversation on ${tried(empty, subject)}.`,
  } as const;
  if (replay.survey.examples.length === 0)
    return [{ ...note, message: `${note.message} ${NO_CONVERSATION}`, detail: RECORD_CONTENT }];
  const detail = "The judge still runs on them, and is billed.";
  if (held.length > 0)
    return [
      { ...note, detail, narrow: [likeThese(withoutWrappers(held, ({ conversation }) => conversation!))] },
    ];
  const advice = side.filters.flatMap((filter, place) =>
    replay.matchesOf(filter) > 0 ? redirected(side.filters, place, replay).advice : [],
  );
  return [{ ...note, detail: [`${detail} Other spans hold one.`, ...advice].join("\n") }];
}

export function noOutput(subject: Subject): Note[] {
  const held = subject.readings.filter((reading) => reading.conversation && asksFor(reading, "output"));
  const silent = held.filter(({ conversation }) => conversation!.output.length === 0);
  if (!isMany(silent.length, held.length)) return [];
  const note = {
    code: "no-output",
    message: `${subject.judge.name} gets no output on ${tried(silent, subject)}, as after a failed call.`,
  } as const;
  const detail = "It scores an answer that is not there.";
  const keys = distinct(held.flatMap(({ conversation }) => conversation!.output.slice(0, 1))).sort();
  if (keys.length === 0)
    return [
      { ...note, detail: `${detail} Record output in the instrumentation, or judge input_messages alone.` },
    ];
  // An attribute that is there and empty passes EXISTS.
  const isAbsent = silent.every(({ found }) => !keys.some((key) => found.includes(key)));
  if (isAbsent) return [{ ...note, detail, narrow: [anyOf(keys.map((key) => `${key} EXISTS`))] }];
  if (silent.every(({ failedCall }) => failedCall))
    return [{ ...note, detail, narrow: ["error.type NOT EXISTS"] }];
  return [{ ...note, detail: `${detail} Leave these spans out by an attribute that marks them.` }];
}

export function redactedContent(subject: Subject): Note[] {
  // A redacted detail beside a readable conversation does no harm.
  const hidden = subject.readings.filter(
    ({ redacted, found }) => redacted.some(sideOf) || (redacted.length > 0 && !found.some(sideOf)),
  );
  if (!isMany(hidden.length, subject.readings.length)) return [];
  const keys = named(distinct(hidden.flatMap(({ redacted }) => redacted)));
  return [
    {
      code: "redacted-content",
      message: `${subject.judge.name} gets only a redaction marker from ${keys} on ${tried(hidden, subject)}.`,
      detail:
        "These spans hold nothing there to judge. Have the exporter mask secrets and keep the rest, or leave this traffic out.",
    },
  ];
}

export function encodedFiles(subject: Subject): Note[] {
  const bloated = subject.readings.filter(({ encoded }) => encoded.length > 0);
  if (!isMany(bloated.length, subject.readings.length)) return [];
  const sources = bloated.flatMap(({ encoded }) => encoded);
  const keys = named(distinct(sources.map(({ key }) => key)));
  return [
    {
      code: "encoded-file",
      message: `${subject.judge.name} gets an image or another file as base64 or bytes from ${keys} on ${tried(bloated, subject)}.`,
      detail:
        "The judge cannot see it, and it is billed as text. Keep files out of the spans, or leave those spans out.",
      narrow: bloated.length < subject.readings.length ? distinct(sources.map(({ without }) => without)) : [],
    },
  ];
}

export function nestedSpans(side: SideCounts, { survey }: Replay): Note[] {
  const { pairs, selected } = survey.repeats(side.selected);
  if (!isMany(pairs.size, selected)) return [];
  const inner = distinct([...pairs.values()].map(({ filter }) => filter!));
  const isApart = [...pairs.keys()].every(({ filter }) => !inner.includes(filter!));
  const why = "A parent and its child are both judged, so one conversation is scored and billed twice.";
  return [
    {
      code: "nested-spans",
      message: `The conversation on ${outOf(pairs.size, selected)} is also on a child span that is selected too.`,
      detail: isApart
        ? why
        : `${why} Turn off one of the two instrumentations, or filter by an attribute that only one sets.`,
      narrow: isApart ? [anyOf(inner)] : [],
    },
  ];
}
