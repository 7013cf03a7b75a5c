// The provider's resources against a local workspace, in this process.
import { MistralApi } from "../../src/api/client";
import { Transport } from "../../src/api/http/transport";
import { startWorkspace, type WorkspaceOptions } from "../../src/workspace";
import { Engine } from "./sequences/engine";
import { World } from "./sequences/world";

/** Whatever waits for a lag that is not there runs into the test's own time limit. */
const TIMING = { replyMs: 20_000, searchMs: 20_000, backoffMs: 5, rateLimitMs: 3_600_000, lagMs: 3_600_000 };

const opened = [];
afterEach(() => Promise.all(opened.splice(0).map((it) => it.close())));

export async function openApi(options: WorkspaceOptions = {}, timing = {}) {
  const workspace = await startWorkspace(options);
  const endpoint = { serverUrl: workspace.url, apiKey: workspace.apiKey };
  const transport = new Transport(endpoint, { timing: { ...TIMING, ...timing } });
  opened.push(transport, workspace);
  return { workspace, transport, api: new MistralApi(transport) };
}

/** Each plan and each apply knows only the state, as a new process does. */
export async function openWorld(options: WorkspaceOptions = {}, timing = {}) {
  const { workspace, transport, api } = await openApi(options, timing);
  const engine = new Engine(api);
  const world = new World(workspace, engine);
  const plan = async (code = world.code()) => {
    const planned = await engine.plan(code);
    expect(planned.errors).toEqual(new Map());
    return planned;
  };
  const apply = async (code = world.code()) =>
    expect(await engine.apply(await plan(code))).toEqual(new Map());
  return { workspace, transport, api, engine, world, plan, apply };
}
