// The terminal, as features see it.
import type { Caller } from "../../features/shared/caller";
import { watchInterrupts } from "./interrupts";
import { note } from "./output";
import { withProgress } from "./progress";

let signal: AbortSignal | undefined;

export const terminal: Caller = {
  progress: withProgress,
  note,
  interrupts: () => (signal ??= watchInterrupts().signal),
};
