// Which workspace a command talks to. The local one is never a fallback.
import { endpointFromEnvironment } from "../../api/http/endpoint";
import { LOCAL_API_KEY, type Connection } from "../../engine/plugin/hosting";

export type Server = Pick<Connection, "serverUrl" | "apiKey">;

/** Serves this folder's local workspace for as long as `work` runs. */
export async function withLocalWorkspace<T>(work: (server: Server) => Promise<T>): Promise<T> {
  const { openLocalWorkspace } = await import("../../workspace/local");
  const workspace = await openLocalWorkspace(process.cwd());
  try {
    return await work({ serverUrl: workspace.url, apiKey: LOCAL_API_KEY });
  } finally {
    await workspace.close();
  }
}

/** For commands that call the API themselves: the local workspace, or the one that the environment names. */
export async function withServer<T>(
  options: { local?: boolean },
  work: (server: Server) => Promise<T>,
): Promise<T> {
  if (options.local) return withLocalWorkspace(work);
  const { serverUrl, apiKey } = endpointFromEnvironment();
  if (!apiKey) {
    throw new Error("No API key. Set MISTRAL_API_KEY, or add --local to work without an account.");
  }
  return work({ serverUrl, apiKey });
}
