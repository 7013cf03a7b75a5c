// Progress on stderr: a spinner on a terminal, and in a log a line now and then.
import { printableLine } from "../../features/shared/printable";
import { note } from "./output";

const LOG_EVERY_S = 10;

export async function withProgress<T>(
  title: string,
  work: (update: (text: string) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) {
    let latest = title;
    let seconds = 0;
    const timer = setInterval(() => note(`${latest} (${(seconds += LOG_EVERY_S)} s)`), LOG_EVERY_S * 1000);
    return work((text) => (latest = text)).finally(() => clearInterval(timer));
  }
  const { default: createSpinner } = await import("yocto-spinner");
  // It exits on Ctrl-C, which it must not where a command waits for the engine to save the state.
  const handleSignals = process.listenerCount("SIGINT") === 0;
  const spinner = createSpinner({ text: printableLine(title), handleSignals }).start();
  // Also brings the cursor back.
  const stop = (): void => {
    process.off("exit", stop);
    spinner.stop();
  };
  process.on("exit", stop);
  return work((text) => (spinner.text = printableLine(text))).finally(stop);
}
