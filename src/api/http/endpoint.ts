// Where a key may be sent.

const DEFAULT_SERVER_URL = "https://api.mistral.ai";

export interface Endpoint {
  serverUrl: string;
  /** Left out for a server that needs none. */
  apiKey?: string;
}

/** What holds where no provider block or option says otherwise. */
export function endpointFromEnvironment(): Endpoint {
  const { MISTRAL_SERVER_URL, MISTRAL_API_KEY } = process.env;
  return {
    serverUrl: MISTRAL_SERVER_URL || DEFAULT_SERVER_URL,
    apiKey: MISTRAL_API_KEY?.trim() || undefined,
  };
}

export function isLoopback({ hostname }: URL): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname);
}

/** The messages do not quote the text, which may hold a secret. */
export function parseServerUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    throw new Error(`The server URL must start with https://, as in ${DEFAULT_SERVER_URL}.`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new Error(
      `The server URL for ${url.host} must not hold a user, a password, a query or a fragment.`,
    );
  }
  if (url.protocol === "http:" && !isLoopback(url)) {
    throw new Error(
      `${url.origin} is plain HTTP, which would expose the key. Use https://, or a server on loopback.`,
    );
  }
  return url;
}

/** Secrets are often stored with a line end. */
export function parseApiKey(text: string): string {
  const key = text.trim();
  if (!/^[\x21-\x7e]+$/.test(key)) {
    throw new Error("The API key holds a space or a character outside ASCII. Check how it was copied.");
  }
  return key;
}
