// Follows what is left out through expressions, member by member, so that the rest of a value stays usable.
import { valuesIn, type Expression, type Item } from "../hcl/syntax";

/** What is missing from a value: nothing, all of it for the cause that the string names, or parts of its members. */
export type Gap = undefined | string | Map<string, Gap>;

/** The key of members whose own keys only the engine knows. */
export const ANY = "*";
/** Deeper than this a member counts as missing whole, which ends the growth of values that refer to themselves. */
const DEEPEST = 10;

function causeOf(gap: Gap): string | undefined {
  return gap instanceof Map ? causeOf([...gap.values()][0]) : gap;
}

export function nested(path: string[], gap: Gap): Gap {
  return gap && path.reduceRight<Gap>((inner, key) => new Map([[key, inner]]), gap);
}

export function union(gaps: Gap[], depth = 0): Gap {
  const whole = gaps.find((gap) => typeof gap === "string" || (gap && depth === DEEPEST));
  if (whole) return causeOf(whole);
  const members = new Map<string, Gap[]>();
  for (const [key, gap] of gaps.flatMap((it) => (it instanceof Map ? [...it] : [])))
    members.set(key, [...(members.get(key) ?? []), gap]);
  return members.size > 0
    ? new Map([...members].map(([key, all]) => [key, union(all, depth + 1)]))
    : undefined;
}

export function member(gap: Gap, key = ANY): Gap {
  if (!(gap instanceof Map)) return gap;
  return key === ANY
    ? union([...gap.values()])
    : gap.has(ANY)
      ? union([gap.get(key), gap.get(ANY)])
      : gap.get(key);
}

const keyOf = (key?: Expression): string => (key?.kind === "constant" ? key.text! : ANY);
const flat = (gap: Gap): Gap =>
  gap instanceof Map && [...gap.keys()].some((key) => /^(\*|\d+)$/.test(key)) ? flat(member(gap)) : gap;

/** Any other function reads all of its arguments. */
function ofCall({ text: name, operands }: Expression, gaps: Gap[], scope: Gap): Gap {
  const [first] = gaps;
  const provider = /^provider::(.+)::/.exec(name!)?.[1];
  const whole =
    gaps.find((gap) => typeof gap === "string") ?? (provider && member(member(scope, "provider"), provider));
  if (whole) return whole;
  if (/^(keys|length)$/.test(name!)) return undefined;
  if (/^(one|element)$/.test(name!)) return member(first);
  if (name === "lookup") return union([member(first, keyOf(operands[1])), gaps[2]]);
  if (name === "flatten") return nested([ANY], flat(first));
  if (name === "zipmap") return causeOf(first) ?? nested([ANY], member(gaps[1]));
  if (/^(values|concat|slice|reverse|tolist)$/.test(name!)) return nested([ANY], member(union(gaps)));
  if (/^(merge|try|coalesce|tomap|(non)?sensitive)$/.test(name!)) return union(gaps);
  return causeOf(union(gaps));
}

/** `onMissing` hears of each part that is missing whole, inner ones first. `isSource` says that it has none such inside. */
export function gapOf(
  expression: Expression,
  scope: Gap,
  onMissing?: (part: Expression, isSource: boolean) => void,
): Gap {
  const { kind, operands, text } = expression;
  const first = operands[0] && gapOf(operands[0], scope, onMissing);
  const inner = kind === "for" && scope instanceof Map ? new Map(scope).set(text!, member(first)) : scope;
  const gaps = [first, ...operands.slice(1).map((operand) => gapOf(operand, inner, onMissing))];
  const whole = gaps.find((gap) => typeof gap === "string");
  const rules: Record<Expression["kind"], () => Gap> = {
    constant: () => undefined,
    name: () => (scope as Map<string, Gap> | undefined)?.get(text!),
    same: () => first,
    get: () => whole ?? member(first, keyOf(operands[1])),
    call: () => ofCall(expression, gaps, scope),
    tuple: () => union(gaps.map((gap, index) => nested([String(index)], gap))),
    object: () =>
      union(gaps.map((gap, at) => (at % 2 ? nested([keyOf(operands[at - 1])], gap) : causeOf(gap)))),
    for: () => whole ?? causeOf(union(gaps.slice(2))) ?? nested([ANY], gaps[1]),
    conditional: () => union(gaps),
    other: () => causeOf(union(gaps)),
  };
  const gap = rules[kind]();
  if (typeof gap === "string")
    onMissing?.(expression, !whole || (kind === "call" && text!.startsWith("provider::")));
  return gap;
}

/** The cause, if anything in `item` is missing. */
export function causeIn(item: Item, scope: Gap): string | undefined {
  return scope && causeOf(union(valuesIn(item).map((value) => gapOf(value, scope))));
}
