// What a prompt or a sampling rule takes from the span, and seldom finds.
import { hashedAttribute } from "../../../model/live-eval/normal";
import { sideOf } from "../../../model/conventions";
import type { Blank } from "../reading";
import { absence, COPY_DOWN, distinct, isRare, outOf, type Note, type Subject } from "./note";

/** `what` is the start of the message, and `otherwise` the advice for an attribute that is on no parent. */
function rare(what: string, keys: string[], otherwise: string, { side, replay }: Subject): Note {
  const above = keys.find((key) => replay.survey.isAbove(key, side.selected));
  const hints = keys.filter((key) => !sideOf(key)).map((key) => absence(key, replay));
  return {
    code: "rarely-filled",
    message: what + (above ? ` "${above}" is on a parent span.` : hints.join("")),
    detail: above ? `${COPY_DOWN}, or do without it.` : otherwise,
  };
}

const STILL_RUNS = "The judge still runs without it.";

export function rareHash(subject: Subject): Note[] {
  const { judge, eligible, side } = subject;
  const attribute = hashedAttribute(judge.sampling);
  if (attribute === undefined || !isRare(eligible.spans, side.selected.spans)) return [];
  const what = `"${attribute}", by which ${judge.name} samples, is filled on ${outOf(eligible.spans, side.selected.spans)}.`;
  return [
    rare(
      what,
      [attribute],
      "Spans without it are never scored. Hash another attribute, or sample by probability.",
      subject,
    ),
  ];
}

/**
 * Each cause is reported once: an input that is rare among all the spans, else an expression that prints nothing
 * on the sample, else a key that no span has. `explained` is set when a finding on the conversation says it better.
 */
export function rareInputs(subject: Subject, explained: boolean): Note[] {
  const { judge, inputs, readings, side, replay } = subject;
  const selected = side.selected.spans;
  const reported = new Set<string>();
  const isNew = (keys: string[]): boolean =>
    !keys.some((key) => reported.has(key) || (explained && sideOf(key)));
  const notes: Note[] = [];
  const report = (what: string, keys: string[], fix: string): void => {
    if (isNew(keys)) notes.push(rare(what, keys, `${STILL_RUNS} ${fix}`, subject));
    keys.forEach((key) => reported.add(key));
  };

  for (const { variable, source, keys, optional, filled } of inputs) {
    if (filled.spans > 0 && (optional || !isRare(filled.spans, selected))) continue;
    if (variable === null && keys.every(sideOf) && readings.some(({ found }) => found.some(sideOf))) {
      // The judge has the conversation by another way.
      keys.forEach((key) => reported.add(key));
      continue;
    }
    const what =
      variable === null
        ? `"${source}", which ${judge.name} reads,`
        : `The variable "${variable}" of ${judge.name}, mapped to "${source}",`;
    const fix =
      filled.spans > 0
        ? `Add ${keys[0]} EXISTS to the filter, or guard it in the prompt.`
        : "Correct the name, or do without it.";
    report(`${what} is filled on ${outOf(filled.spans, selected)}.`, keys, fix);
  }

  const blanks = new Map<string, Blank[]>();
  for (const blank of readings.flatMap(({ blanks }) => blanks)) {
    const place = `line ${blank.line}, column ${blank.column}`;
    if (!blanks.get(place)?.push(blank)) blanks.set(place, [blank]);
  }
  for (const [place, found] of blanks) {
    if (!isRare(readings.length - found.length, readings.length)) continue;
    const what = `The expression at ${place} of the prompt of ${judge.name} prints nothing on ${outOf(found.length, readings.length)} tried.`;
    const keys = distinct(found.flatMap(({ keys }) => keys));
    if (isNew(keys))
      notes.push(
        rare(what, keys, "The judge still runs. Correct the expression, or give it a default.", subject),
      );
    keys.filter((key) => !replay.seenKeys.includes(key)).forEach((key) => reported.add(key));
  }

  for (const key of distinct(readings.flatMap(({ missing }) => missing))) {
    if (sideOf(key) || replay.seenKeys.includes(key) || readings.some(({ found }) => found.includes(key)))
      continue;
    report(
      `"${key}", which ${judge.name} reads, is filled on ${outOf(0, selected)}.`,
      [key],
      "Correct the name, or do without it.",
    );
  }
  return notes;
}
