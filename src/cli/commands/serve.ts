import type { Command } from "commander";
import { port } from "../shared/arguments";

export function declareServe(program: Command): void {
  program
    .command("serve")
    .description("Serve this folder's local workspace: the API, span ingest and scoring")
    .option("--port <n>", "on 127.0.0.1; 0 takes a free one", port, 8787)
    .option("--judge-url <url>", "the chat API that scores spans (default: EVALFORM_JUDGE_URL)")
    .option("--judge-model <name>", "use this model in place of each scorer's")
    .action(async (options) => (await import("../serve")).serve(options));
}
