// `evalform serve`: this folder's local workspace, for other programs.
import { judgeEndpoint, NO_JUDGE, type JudgeChoice } from "../judging/judge-endpoint";
import { hostWorkspace } from "../workspace/host";
import { workspaceFile } from "../workspace/local";
import type { ScoringFailure } from "../workspace/settings";
import { note, print } from "./shared/output";

/** The 1st, 10th, 100th and so on of each kind, so that a broken judge does not flood the log. */
function reportFailure({ kind, message, count }: ScoringFailure): void {
  if (/^10*$/.test(String(count))) note(`Not scored (${kind}, ${count} so far): ${message}`);
}

/** After the first, a second signal ends the process at once. */
function nextSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}

export async function serve(options: JudgeChoice & { port: number }): Promise<void> {
  const judge = judgeEndpoint(options) ?? undefined;
  const file = workspaceFile(process.cwd());
  const host = await hostWorkspace({ file, port: options.port, judge, onScoringFailure: reportFailure });
  try {
    // Now, so that a damaged file stops the start and not the first export.
    await host.api.telemetry();
    const signal = nextSignal();
    const { apiKey } = host.api.settings;
    const traces = `${host.url}/telemetry/v1/traces`;
    note(`Serving ${file}. Commands with --local in this folder use this server. For other clients:`);
    print(
      [
        `export MISTRAL_SERVER_URL=${host.url}`,
        `export MISTRAL_API_KEY=${apiKey}`,
        // Mistral's SDKs read this one alone, and without it send their traces to the hosted service.
        `export MISTRAL_OTLP_TRACES_ENDPOINT=${traces}`,
        `export OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${traces}`,
        `export OTEL_EXPORTER_OTLP_TRACES_HEADERS=Authorization=Bearer%20${apiKey}`,
      ].join("\n"),
    );
    note("Mistral's SDKs send their traces here. Their other calls go to the client's own server URL.");
    note(judge ? `Spans are scored by ${judge.serverUrl}.` : NO_JUDGE);
    await signal;
    note("Stopping once no command is using the workspace.");
  } finally {
    await host.close();
  }
}
