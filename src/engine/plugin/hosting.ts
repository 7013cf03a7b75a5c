// What the CLI and the provider tell each other, beside the engine's protocol.
import type { Problem } from "../../model/problem";

/**
 * Beats `server_url` and `api_key` wherever they are set. Its value is `OFFLINE` or the URL of a
 * server on loopback; the provider refuses anything else.
 */
export const OVERRIDE_VARIABLE = "EVALFORM_OVERRIDE";
export const OFFLINE = "offline";
/** The key that the provider sends under an override, so that a real one never leaves. */
export const LOCAL_API_KEY = "evalform-local";

/**
 * Forked with this flag, one provider process serves every engine run that reattaches to it
 * (`TF_REATTACH_PROVIDERS`), and exits when its parent disconnects. The parent listens, and sends it
 * each of the engine's sockets with a `Link`.
 */
export const HOSTED_FLAG = "--hosted";

/** The ids of the workspaces that a saved plan was made for, as JSON. The provider refuses any other. */
export const PLANNED_VARIABLE = "EVALFORM_PLANNED_WORKSPACES";

/** A file to which the constructs append what stops a synth: a line of JSON with `path` and `problem` for each. */
export const FINDINGS_VARIABLE = "EVALFORM_FINDINGS_FILE";

export interface WorkspaceIdentity {
  /** A fingerprint of the key and server, where the server does not say whose the key is. */
  id: string;
  name: string;
}

/** The server that one provider block resolved to. Holds a key: it must stay in memory. */
export interface Connection {
  serverUrl: string;
  apiKey: string;
  workspace: WorkspaceIdentity;
}

/** Comes with a socket, and says which stack it belongs to. Without one, it asks for that stack's `News`. */
export interface Link {
  link: number;
  /** The engine's run is only to tell which values are sensitive: no finding stops it, and it writes nothing. */
  marksOnly?: boolean;
}

/** What the provider has to say of a stack since it was last asked. */
export interface News extends Pick<Link, "link"> {
  connections: Connection[];
  /** By the ticket that stands in the engine's diagnostic in place of the detail. */
  problems: Record<string, Problem[]>;
  /** Warnings that the engine was spared, each with its resource's `objectKey`. */
  unplaced: { key: string; problem: Problem }[];
}

/** Finds a resource in the plan, for a provider is never told an address. Null if nothing known tells it apart. */
export function objectKey(type: string, values: object): string | null {
  const known = (name: string): unknown => {
    const value = (values as Record<string, unknown>)[name];
    return typeof value === "string" ? value : null;
  };
  const own = known("id") ?? known("name");
  return own === null ? null : JSON.stringify([type, known("workspace_id"), own]);
}
