// Progress on stderr: a spinner on a terminal, and in a log a line now and then.
import { printableLine } from "../report/printable";
import { note } from "./output";

const LOG_EVERY_S = 10;

/** Shows `title` while `work` runs. The work may call `update` with a text that replaces it, at any rate. */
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
  // It would otherwise exit on Ctrl-C, before the engine has saved the state.
  const spinner = createSpinner({ text: printableLine(title), handleSignals: false }).start();
  return work((text) => (spinner.text = printableLine(text))).finally(() => spinner.stop());
}
