// Results go to stdout, and progress to stderr.
import picocolors from "picocolors";
import { printable } from "../report/printable";

export const colors = picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);

/** Prints text that is already safe for a terminal. */
export function print(text: string): void {
  process.stdout.write(`${text.trimEnd()}\n`);
}

export function printJson(value: unknown): void {
  print(printable(JSON.stringify(value, null, 2)));
}

/** A line for the person watching, which is no part of the result. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
