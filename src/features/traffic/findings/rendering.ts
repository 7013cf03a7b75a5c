// Prompts that fail on a span.
import { isReading } from "../reading";
import type { JudgeCounts } from "../replay";
import { outOf, type Note } from "./note";

export function renderFailures({ judge, trial }: JudgeCounts): Note[] {
  const tried = trial?.results() ?? [];
  const errors = tried.flatMap((result) => (isReading(result) ? [] : result));
  const real = errors.filter(({ reason }) => reason === "failed");
  const [error] = real.length > 0 ? real : errors;
  if (!error) return [];
  // Only the place: an error's text could repeat what a span says.
  const place = error.line === undefined ? "" : `, at line ${error.line}, column ${error.column}`;
  const detail = "`evalform preview --samples 100` on the same spans shows the error.";
  return real.length > 0
    ? [
        {
          code: "render-failure",
          message: `The prompt of ${judge.name} fails on ${outOf(real.length, tried.length)} tried${place}.`,
          detail,
        },
      ]
    : [
        {
          code: "not-checked",
          message: `The prompt of ${judge.name} cannot be rendered locally${place}.`,
          detail,
        },
      ];
}
