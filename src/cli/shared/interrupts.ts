// Ctrl-C and its kin. The engine is asked to stop, once, and is waited for, so that it saves the state.
import { anyRunning } from "../../engine/process";
import { note } from "./output";

export function watchInterrupts(): AbortController {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (!anyRunning()) {
      note("Interrupted.");
      process.exit(1);
    }
    // Signals often come twice, as under npx, so a second one is no order to give up the state.
    note("Stopping. The engine first finishes what it has sent and saves the state.");
    controller.abort(new Error("Interrupted."));
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, interrupt);
  // Node ignores it, but the libraries that tidy up at exit would die of it, just as a state is being rescued.
  process.on("SIGXFSZ", () => undefined);
  return controller;
}
