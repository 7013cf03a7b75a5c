// Results go to stdout, and progress to stderr.
import picocolors from "picocolors";
import { printable, withoutLogCommands } from "../../features/shared/printable";

export const colors = picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);
export const errorColors = picocolors.createColors(process.stderr.isTTY === true && !process.env.NO_COLOR);

// A reader that goes away, such as `head` or a closed terminal, must not cut an apply short.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code !== "EPIPE") process.exitCode = 1;
  });
}

/** Everything goes out through here. The text is already safe for a terminal, and may hold colours. */
export function write(stream: "stdout" | "stderr", text: string): void {
  process[stream].write(withoutLogCommands(text));
}

/** Prints text that is already safe for a terminal. */
export function print(text: string): void {
  write("stdout", `${text.trimEnd()}\n`);
}

export function printJson(value: unknown): void {
  print(printable(JSON.stringify(value, null, 2)));
}

/** A line for the person watching, which is no part of the result. */
export function note(text: string): void {
  write("stderr", `${printable(text)}\n`);
}
