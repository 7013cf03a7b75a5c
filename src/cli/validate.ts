// evalform validate
import { DiagnosticsError } from "../engine/diagnostic";
import { validationJson } from "../features/plan/json";
import {
  failedValidation,
  renderValidation,
  validateFolder,
  type ValidateOptions,
} from "../features/plan/validate";
import { colors, print, printJson } from "./shared/output";
import { terminal } from "./shared/terminal";

export async function validate(
  stacks: string[],
  options: ValidateOptions & { format: "text" | "json" },
): Promise<void> {
  const json = options.format === "json";
  const result = await validateFolder(terminal, stacks, options).catch((error: Error) =>
    json || error instanceof DiagnosticsError ? failedValidation(error) : Promise.reject(error),
  );
  if (!result.valid) process.exitCode = 1;
  if (json) printJson(validationJson(result.report, result.valid));
  else print(renderValidation(result, colors));
}
