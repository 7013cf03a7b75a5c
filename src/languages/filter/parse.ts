// Text to tree, within limits that keep every later step quick.
import { errorAt, type FilterErrorReason } from "./error";
import { parse } from "./generated/parser";
import { compileRegexp } from "./patterns";
import { leavesOf, type FilterNode } from "./tree";
import { NUMBER } from "./values";

const MAX_LENGTH = 100_000;
const MAX_DEPTH = 100;
const MAX_PATTERN_LENGTH = 2_000;
/** RE2 instructions over all patterns of a filter: repeats make a short pattern a long program. */
const MAX_PROGRAM_SIZE = 50_000;

const SEGMENT = String.raw`[\p{L}_$@#{][\p{L}\p{M}\d_$@#{}:/-]*`;
const KEY = new RegExp(String.raw`^${SEGMENT}(\.(${SEGMENT}|\d+))*$`, "u");

type Fail = (message: string, offset: number, reason: FilterErrorReason) => never;

export function parseTree(source: string): FilterNode {
  const fail: Fail = (message, offset, reason) => {
    throw errorAt(source, offset, message, reason);
  };
  if (source.length > MAX_LENGTH)
    fail(`The filter has more than ${MAX_LENGTH} characters.`, MAX_LENGTH, "limit");
  const tree: FilterNode = parse(source, {
    fail,
    expect: (what: string, offset: number) =>
      fail(`Expected ${what}, but ${whatStandsAt(source, offset)}.`, offset, "syntax"),
    isKey: (word: string) => KEY.test(word),
    isNumber: (word: string) => NUMBER.test(word),
    maxDepth: MAX_DEPTH,
  });
  checkPatterns(tree, fail);
  return tree;
}

function whatStandsAt(source: string, offset: number): string {
  const [found] = /^([\p{L}\d_.]{1,30}|[^])/u.exec(source.slice(offset)) ?? [];
  if (found === undefined) return "the filter ends here";
  if (!/[\p{C}\p{Z}]/u.test(found)) return `found ${found === '"' ? "a quote" : `"${found}"`}`;
  return `found the invisible character U+${found.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

function checkPatterns(tree: FilterNode, fail: Fail): void {
  let programSize = 0;
  for (const leaf of leavesOf(tree)) {
    if (leaf.kind !== "comparison" || !/LIKE|REGEXP/.test(leaf.operator)) continue;
    const { text, offset } = leaf.values[0]!;
    if (text.length > MAX_PATTERN_LENGTH) {
      fail(`This pattern has more than ${MAX_PATTERN_LENGTH} characters.`, offset, "limit");
    }
    if (leaf.operator !== "REGEXP") continue;
    try {
      programSize += compileRegexp(text).programSize();
    } catch (error) {
      const cause = (error as Error).message.replace(/^error parsing regexp: /, "");
      fail(`RE2 cannot read this pattern: ${cause}.`, offset, "pattern");
    }
    if (programSize > MAX_PROGRAM_SIZE) fail("The filter's patterns repeat too much.", offset, "limit");
  }
}
