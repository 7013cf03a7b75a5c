// What a failed app printed, as a message without a stack trace.
import type { Problem } from "../model/problem";
import { wholeText } from "../model/words";
import { diagnostic, DiagnosticsError } from "./diagnostic";

/** Node's error for an import that is no path. */
const MISSING_PACKAGE = /Cannot find (module|package) '[^./]/;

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

/** `findings` is what the constructs wrote to the file of FINDINGS_VARIABLE. */
export function appFailure(app: string, output: string, findings: string): Error {
  const advice = MISSING_PACKAGE.test(output)
    ? "\n\nIf the packages are not installed yet, run npm install."
    : "";
  const message = `The app failed (${app}).\n\n${withoutTrace(output)}`.trimEnd() + advice;
  const lines = [...new Set(findings.split("\n").filter(Boolean))];
  const diagnostics = lines.map((line) => {
    const { path, problem } = JSON.parse(line) as { path: string; problem: Problem };
    return {
      ...diagnostic("error", problem.code, wholeText(problem.message), wholeText(problem.detail)),
      address: path,
    };
  });
  return diagnostics.length > 0 ? new DiagnosticsError(message, diagnostics) : new Error(message);
}
