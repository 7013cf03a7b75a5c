// One root module, and how a folder shows that it holds any.
import type { Diagnostic } from "./diagnostic";

export interface Stack {
  /** Null for a folder of HCL. */
  name: string | null;
  /** Where its configuration lies. */
  dir: string;
  /** The stacks that are applied before it. */
  dependencies: string[];
  /** What the app said about it during synth. */
  diagnostics: Diagnostic[];
}

/** What running an app takes. */
export interface AppRun {
  signal: AbortSignal;
  /** Until it settles, no other command may run the app. */
  turn: Promise<unknown>;
  scratch: string;
  onOutput(text: string): void;
}

export const APP_FILE = "cdktf.json";
