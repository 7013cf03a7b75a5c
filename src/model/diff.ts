// The one comparison. A resource's normal form is a list of facts, and a diff is the facts that differ.
// What is sent, guarded, shown and digested all comes from it.
import { isKnown, UNKNOWN, type Draft, type Fields, type Unknown } from "./draft";
import type { Path } from "./problem";
import { normalText } from "./text";

export interface Fact {
  /** Pairs the fact before with the fact after. */
  key: string;
  /** `unmanaged` is what the workspace holds and our attributes cannot say. */
  kind: "setting" | "prompt" | "version" | "attachment" | "running" | "unmanaged";
  label: string;
  /** Where the state holds it. */
  path: Path;
  /** The fields of the request that make it so. */
  sentAs: string[];
  /** The same for values that differ only in order or spelling. Null when unset. */
  meaning: string | null | Unknown;
  /** For a reader. Null when unset or unknown. */
  text: string | null;
  /** For the facts of a live eval about one of its scorers: that one's place in `definitions`. */
  attachment?: number;
}

/** Without a `meaning`, the text is the meaning. An empty text is the same as no value. */
export type Describe<T> = (value: T) => { text: string; meaning?: unknown };

export const asText: Describe<string | number> = (value) => ({ text: normalText(String(value)) });

/** `describe` gets only a value that is set and wholly known. */
export function fact<T>(
  label: string,
  value: Draft<T> | T | null | undefined,
  describe: Describe<T>,
  more: Partial<Pick<Fact, "key" | "kind" | "path">> & Pick<Fact, "sentAs">,
): Fact {
  const known = isKnown<T | null | undefined>(value as T);
  const { text = "", meaning = text } = !known || value == null ? {} : describe(value as T);
  const { key = label, kind = "setting", path = [], sentAs } = more;
  const spelled = typeof meaning === "string" ? meaning : JSON.stringify(meaning);
  return {
    key,
    kind,
    label,
    path,
    sentAs,
    meaning: known ? (text ? spelled : null) : UNKNOWN,
    text: text || null,
  };
}

/** For an attribute that no request carries, or whose effect another attribute's facts have. */
export const NO_FACTS = null;

/** Each attribute's facts. It must name them all, so one that the diff does not handle fails the build. */
export type Form<State> = {
  [Name in keyof State]-?: ((value: Draft<State[Name]>, state: Fields<State>) => Fact[]) | typeof NO_FACTS;
};

function namesIn<State>(form: Form<State>): (keyof State & string)[] {
  return (Object.keys(form) as (keyof State & string)[]).filter((name) => form[name]);
}

/** A plan compares one state several times, and no state is changed in place. */
const normalForms = new WeakMap<object, Fact[]>();

/** Null is an object that does not exist. */
export function normalForm<State>(form: Form<State>, state: Fields<State> | State | null): Fact[] {
  const draft = state as Fields<State> | null;
  if (!draft) return [];
  const facts =
    normalForms.get(draft) ??
    namesIn(form).flatMap((name) =>
      form[name]!(draft[name], draft).map((it) => ({ ...it, path: [name, ...it.path] })),
    );
  normalForms.set(draft, facts);
  return facts;
}

export interface Difference {
  /** The one after, or else the one before. */
  fact: Fact;
  before?: Fact;
  after?: Fact;
}

/** An unknown fact may differ, so it counts. */
export function diff(before: Fact[], after: Fact[]): Difference[] {
  const pairs = new Map<string, Difference>(after.map((it) => [it.key, { fact: it, after: it }]));
  for (const it of before) pairs.set(it.key, { fact: it, ...pairs.get(it.key), before: it });
  return [...pairs.values()].filter(
    (it) => it.after?.meaning === UNKNOWN || (it.before?.meaning ?? null) !== (it.after?.meaning ?? null),
  );
}

/** Versions that move, as opposed to those of what comes or goes. */
export function versionMoves(differences: Difference[]): Required<Difference>[] {
  return differences.filter(
    (it): it is Required<Difference> => it.fact.kind === "version" && !!it.before && !!it.after,
  );
}

/** The fields that a request must carry. One that is unknown may or may not have to be sent. */
export type Sent = Partial<Record<string, true | Unknown>>;

export function sentFor(differences: Difference[]): Sent {
  const sent: Sent = {};
  for (const { fact, after } of differences) {
    for (const field of fact.sentAs)
      sent[field] = sent[field] === true || after?.meaning !== UNKNOWN || UNKNOWN;
  }
  return sent;
}

/** The planned value of something that sending a field does away with. */
export function unlessSent<T>(sent: Sent[string] | null, value: T | null = null): T | null | Unknown {
  return value === null || sent === true ? null : (sent ?? value);
}

/** The part of a whole body that the differences call for. Null when there is nothing to send. */
export function requestFor<Body extends object>(
  differences: Difference[],
  whole: Body,
): Partial<Body> | null {
  const fields = Object.keys(sentFor(differences)) as (keyof Body)[];
  return fields.length > 0
    ? (Object.fromEntries(fields.map((field) => [field, whole[field] ?? null])) as Partial<Body>)
    : null;
}

/** `state`, but for the `wanted` attributes that `known` has in another spelling. */
export function withSpelling<State>(
  form: Form<State>,
  state: Fields<State> | State,
  known: State | null | undefined,
  wanted: (name: keyof State) => boolean = () => true,
): State {
  const [draft, other] = [state, known] as [Fields<State>, Fields<State> | null | undefined];
  const same = namesIn(form)
    .filter((name) => wanted(name) && draft[name] !== other?.[name])
    .filter(
      (name) => other && diff(form[name]!(other[name], other), form[name]!(draft[name], draft)).length === 0,
    );
  return { ...(state as State), ...Object.fromEntries(same.map((name) => [name, known![name]])) };
}

/** For a plan: the prior text where the code only respells it, so that a CRLF checkout plans nothing. */
export function withPriorText<State>(
  form: Form<State>,
  state: Fields<State>,
  prior: State | null,
): Fields<State> {
  // The engine lets the prior value stand in only where neither is null.
  const isText = (name: keyof State): boolean =>
    [state[name], prior?.[name]].every((it) => typeof it === "string");
  return withSpelling(form, state, prior, isText) as Fields<State>;
}

/** As the state holds a computed list. */
export const orNull = (list: string[] = []): string[] | null => (list.length > 0 ? list : null);

/** No request can make them so. */
export function unmanagedFacts(entries: Draft<string[] | null>): Fact[] {
  return (entries === UNKNOWN ? [] : (entries ?? [])).map((entry) =>
    fact("set outside the code", entry, asText, {
      key: `unmanaged ${String(entry)}`,
      kind: "unmanaged",
      sentAs: [],
    }),
  );
}
