// evalform test
import type { EngineOptions } from "../features/plan/session";
import { testJudges, type TestOptions } from "../features/test";
import { testsJson } from "../features/test/render/json";
import { testsFail } from "../features/test/result";
import { colors, errorColors, print, printJson, write } from "./shared/output";
import { showErrors } from "./shared/show";
import { terminal } from "./shared/terminal";

interface Options extends TestOptions, EngineOptions {
  format: "text" | "markdown" | "json";
}

export async function test(scorers: string[], options: Options): Promise<void> {
  const { report, stacks } = await testJudges(terminal, scorers, options);
  const { errorParagraphs, testParagraphs } = await import("../features/test/render/text");
  if (options.format === "json") printJson(testsJson(report));
  else if (options.format === "markdown")
    print((await import("../features/test/render/markdown")).renderTestsMarkdown(report));
  else {
    const text = testParagraphs(report, colors).join("\n\n");
    if (text) print(text);
  }
  showErrors(stacks);
  for (const error of errorParagraphs(report, errorColors)) write("stderr", `${error}\n`);
  if (testsFail(report)) process.exitCode = 1;
}
