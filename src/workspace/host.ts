// A running workspace: its socket, its store and its hold on the file.
import { randomUUID } from "node:crypto";
import { Api } from "./api";
import { claimFile, type Ownership } from "./claim";
import { listen, type Call, type Reply } from "./http";
import { Journal } from "./journal";
import { settingsOf, type WorkspaceOptions } from "./settings";
import { Store } from "./store";

export interface Host {
  url: string;
  api: Api;
  /** Waits for other processes that are using the workspace. */
  close(): Promise<void>;
}

/** Stands between a call and the API, which `perform` calls. Null drops the connection. */
export type Interceptor = (call: Call, perform: () => Promise<Reply>) => Promise<Reply | null>;

/** Refuses a file that another process serves. */
export async function hostWorkspace(options: WorkspaceOptions, intercept?: Interceptor): Promise<Host> {
  const claim = options.file === undefined ? null : await claimFile(options.file);
  if (!claim || "release" in claim) return hostAsOwner(options, claim, intercept);
  claim.leave();
  throw new Error(
    `${options.file} is in use by process ${claim.pid}, which serves it at ${claim.url}. Use that server, or stop it first.`,
  );
}

export async function hostAsOwner(
  options: WorkspaceOptions,
  ownership: Ownership | null,
  intercept: Interceptor = (_, perform) => perform(),
): Promise<Host> {
  const id = options.workspace?.id ?? randomUUID();
  let journal: Journal | undefined;
  try {
    const settings = settingsOf(options);
    if (options.file !== undefined) journal = new Journal(options.file, id);
    const api = new Api(journal?.store ?? new Store(id), settings);
    const listener = await listen(options.port ?? 0, (call) => intercept(call, () => api.handle(call)));
    ownership?.announce(listener.port);
    const stop = async (): Promise<void> => {
      await listener.close();
      await api.close();
      journal?.close();
    };
    return { url: listener.url, api, close: () => ownership?.release(stop) ?? stop() };
  } catch (error) {
    journal?.close();
    await ownership?.release();
    throw error;
  }
}
