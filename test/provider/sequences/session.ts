import type { MistralApi } from "../../../src/api/client";
import { openServer } from "../../../provider/session/connect";
import { Remote } from "../../../provider/session/remote";
import { Session } from "../../../provider/session/session";

/** As a new process has it, once the server has accepted the key. */
export async function openSession(api: MistralApi): Promise<Session> {
  const server = openServer(api, { serverUrl: "http://127.0.0.1:9" });
  return new Session(new Remote(server).identify(await server.identity));
}
