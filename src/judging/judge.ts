// One chat completion per verdict.
import * as z from "zod";
import { withoutNulls } from "../model/nulls";
import type { ScorerConfig } from "../model/scorer/requests";
import { ApiError } from "../api/http/errors";
import { timingFromEnvironment, type Timing } from "../api/http/timing";
import { Transport } from "../api/http/transport";
import { chatBaseUrl, type JudgeEndpoint } from "./judge-endpoint";
import { failed, readVerdict, responseFormat, type FailureKind, type Verdict } from "./verdict";

/** A reasoning model answers in chunks, of which only the text is the answer. */
const content = z.union([
  z.string(),
  z
    .array(z.object({ type: z.string(), text: z.string().optional() }))
    .transform((chunks) => chunks.map(({ type, text }) => (type === "text" ? text : "")).join("")),
]);

const choice = z.object({
  message: z.object({ content: content.nullish() }),
  finish_reason: z.string().nullish(),
});
const completion = z.object({ choices: z.tuple([choice], z.unknown()) });

export class Judge {
  /** How many verdicts were scores, and how many failed in each way. */
  readonly counts: { scored: number } & Partial<Record<FailureKind, number>> = { scored: 0 };
  private readonly transport: Transport;

  constructor(
    private readonly endpoint: JudgeEndpoint,
    timing: Timing = timingFromEnvironment(),
  ) {
    this.transport = new Transport(
      { serverUrl: chatBaseUrl(endpoint.serverUrl), apiKey: endpoint.apiKey },
      // A missing score costs less than a stopped apply, so a rate limit is not waited out as long.
      { timing: { ...timing, rateLimitMs: Math.min(timing.rateLimitMs, 2 * timing.replyMs) } },
    );
  }

  /** Whatever the prompt or the server does, the result is a verdict. `prompt` renders it for one span. */
  async score(config: ScorerConfig, prompt: () => string): Promise<Verdict> {
    const verdict = await this.ask(config, prompt);
    const outcome = verdict.ok ? "scored" : verdict.failure.kind;
    this.counts[outcome] = (this.counts[outcome] ?? 0) + 1;
    return verdict;
  }

  /** Calls in flight end as failures. */
  close(): Promise<void> {
    return this.transport.close();
  }

  private async ask({ model, params, output_spec }: ScorerConfig, prompt: () => string): Promise<Verdict> {
    let rendered: string;
    try {
      rendered = prompt();
    } catch (error) {
      return failed("render", `The prompt does not render: ${(error as Error).message}`);
    }
    const body = withoutNulls({
      model: this.endpoint.model ?? model,
      messages: [{ role: "user", content: rendered }],
      ...params,
      response_format: responseFormat(output_spec),
    });
    try {
      // A call that may have arrived is billed, so it is not sent again.
      const request = { method: "POST", path: "/chat/completions", body, once: true, retries: 1 } as const;
      const [{ message, finish_reason }] = (await this.transport.send({ ...request, reply: completion }))
        .choices;
      const verdict = readVerdict(output_spec, message.content ?? "");
      if (verdict.ok || !finish_reason?.endsWith("length")) return verdict;
      return failed("broken-json", "The judge's answer was cut off. Raise max_tokens.");
    } catch (error) {
      if (error instanceof ApiError) return failureOf(error);
      throw error;
    }
  }
}

function failureOf({ outcome, status, message }: ApiError): Verdict {
  // The transport's advice on these is about the workspace, which a judge need not be.
  if (status === 401 || status === 403) {
    return failed(
      "refused",
      `The judge refuses the key (${status}). A server other than the workspace's gets EVALFORM_JUDGE_API_KEY alone.`,
    );
  }
  if (status === 404)
    return failed(
      "refused",
      "The judge answered 404. Check its URL, and that it has the model (--judge-model).",
    );
  if (outcome === "unknown")
    return failed(status !== undefined && status < 300 ? "broken-json" : "no-reply", message);
  return failed(outcome === "not-sent" ? "unreachable" : outcome, message);
}
