// What the CLI and the provider tell each other, beside the engine's protocol.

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

/** The server that one provider block resolved to. Holds a key: it must stay in memory. */
export interface Connection {
  serverUrl: string;
  apiKey: string;
  workspace: { id: string; name: string } | null;
}

/** Says which stack a socket belongs to. The provider answers with a `Link & Connection` once configured. */
export interface Link {
  link: number;
}
