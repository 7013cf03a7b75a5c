// What must be settled before an apply.
import { createInterface } from "node:readline";
import { write } from "./output";

export interface ApprovalOptions {
  local?: boolean;
  autoApprove?: boolean;
  statePersists?: boolean;
}

const isSet = (value: string | undefined): boolean => !/^(|0|false)$/i.test(value ?? "");

/** A job's files vanish with it, and without its state the next run would own nothing that this one made. */
export function checkStatePersists(stateInFile: boolean, options: ApprovalOptions): void {
  const persists = options.statePersists || isSet(process.env.EVALFORM_STATE_PERSISTS);
  if (!stateInFile || options.local || persists || !isSet(process.env.CI)) return;
  throw new Error(
    "This is CI and the state is a local file, which would be lost with the job. Nothing was applied. Configure a backend, or add --state-persists if the file is kept between runs.",
  );
}

/** Throws unless the user agrees. */
export async function askApproval(question: string, { autoApprove }: ApprovalOptions): Promise<void> {
  if (autoApprove) return;
  if (!process.stdin.isTTY) {
    throw new Error(
      "There is no terminal to ask on, so nothing was applied. To go ahead, add --auto-approve.",
    );
  }
  write("stderr", `\n${question} Only "yes" will do: `);
  const lines = createInterface({ input: process.stdin });
  // At the end of input there is no line.
  const { value: answer = "" } = (await lines[Symbol.asyncIterator]().next()) as { value?: string };
  lines.close();
  if (answer.trim().toLowerCase() !== "yes") throw new Error("Cancelled.");
}
