// Writes a live eval: looks before each write, and verifies what runs after it.
import { isNotFound } from "../../../src/api/http/errors";
import { titleOf } from "../../../src/model/checks/limits";
import { requestFor } from "../../../src/model/diff";
import { isKnown } from "../../../src/model/draft";
import type { LiveEvalState } from "../../../src/model/live-eval/declaration";
import { diffLiveEval, liveEvalBody } from "../../../src/model/live-eval/diff";
import { observedLiveEval } from "../../../src/model/live-eval/observed";
import { error, type Problem } from "../../../src/model/problem";
import type { Pipeline } from "../../../src/model/responses";
import type { ScorerRef } from "../../../src/model/scorer/declaration";
import { configHash } from "../../../src/model/scorer/hash";
import { quoted } from "../../../src/model/text";
import { idOf, joined, quote, say, type Words } from "../../../src/model/words";
import { Failure } from "../../framework/resource";
import type { Remote } from "../../session/remote";
import type { SessionContext } from "../../session/session";
import { createOnce } from "../create-once";
import { movedSincePlan } from "../moved";
import { nameTaken } from "../ownership";
import { readBack } from "../read-back";
import { scorerElsewhere } from "../scorer/read";
import { afterWrite, isAsStored, storedLiveEval, withMemory, type StoredLiveEval } from "./memory";
import { currentPipeline } from "./read";

/** The server may keep the configs that we expect it to drop, and a pause hides which are off by themselves. */
function isAsPlanned(pipeline: Pipeline, planned: LiveEvalState): boolean {
  const { unmanaged, switched_off, running } = planned;
  const observed = { ...observedLiveEval(pipeline, planned), unmanaged, ...(!running && { switched_off }) };
  return diffLiveEval(observed, planned).length === 0;
}

/** The API will copy whatever is latest, so that must still be what the plan showed. */
async function verifyScorer(remote: Remote, title: Words, planned: ScorerRef): Promise<void> {
  const now = await remote
    .scorerNow(planned.slug, planned.version)
    .catch(scorerElsewhere(remote, planned.slug));
  const { version, config } = now.latest_version;
  if (version === planned.version && configHash(config) === planned.config_hash) return;
  throw movedSincePlan(
    say`${title} was not written: ${quote(`scorer ${quoted(planned.name)}`, "a scorer")} has gone from v${planned.version} to v${version}`,
  );
}

async function verifyScorers(remote: Remote, title: Words, { definitions }: LiveEvalState): Promise<void> {
  await Promise.all(definitions.map(({ scorer }) => verifyScorer(remote, title, scorer)));
}

/** The plan, with what it left unknown taken from the pipeline. */
function completed(planned: LiveEvalState, prior: StoredLiveEval | null, pipeline: Pipeline): StoredLiveEval {
  const now = observedLiveEval(pipeline, planned);
  const or = (value: string, observed: string): string => (isKnown(value) ? value : observed);
  const pins = planned.pins.map((pin, index) => ({
    ...pin,
    evaluation_name: or(pin.evaluation_name, now.pins[index]!.evaluation_name),
  }));
  return withMemory({ ...planned, id: now.id, slug: or(planned.slug, now.slug), pins }, prior, pipeline);
}

function notAsPlanned(title: Words, { state }: StoredLiveEval, next: Words): Problem {
  const runs = joined(
    state.pins.map((pin) => say`${idOf(pin.scorer_slug)} v${pin.scorer_version}`),
    ", ",
  );
  const cause = say`A scorer or the live eval was edited at the moment of the write, or the server changed what was sent.`;
  return error(
    "not-as-planned",
    [],
    say`${title} is not as planned after its write. It runs ${runs}.`,
    say`${cause} ${next}`,
  );
}

function untilListed(remote: Remote, { id, name }: Pipeline): Promise<string[]> {
  return remote.takenAfterWrite("liveEvals", name, (ids) => ids.includes(id));
}

