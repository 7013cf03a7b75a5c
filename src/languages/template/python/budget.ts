// The bounds on one render. Rendering is synchronous and never re-entered, so one meter serves all.
import { RenderError } from "../errors";
import { MAX_ITEMS, MAX_MILLISECONDS, MAX_TEXT_LENGTH, MAX_WORK } from "../limits";

/** What one item of a list, or one step, counts for in characters. */
export const STEP = 16;
const WORK_BETWEEN_CHECKS = 20_000;

let work = 0;
let nextCheck = 0;
let started: NodeJS.CpuUsage | undefined;

export function tooMuch(what: string): RenderError {
  return new RenderError(`Rendering needs ${what}`, "limit");
}

export function withBudget<T>(run: () => T): T {
  work = 0;
  nextCheck = WORK_BETWEEN_CHECKS;
  started = undefined;
  try {
    return run();
  } catch (error) {
    // Values can nest without bound, or hold themselves, and whatever follows them runs out of stack.
    throw (error as Error).name === "RangeError" ? tooMuch("values that are nested too deeply") : error;
  }
}

export function spend(amount: number): void {
  work += amount;
  if (work < nextCheck) return;
  nextCheck = work + WORK_BETWEEN_CHECKS;
  // Started here, so that a usual render never asks for the time.
  const { user, system } = process.cpuUsage((started ??= process.cpuUsage()));
  if (work > MAX_WORK || user + system > MAX_MILLISECONDS * 1000)
    throw tooMuch("more work than a prompt is allowed");
}

/** Call before making a text that can be much longer than its inputs. */
export function reserveText(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw tooMuch(`a text of more than ${MAX_TEXT_LENGTH} characters`);
  spend(length + STEP);
}

export function reserveItems(count: number): void {
  if (count > MAX_ITEMS) throw tooMuch(`a list of more than ${MAX_ITEMS} items`);
  spend((count + 1) * STEP);
}

/** `Array.from`, within the bounds. */
export function collect<T>(items: Iterable<T>): T[] {
  const all: T[] = [];
  for (const item of items) {
    if (all.push(item) > MAX_ITEMS) reserveItems(all.length);
    spend(STEP);
  }
  return all;
}

/** `map` and `join`, stopping as soon as the text is too long. */
export function joinText<T>(items: Iterable<T>, separator: string, toText: (item: T) => string): string {
  const parts: string[] = [];
  let length = -separator.length;
  for (const item of items) {
    const part = toText(item);
    length += part.length + separator.length;
    if (length > MAX_TEXT_LENGTH) reserveText(length);
    spend(part.length + separator.length + STEP);
    parts.push(part);
  }
  return parts.join(separator);
}

export function repeatText(text: string, count: number): string {
  if (count <= 0 || text === "") return "";
  reserveText(text.length * count);
  return text.repeat(count);
}

/** `replace` with a function, which on its own holds every match in memory and cannot be stopped. */
export function replaceEach(
  text: string,
  pattern: RegExp,
  replace: (match: RegExpExecArray) => string,
): string {
  let end = 0;
  const replaced = joinText(text.matchAll(pattern), "", (match) => {
    const before = text.slice(end, match.index);
    end = match.index + match[0].length;
    return before + replace(match);
  });
  return replaced + text.slice(end);
}
