// The API client for commands that call the workspace themselves.
import { MistralApi } from "../../api/client";
import { Transport } from "../../api/http/transport";
import { withServer } from "./connection";

/** `url` replaces the server that the environment names. */
export function withApi<T>(
  options: { local?: boolean; url?: string },
  work: (api: MistralApi) => Promise<T>,
): Promise<T> {
  return withServer(options, async ({ serverUrl, apiKey }) => {
    const transport = new Transport({ serverUrl: options.url ?? serverUrl, apiKey });
    return work(new MistralApi(transport)).finally(() => transport.close());
  });
}
