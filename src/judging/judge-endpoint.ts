// Which chat API judges, and which key it gets.
import { parseServerUrl, type Endpoint } from "../api/http/endpoint";

export interface JudgeEndpoint extends Endpoint {
  /** Replaces each scorer's model, for a server that does not have Mistral's. */
  model?: string;
}

export interface JudgeChoice {
  judgeUrl?: string;
  judgeModel?: string;
}

export const NO_JUDGE =
  "No judge is set, so there are no scores. Set EVALFORM_JUDGE_URL (or --judge-url) to Mistral's API or a compatible one, and EVALFORM_JUDGE_API_KEY if it needs a key.";

/**
 * The choice, else the EVALFORM_JUDGE_ variables, else `mistral`, else null. The key of `mistral` goes to
 * that server alone; any other gets EVALFORM_JUDGE_API_KEY or no key.
 */
export function judgeEndpoint(choice: JudgeChoice, mistral?: Endpoint): JudgeEndpoint | null {
  const { EVALFORM_JUDGE_URL, EVALFORM_JUDGE_API_KEY, EVALFORM_JUDGE_MODEL } = process.env;
  const serverUrl = choice.judgeUrl || EVALFORM_JUDGE_URL || mistral?.serverUrl;
  if (!serverUrl) return null;
  const isMistral = mistral && parseServerUrl(serverUrl).origin === parseServerUrl(mistral.serverUrl).origin;
  // The judge's own key is meant for the judge's own URL.
  const ownKey = choice.judgeUrl || EVALFORM_JUDGE_URL ? EVALFORM_JUDGE_API_KEY : undefined;
  return {
    serverUrl,
    apiKey: ownKey || (isMistral ? mistral.apiKey : undefined),
    model: choice.judgeModel || EVALFORM_JUDGE_MODEL || undefined,
  };
}

/** Servers give their address with `/v1`, with the whole route, or bare. */
export function chatBaseUrl(serverUrl: string): string {
  const url = parseServerUrl(serverUrl);
  return url.origin + (url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1");
}
