// Finds a live eval in the workspace, or proves that it is gone.
import { titleOf } from "../../../src/model/checks/limits";
import { error } from "../../../src/model/problem";
import { pipelineResponse, type Pipeline, type PipelineRow } from "../../../src/model/responses";
import { runningJudges } from "../../../src/model/live-eval/running";
import { normalText, sameText } from "../../../src/model/text";
import { isUuid, named, ours, say } from "../../../src/model/words";
import { isNotFound } from "../../../src/api/http/errors";
import { Failure } from "../../framework/resource";
import type { Remote } from "../../session/remote";
import { expectLiveEval, storedLiveEval, type StoredLiveEval } from "./memory";
import { ambiguousName } from "../ownership";

export function getIfThere(remote: Remote, id: string): Promise<Pipeline | null> {
  return remote.api
    .liveEval(id)
    .catch((thrown: unknown) => (isNotFound(thrown) ? null : Promise.reject(thrown)));
}

/** By whoami, else by a neighbour, else by a scorer of its own: built-in ones are in every workspace. */
async function isItsWorkspace(
  remote: Remote,
  { state, memory }: StoredLiveEval,
  listed: PipelineRow[],
): Promise<boolean> {
  const current = remote.whoami?.workspace?.id ?? listed[0]?.workspace_id;
  if (current && memory.workspace) return current === memory.workspace;
  const attached = new Set(state.pins.map((pin) => pin.scorer_slug));
  return (await remote.api.scorers()).some(({ slug, is_ootb }) => attached.has(slug) && !is_ootb);
}

/** Null only if the API says so, the list agrees, and this is the workspace that held it. */
export async function currentPipeline(remote: Remote, stored: StoredLiveEval): Promise<Pipeline | null> {
  const { id, name } = stored.state;
  expectLiveEval(remote, stored);
  const pipeline = await remote.lag.fresh(id, () => getIfThere(remote, id));
  if (pipeline) return pipeline;
  let listed: PipelineRow[] = [];
  // Asked again, since a live eval can slip between two pages when another is deleted.
  const confirm = async (): Promise<Pipeline | null> => {
    listed = await remote.api.liveEvals();
    const row = listed.find((it) => it.id === id);
    return row ? pipelineResponse.parse(row) : getIfThere(remote, id);
  };
  const found = await remote.lag.until(confirm, (it) => !it || !remote.lag.isBehind(id, it));
  if (found || (await isItsWorkspace(remote, stored, listed))) return found;
  const detail = say`It was in workspace ${ours(stored.memory.workspace ?? "(unknown)")}, and nothing shows that this key belongs there. The state was not changed. Check the key and the server URL; if the live eval is really gone, take it out of the state with \`state rm\`.`;
  throw new Failure(
    error("wrong-workspace", [], say`${titleOf("Live eval", name)} is not in ${remote.title}.`, detail),
  );
}

async function listedPipeline(remote: Remote, stored: StoredLiveEval): Promise<Pipeline | null> {
  const { id } = stored.state;
  expectLiveEval(remote, stored);
  const row = await remote.liveEvals.listed(id);
  const listed = row && pipelineResponse.safeParse(row).data;
  return listed && !remote.lag.isBehind(id, listed) ? listed : currentPipeline(remote, stored);
}

/** Read once a pass, for planning, which may take it from a list page. */
export function refreshedPipeline(remote: Remote, stored: StoredLiveEval): Promise<Pipeline | null> {
  const read = remote.liveEvalReads.get(stored.state.id) ?? listedPipeline(remote, stored);
  remote.liveEvalReads.set(stored.state.id, read);
  return read;
}

export async function pipelineToImport(remote: Remote, idOrName: string): Promise<Pipeline> {
  const byId = isUuid(idOrName) ? await getIfThere(remote, idOrName) : null;
  if (byId) return byId;
  const rows = await remote.liveEvals.named(idOrName);
  const ids = rows.filter(({ name }) => sameText(name, idOrName)).map(({ id }) => id);
  if (ids.length > 1) throw new Failure(ambiguousName(titleOf("Live eval", idOrName), ids));
  if (ids[0]) return remote.api.liveEval(ids[0]);
  const message = say`There is no live eval ${named(idOrName, "of that id or name")} in ${remote.title}.`;
  throw new Failure(error("not-found", [], message, "Give its id or its exact name. Its slug will not do."));
}

/** Scorers that were attached outside the code are read for their names. */
export async function observedState(
  remote: Remote,
  pipeline: Pipeline,
  stored: StoredLiveEval | null,
): Promise<StoredLiveEval> {
  const known = new Set(stored?.state.definitions.map(({ scorer }) => scorer.slug));
  const unknown = runningJudges(pipeline).filter(({ scorerSlug }) => !known.has(scorerSlug));
  const scorers = await Promise.all(unknown.map(({ scorerSlug }) => remote.scorer(scorerSlug, 1)));
  return storedLiveEval(pipeline, stored, new Map(scorers.map(({ slug, name }) => [slug, normalText(name)])));
}
