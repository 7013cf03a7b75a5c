// Runs one operation on samples of every value that its operands may have, with the real interpreter.
import { RenderError } from "../errors";
import { collect } from "../python/budget";
import { Dict, iterate, list, Stream, type Value } from "../python/values";
import { evaluate } from "../render/evaluate";
import { readOutside } from "../render/outside";
import type { Source } from "../syntax/source";
import type { Expression } from "../syntax/tree";

/** What is known of a value without a span. `messages` and `letter` are kinds of text. */
export type Shape = "any" | "text" | "messages" | "letter" | "int" | "list" | "text-or-list" | "generator";

type Choose = <T>(options: readonly T[]) => T;
type Sample = (choose: Choose) => Value;

/** Has every key, with a value of any shape. */
class AnyDict extends Dict {
  constructor(private readonly choose: Choose) {
    super([["key", "text"]]);
  }

  override get(): Value {
    return this.choose(SAMPLES.any)(this.choose);
  }
}

const TEXTS: Sample[] = [() => "user: Hello", () => "1"];
const INTS: Sample[] = [() => 100n, () => 1n];
const ITEMS: Sample[] = [() => "text", () => 1n, () => list([1n, 1n]), (choose) => new AnyDict(choose)];
const LISTS = ITEMS.map(
  (item): Sample =>
    (choose) =>
      list([item(choose), item(choose)]),
);

const SAMPLES: Record<Shape, Sample[]> = {
  any: [...TEXTS, ...INTS, () => 1.5, ...LISTS, (choose) => new AnyDict(choose)],
  text: TEXTS,
  messages: TEXTS,
  letter: TEXTS,
  int: INTS,
  list: LISTS,
  "text-or-list": [...TEXTS, ...LISTS],
  generator: ITEMS.map((item) => (choose) => new Stream([item(choose)].values())),
};

const MOST_TRIALS = 400;

/** An operand of which only the shape is known. No template can write such a name. */
export function standIn(shape: Shape, at: number): Expression {
  return { kind: "name", name: `?${shape}`, at };
}

export function shapeOf(node: Expression): Shape | undefined {
  return node.kind === "name" && node.name.startsWith("?") ? (node.name.slice(1) as Shape) : undefined;
}

/** The outcome of each combination of samples. Undefined if there are too many, or one is beyond us. */
export function tryOut(node: Expression, source: Source): (Value | RenderError)[] | undefined {
  const outcomes: (Value | RenderError)[] = [];
  // An odometer with a wheel for each choice that the last trial made.
  const wheels: { index: number; size: number }[] = [];
  let next = 0;
  const choose: Choose = (options) => options[(wheels[next++] ??= { index: 0, size: options.length }).index]!;
  const read = (name: string): Value =>
    name.startsWith("?") ? choose(SAMPLES[name.slice(1) as Shape])(choose) : readOutside(name, {});

  while (outcomes.length < MOST_TRIALS) {
    next = 0;
    try {
      const value = evaluate(node, { source, autoescape: false, volatile: false, read });
      // A generator fails only when it is read.
      if (value instanceof Stream) collect(iterate(value));
      outcomes.push(value);
    } catch (error) {
      if (!(error instanceof RenderError)) throw error;
      if (error.reason !== "failed") return undefined;
      outcomes.push(error);
    }
    while (wheels.length > 0 && ++wheels.at(-1)!.index === wheels.at(-1)!.size) wheels.pop();
    if (wheels.length === 0) return outcomes;
  }
  return undefined;
}
