// What a failed app printed, as a message without a stack trace.
import { parseSummary } from "../model/problem";
import { diagnostic, DiagnosticsError } from "./diagnostic";
import type { Diagnostic } from "./diagnostic";

/** cdktf's list of what the constructs found. Each entry starts with `  [path] `. */
const FINDINGS = /Validation failed with the following errors:\n([^]*?)\n+If you wish to ignore/;

/** Of the stack's frames, only the first in the user's own files is kept. */
function withoutTrace(output: string): string {
  let place: string | undefined;
  // After the frames, Node lists the error's properties. Of those, only a cause says more than the message.
  const lines = output
    .replace(/ \{\n(?! {2}\[cause\])(?: {2}.*\n)+\}\n(?=\nNode\.js)/, "\n")
    .split("\n")
    .filter((line) => {
      if (!/^\s+(at |\.\.\. \d+ lines matching)/.test(line)) return !/^Node\.js v\d/.test(line);
      const path = line.split(`${process.cwd()}/`)[1]?.replace(/\)?( \{)?$/, "");
      if (!path?.includes("node_modules")) place ??= path;
      return false;
    });
  const text = lines
    .join("\n")
    // Node leads with the line that threw, which is no news when it lies in a library.
    .replace(/^(node:|.*\/(node_modules|dist\/lib)\/).*:\d+\n.*\n.*\n/m, "")
    .replace(/^Error: /m, "")
    .replace(/\n{3,}/g, "\n\n");
  return text.trim() + (place ? `\n\nThrown from ${place}.` : "");
}

function findingOf(entry: string): Diagnostic {
  const [, address = null, summary = entry, detail = ""] = /^ {2}\[(.*?)\] (.*)\n?([^]*)/.exec(entry) ?? [];
  const { code, message } = parseSummary(summary);
  return { ...diagnostic("error", code, message, detail.trimEnd()), address };
}

export function appFailure(app: string, output: string): Error {
  const headline = `The app failed (${app}).`;
  const findings = FINDINGS.exec(output)?.[1];
  if (findings === undefined) return new Error(`${headline}\n\n${withoutTrace(output)}`.trimEnd());
  return new DiagnosticsError(`${headline}\n\n${findings}`, findings.split(/^(?= {2}\[)/m).map(findingOf));
}
