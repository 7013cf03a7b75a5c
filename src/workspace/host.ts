// A running workspace: its socket and its store.
import { randomUUID } from "node:crypto";
import { Api } from "./api";
import { listen, type Call, type Reply } from "./http";
import { settingsOf, type WorkspaceOptions } from "./settings";
import { Store } from "./store";

export interface Host {
  url: string;
  api: Api;
  close(): Promise<void>;
}

/** Stands between a call and the API, which `perform` calls. Null drops the connection. */
export type Interceptor = (call: Call, perform: () => Promise<Reply>) => Promise<Reply | null>;

export async function hostWorkspace(options: WorkspaceOptions, intercept: Interceptor): Promise<Host> {
  const api = new Api(new Store(options.workspace?.id ?? randomUUID()), settingsOf(options));
  const listener = await listen(options.port ?? 0, (call) => intercept(call, () => api.handle(call)));
  return { url: listener.url, api, close: listener.close };
}
