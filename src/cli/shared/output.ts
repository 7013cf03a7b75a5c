// Results go to stdout, and progress to stderr.
import picocolors from "picocolors";
import { printable } from "../../features/shared/printable";

export const colors = picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);
export const errorColors = picocolors.createColors(process.stderr.isTTY === true && !process.env.NO_COLOR);

// A reader that goes away, such as `head` or a closed terminal, must not cut an apply short.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code !== "EPIPE") process.exitCode = 1;
  });
}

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
