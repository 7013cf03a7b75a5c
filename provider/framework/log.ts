// Lines for TF_LOG. They name routes, ids and attributes, and never hold a key or an attribute's value.
import { appendFileSync } from "node:fs";

const { TF_LOG, TF_LOG_PROVIDER, TF_LOG_PATH } = process.env;
const wanted = /^(trace|debug|json)$/i.test(TF_LOG_PROVIDER || TF_LOG || "");

export function log(message: string): void {
  if (!wanted) return;
  const line = `[DEBUG] evalform: ${message}\n`;
  // The engine collects the log of a provider that it has started, and not of one that the CLI hosts.
  if (process.send && TF_LOG_PATH) appendFileSync(TF_LOG_PATH, line);
  else process.stderr.write(line);
}
