// Asks the person at the terminal.
import { createInterface } from "node:readline";
import { requireYes, type Ask } from "../../features/plan/apply/guards";
import { printable } from "../../features/shared/printable";
import { write } from "./output";

export const ask: Ask = async (question) => {
  if (!process.stdin.isTTY) return null;
  write("stderr", `\n${printable(question)} Only "yes" will do: `);
  const lines = createInterface({ input: process.stdin });
  // At the end of input there is no line.
  const { value: answer = "" } = (await lines[Symbol.asyncIterator]().next()) as { value?: string };
  lines.close();
  return answer.trim().toLowerCase() === "yes";
};

export async function askApproval(
  question: string,
  { autoApprove }: { autoApprove?: boolean },
): Promise<void> {
  if (!autoApprove) await requireYes(ask, question);
}