export async function createLiveEval(
  context: SessionContext,
  planned: LiveEvalState,
): Promise<StoredLiveEval> {
  const { remote } = context.session;
  const title = titleOf("Live eval", planned.name);
  const pipeline = await createOnce<Pipeline>(context, {
    title,
    namesakes: () => remote.liveEvals.takenByNow(planned.name),
    taken: (ids) => nameTaken(title, ids, false),
    verify: () => verifyScorers(remote, title, planned),
    post: (guard) => remote.api.createLiveEval(liveEvalBody(planned), guard),
    readIfOurs: (id) => remote.api.liveEval(id).then((found) => (isAsPlanned(found, planned) ? found : null)),
  });
  if (isAsPlanned(pipeline, planned)) {
    // Only for one that has been seen can the next run take "not found" to mean "deleted" without waiting.
    const listed = await readBack(untilListed(remote, pipeline));
    return afterWrite(
      remote,
      completed(planned, null, pipeline),
      pipeline,
      listed?.includes(pipeline.id) ?? false,
    );
  }
  const problem = notAsPlanned(
    title,
    storedLiveEval(pipeline, null),
    say`It exists, and is not in the state.`,
  );
  throw new Failure({ ...problem, offer: { id: pipeline.id, orMove: false } });
}

export async function updateLiveEval(
  { session }: SessionContext,
  planned: LiveEvalState,
  prior: StoredLiveEval,
): Promise<StoredLiveEval> {
  const put = requestFor(diffLiveEval(prior.state, planned), liveEvalBody(planned));
  if (!put) return withMemory(planned, prior);

  const { remote } = session;
  const title = titleOf("Live eval", planned.name);
  const pipeline = await remote.api.updateLiveEval(prior.state.id, put, async () => {
    const [now, namesakes, scorerMoved] = await Promise.all([
      currentPipeline(remote, prior),
      put.name ? remote.liveEvals.takenByNow(put.name) : [],
      // Held back: it does not matter if an earlier attempt, whose reply was lost, has done the work.
      put.definitions && verifyScorers(remote, title, planned).catch((thrown: Error) => thrown),
    ]);
    if (!now) throw movedSincePlan(say`${title} has been deleted`);
    if (isAsPlanned(now, planned)) return now;
    if (!isAsStored(now, prior)) throw movedSincePlan(say`${title} has been edited`);
    if (scorerMoved) throw scorerMoved;
    const others = namesakes.filter((id) => id !== now.id);
    if (others.length > 0) throw new Failure(nameTaken(title, others, true));
    return undefined;
  });
  // Until the list shows a rename, the old name looks taken.
  if (put.name) await readBack(untilListed(remote, pipeline));
  const isSeen = !remote.lag.isBehind(pipeline.id, null);
  if (isAsPlanned(pipeline, planned))
    return afterWrite(remote, completed(planned, prior, pipeline), pipeline, isSeen);
  const actual = afterWrite(remote, storedLiveEval(pipeline, prior), pipeline, isSeen);
  throw new Failure(notAsPlanned(title, actual, say`The state shows what runs now. Plan again.`), actual);
}

export async function deleteLiveEval(
  { session: { remote } }: SessionContext,
  prior: StoredLiveEval,
): Promise<void> {
  const guard = async (): Promise<null | undefined> => {
    const now = await currentPipeline(remote, prior);
    if (now && !isAsStored(now, { ...prior, state: prior.memory.doomed ?? prior.state }))
      throw movedSincePlan(say`${titleOf("Live eval", prior.state.name)} has been edited`);
    return now ? undefined : null;
  };
  const { id, name } = prior.state;
  await remote.api.deleteLiveEval(id, guard).catch(async (thrown: unknown) => {
    const read = (): Promise<Pipeline | null> => currentPipeline(remote, prior);
    if (!isNotFound(thrown) || (await remote.lag.until(read, (now) => !now))) throw thrown;
  });
  // Until the list lets it go, its name looks taken. One that has yet to show it would do so later.
  await remote.lag.outlast(prior.memory.written);
  await readBack(remote.takenAfterWrite("liveEvals", name, (ids) => !ids.includes(id)));
}
