// The API clients of what reads a workspace beside the engine.
import { MistralApi } from "../../api/client";
import { Transport } from "../../api/http/transport";
import type { Connection } from "../../engine/plugin/hosting";

export type ApisOf = (stack: { connections: Connection[] }) => MistralApi[];

/** Lends a client for each workspace that a stack's provider blocks reach. Stacks share them. */
export async function withClients<T>(work: (apisOf: ApisOf) => Promise<T>): Promise<T> {
  const clients = new Map<string, MistralApi>();
  const clientOf = (connection: Connection): MistralApi => {
    const key = `${connection.serverUrl} ${connection.workspace?.id ?? connection.apiKey}`;
    if (!clients.has(key)) clients.set(key, new MistralApi(new Transport(connection)));
    return clients.get(key)!;
  };
  try {
    return await work(({ connections }) => [...new Set(connections.map(clientOf))]);
  } finally {
    await Promise.all([...clients.values()].map(({ transport }) => transport.close()));
  }
}
