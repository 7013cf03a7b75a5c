// evalform test
import picocolors from "picocolors";
import { isFailure } from "../engine/diagnostic";
import type { EngineOptions } from "../features/plan/session";
import { diagnosticParagraphs } from "../features/plan/text/diagnostics";
import { testJudges, type TestOptions } from "../features/test";
import { testsJson } from "../features/test/render/json";
import { failedTests, testsFail } from "../features/test/result";
import { colors, errorColors, print, printJson, write } from "./shared/output";
import { showErrors } from "./shared/show";
import { terminal } from "./shared/terminal";

interface Options extends TestOptions, EngineOptions {
  format: "text" | "markdown" | "json";
}

export async function test(scorers: string[], options: Options): Promise<void> {
  const { report, stacks } = await testJudges(terminal, scorers, options).catch((error: Error) => {
    if (options.format === "text") throw error;
    return { report: failedTests(error.message), stacks: [] };
  });
  const { errorParagraphs, testParagraphs } = await import("../features/test/render/text");
  // Whoever reads only stdout must learn why the plan failed.
  const causes = diagnosticParagraphs(stacks, isFailure, picocolors.createColors(false));
  const whole = { ...report, errors: [...causes, ...report.errors] };
  if (options.format === "json") printJson(testsJson(whole));
  else if (options.format === "markdown")
    print((await import("../features/test/render/markdown")).renderTestsMarkdown(whole));
  else {
    const text = testParagraphs(report, colors).join("\n\n");
    if (text) print(text);
  }
  showErrors(stacks);
  for (const error of errorParagraphs(report, errorColors)) write("stderr", `${error}\n`);
  if (testsFail(report)) process.exitCode = 1;
}
