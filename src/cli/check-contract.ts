// `evalform check-contract`: settles, on one server, what Mistral's documentation leaves open.
import { checkContract, contractHolds, PROBE_NAME, type ContractReport } from "../features/contract";
import { printable } from "../features/shared/printable";
import { withApi } from "../features/shared/api";
import { askApproval } from "./shared/approval";
import { note, print, printJson } from "./shared/output";

function reportText(report: ContractReport): string {
  const { assumptions, readings, skipped, error, scorer } = report;
  return [
    "What evalform relies on",
    ...assumptions.map(({ text, holds }) => `  ${holds ? "ok    " : "BROKEN"}  ${text}`),
    "\nHow this server takes the open points",
    ...Object.keys(readings)
      .sort()
      .map((name) => `  ${name.padEnd(18)}${readings[name]}`),
    "\nNot tried",
    ...skipped.map((text) => `  ${text}`),
    `\nThe scorer ${scorer} stays in the workspace, and the next check reuses it.`,
    error
      ? `The check stopped early: ${error}`
      : contractHolds(report)
        ? "The contract holds."
        : "The contract does not hold.",
  ].join("\n");
}

export async function checkContractCommand(options: {
  local?: boolean;
  url?: string;
  format: "text" | "json";
}): Promise<void> {
  const warn = (): Promise<void> => {
    note(
      `Warning: this creates the scorer "${PROBE_NAME}", which the API cannot delete. Later checks reuse it.`,
    );
    return askApproval("Create it?", { autoApprove: options.local || !process.stdin.isTTY });
  };
  const report = await withApi(options, (api) => checkContract(api, warn));
  if (options.format === "json") printJson(report);
  else print(printable(reportText(report)));
  if (!contractHolds(report)) process.exitCode = 1;
}
