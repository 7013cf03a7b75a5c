// Parts of a conversation that the span holds and the judge misses, with the mapping that would show them.
import { keysOfSource } from "../../../judging/prompt";
import type { JudgeRule } from "../../../judging/rules";
import type { Conversation } from "../../../judging/spans/conversation";
import { isNumbered, sideOf, SIDES, type Side } from "../../../model/conventions";
import type { Reading } from "../reading";
import { anyOf, distinct, indented, isMany, named, outOf, type Note } from "./note";

const LABELS: Record<Side, string> = { system: "System", input: "Input", output: "Output" };
/** Of advice, for messages that are numbered attributes. */
const MAX_LINES = 40;

const hasSide = (keys: string[], side: Side): boolean => keys.some((key) => sideOf(key) === side);

/** Whoever asks for the input is taken to mean its system prompt too, which most instrumentations put there. */
export function asksFor({ found, missing }: Reading, side: Side): boolean {
  const asks = (wanted: Side): boolean => hasSide(found, wanted) || hasSide(missing, wanted);
  return asks(side) || (side === "system" && asks("input"));
}

/** Leaves out the spans that only repeat the model calls among them. */
export function withoutWrappers<T>(items: T[], conversationOf: (item: T) => Conversation): T[] {
  const markers = new Set(items.map((item) => conversationOf(item).convention.marker));
  return items.filter((item) => !markers.has(conversationOf(item).convention.wraps ?? ""));
}

/** A condition for spans that hold a conversation in the way that these do. */
export function likeThese(readings: Reading[]): string {
  return anyOf(distinct(readings.map(({ conversation }) => `${conversation!.convention.marker} EXISTS`)));
}

function unreadIn(reading: Reading): string[] {
  const { conversation, found } = reading;
  return SIDES.flatMap((side) =>
    asksFor(reading, side) && !hasSide(found, side) ? conversation![side] : [],
  );
}

const variableFor = (key: string): string => key.replaceAll(".", "_");

/** Guarded, so that the scorer still suits the other live evals that attach it. */
function lineFor(key: string): string {
  const hasRole = isNumbered(key) && key.endsWith(".content");
  const label = hasRole ? `{{ attr("${key.replace(/content$/, "role")}") }}` : LABELS[sideOf(key)!];
  return `{% if ${variableFor(key)} %}${label}: {{ ${variableFor(key)} }}{% endif %}`;
}

/** It maps attributes as they are. How Mistral would format another library's messages is not documented. */
function adviceFor({ name, mapping }: JudgeRule, unread: string[], readings: Reading[]): string {
  const entries = new Map<string, string>();
  for (const [variable, source] of Object.entries(mapping)) {
    const keys = keysOfSource(source);
    if (readings.some(({ found }) => keys.some((key) => found.includes(key)))) continue;
    const better = unread.find((key) => sideOf(key) === sideOf(keys[0]!) && !isNumbered(key));
    if (better) entries.set(variable, better);
  }
  const added = unread.filter((key) => ![...entries.values()].includes(key)).slice(0, MAX_LINES);
  for (const key of added) entries.set(variableFor(key), key);
  const mapped = `Set in the mapping of ${name}:\n${indented([...entries].map(([variable, key]) => `${variable} = "${key}"`))}`;
  return added.length > 0
    ? `Add to the prompt of ${name}:\n${indented(added.map(lineFor))}\n${mapped}`
    : mapped;
}

export function unreadContent(judge: JudgeRule, all: Reading[]): Note[] {
  const held = all.filter(({ conversation }) => conversation);
  const count = held.filter((reading) => unreadIn(reading).length > 0).length;
  if (!isMany(count, held.length)) return [];
  const readings = withoutWrappers(held, ({ conversation }) => conversation!);
  const missed = readings.map(unreadIn).filter((keys) => keys.length > 0);
  const narrow = readings.length < held.length ? [likeThese(readings)] : [];
  const place = (key: string): number => SIDES.indexOf(sideOf(key)!);
  const unread = distinct((missed.length > 0 ? missed : held.map(unreadIn)).flat()).sort(
    (a, b) => place(a) - place(b) || a.localeCompare(b, "en", { numeric: true }),
  );
  return [
    {
      code: "unread-content",
      message: `${judge.name} misses what ${outOf(count, all.length)} tried hold in ${named(unread)}.`,
      detail:
        missed.length > 0
          ? adviceFor(judge, unread, readings)
          : "Those spans repeat the model calls below them.",
      narrow,
    },
  ];
}
