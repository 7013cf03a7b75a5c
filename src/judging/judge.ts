// One chat completion per verdict.
import * as z from "zod";
import { withoutNulls } from "../model/nulls";
import type { ScorerConfig } from "../model/scorer/requests";
import { isKnownScale } from "../model/scorer/scale";
import { ApiError } from "../api/http/errors";
import { timingFromEnvironment, type Timing } from "../api/http/timing";
import { Transport } from "../api/http/transport";
import { CallLimiter } from "./call-limiter";
import { chatBaseUrl, type JudgeEndpoint } from "./judge-endpoint";
import { failed, readVerdict, responseFormat, type Verdict } from "./verdict";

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

/** A model that reasons first can take minutes, so a judge has ten times as long as other requests, or its own limit. */
function judgeTiming(): Timing {
  const timing = timingFromEnvironment();
  const setting = process.env.EVALFORM_JUDGE_TIMEOUT_SECONDS;
  const replyMs = setting ? Math.ceil(Number(setting) * 1000) : 10 * timing.replyMs;
  if (setting && !(replyMs > 0 && replyMs <= 3_600_000)) {
    throw new Error(`EVALFORM_JUDGE_TIMEOUT_SECONDS must be above 0 and at most 3600, and is "${setting}".`);
  }
  return { ...timing, replyMs };
}

export class Judge {
  readonly url: string;
  private readonly transport: Transport;

  constructor(
    private readonly endpoint: JudgeEndpoint,
    timing: Timing = judgeTiming(),
  ) {
    this.url = chatBaseUrl(endpoint.serverUrl);
    const limiter = new CallLimiter(timing);
    this.transport = new Transport({ serverUrl: this.url, apiKey: endpoint.apiKey }, { timing, limiter });
  }

  /** The model that answers for this config. */
  modelFor(config: ScorerConfig): string {
    return this.endpoint.model ?? config.model;
  }

  /** The whole body of a call. */
  request(config: ScorerConfig, prompt: string): object {
    return {
      model: this.modelFor(config),
      messages: [{ role: "user", content: prompt }],
      ...(withoutNulls(config.params ?? {}) as object),
      response_format: responseFormat(config.output_spec),
    };
  }

  /** Calls in flight end as failures. */
  close(): Promise<void> {
    return this.transport.close();
  }

  /** Whatever the prompt or the server does, the result is a verdict. `prompt` renders it for one span. */
  async score(config: ScorerConfig, prompt: () => string): Promise<Verdict> {
    if (!isKnownScale(config.output_spec))
      return failed("refused", "evalform does not know this type of output.");
    const text = rendered(prompt);
    if (typeof text !== "string") return text;
    const body = this.request(config, text);
    try {
      // A call that may have arrived is billed, so it is not sent again.
      const request = { method: "POST", path: "/chat/completions", body, once: true, retries: 1 } as const;
      const [{ message, finish_reason }] = (await this.transport.send({ ...request, reply: completion }))
        .choices;
      const verdict = readVerdict(config.output_spec, message.content ?? "");
      if (verdict.ok || !finish_reason?.endsWith("length")) return verdict;
      return failed("broken-json", "The judge's answer was cut off. Raise max_tokens.");
    } catch (error) {
      if (error instanceof ApiError) return failureOf(error);
      throw error;
    }
  }
}

/** The prompt, or the verdict that takes the place of a call. */
export function rendered(prompt: () => string): string | Verdict {
  try {
    return prompt();
  } catch (error) {
    return failed("render", `The prompt does not render: ${(error as Error).message}`);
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
  // Also a 200 that holds no completion, such as a proxy's page: it says nothing about the judge.
  if (outcome === "unknown") return failed("no-reply", message);
  return failed(outcome === "not-sent" ? "unreachable" : outcome, message);
}
