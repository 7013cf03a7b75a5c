// Writes a live eval: looks before each write, and verifies what runs after it.
import { setTimeout as sleep } from "node:timers/promises";
import { titleOf } from "../../../src/model/checks/limits";
import { UNKNOWN, type Fields } from "../../../src/model/draft";
import { digestOf } from "../../../src/model/digest";
import { configHash } from "../../../src/model/scorer/hash";
import { withoutNulls } from "../../../src/model/nulls";
import { error, type Problem } from "../../../src/model/problem";
import type { Pipeline, Scorer } from "../../../src/model/responses";
import type { LiveEvalInput, LiveEvalState } from "../../../src/model/live-eval/declaration";
import type { ScorerRef } from "../../../src/model/scorer/declaration";
import { quoted } from "../../../src/model/text";
import { isNotFound } from "../../../src/api/http/errors";
import { liveEvalBody, liveEvalPut } from "../../../src/model/live-eval/diff";
import { Failure } from "../../framework/resource";
import type { Remote } from "../../session/remote";
import type { SessionContext } from "../../session/session";
import { createOnce } from "../create-once";
import { currentPipeline } from "./read";
import { liveEvalState, runningFacts, withMemory, type StoredLiveEval } from "./state";
import { movedSincePlan } from "../moved";
import { importBlock, nameTaken } from "../ownership";
import { scorerElsewhere } from "../scorer/state";

/** Result names are left out: they are the server's to choose. */
function essence({ name, description, selectors, running, definitions, pins }: LiveEvalState): string {
  const judges = pins.map(({ evaluation_name, ...pin }, index) => {
    const { mapping, sampling } = definitions[index]!;
    return { ...pin, mapping, sampling };
  });
  return digestOf(withoutNulls({ name, description, selectors, running, judges }));
}

/** Whether the pipeline is what `state` describes, down to the versions. */
function matches(pipeline: Pipeline, state: LiveEvalState): boolean {
  return essence(liveEvalState(pipeline, state).state) === essence(state);
}

/** The API will copy whatever is latest, so that must still be what the plan showed. */
async function verifyScorer(remote: Remote, title: string, planned: ScorerRef): Promise<void> {
  const read = (): Promise<Scorer> =>
    remote.scorerNow(planned.slug).catch(scorerElsewhere(remote, planned.slug));
  let now = await read();
  // Versions only rise, so a lower one is a read that lags behind this run's own write.
  if (now.latest_version.version < planned.version)
    now = await sleep(remote.api.transport.timing.backoffMs * 4).then(read);
  const { version, config } = now.latest_version;
  if (version === planned.version && configHash(config) === planned.config_hash) return;
  throw movedSincePlan(
    `${title} was not written: scorer ${quoted(planned.name)} has gone from v${planned.version} to v${version}`,
  );
}

async function verifyScorers(remote: Remote, title: string, { definitions }: LiveEvalInput): Promise<void> {
  await Promise.all(definitions.map(({ scorer }) => verifyScorer(remote, title, scorer)));
}

/** The plan, with what it left unknown taken from the pipeline. */
function completed(planned: LiveEvalState, pipeline: Pipeline): StoredLiveEval {
  const { state: now, memory } = liveEvalState(pipeline, planned);
  const or = (value: string | typeof UNKNOWN, observed: string): string =>
    value === UNKNOWN ? observed : value;
  const pins = planned.pins.map((pin, index) => ({
    ...pin,
    evaluation_name: or(pin.evaluation_name, now.pins[index]!.evaluation_name),
  }));
  return { state: { ...planned, id: now.id, slug: or(planned.slug, now.slug), pins }, memory };
}

function notAsPlanned(title: string, { state }: StoredLiveEval, next: string): Problem {
  const runs = state.pins.map((pin) => `${pin.scorer_slug} v${pin.scorer_version}`).join(", ");
  const cause =
    "A scorer or the live eval was edited at the moment of the write, or the server changed what was sent.";
  return error(
    "not-as-planned",
    [],
    `${title} is not as planned after its write. It runs ${runs}.`,
    `${cause} ${next}`,
  );
}

export async function createLiveEval(
  context: SessionContext,
  config: LiveEvalInput,
  draft: Fields<LiveEvalState>,
): Promise<StoredLiveEval> {
  const { remote } = context.session;
  const planned = draft as LiveEvalState;
  const title = titleOf("Live eval", planned.name);
  const pipeline = await createOnce<Pipeline>(context, {
    title,
    namesakes: () => remote.liveEvals.takenByNow(config.name),
    taken: (ids) => nameTaken(title, ids, false),
    verify: () => verifyScorers(remote, title, config),
    post: (guard) => remote.api.createLiveEval(liveEvalBody(config, null), guard),
    readIfOurs: (id) => remote.api.liveEval(id).then((found) => (matches(found, planned) ? found : null)),
  });
  if (matches(pipeline, planned)) return completed(planned, pipeline);
  const next = `It exists, and is not in the state. Import it and plan again:${importBlock(pipeline.id)}`;
  throw new Failure(notAsPlanned(title, liveEvalState(pipeline), next));
}

export async function updateLiveEval(
  { session }: SessionContext,
  config: LiveEvalInput,
  draft: Fields<LiveEvalState>,
  prior: StoredLiveEval,
): Promise<StoredLiveEval> {
  const planned = draft as LiveEvalState;
  const put = liveEvalPut(config, prior.state);
  if (!put) return withMemory(planned, prior.memory.workspace, (pin) => runningFacts(prior, pin.scorer_slug));

  const { remote } = session;
  const title = titleOf("Live eval", planned.name);
  const pipeline = await remote.api.updateLiveEval(prior.state.id, put, async () => {
    const [now, namesakes, scorerMoved] = await Promise.all([
      currentPipeline(remote, prior),
      put.name ? remote.liveEvals.takenByNow(put.name) : [],
      // Held back: it does not matter if an earlier attempt, whose reply was lost, has done the work.
      put.definitions && verifyScorers(remote, title, config).catch((thrown: Error) => thrown),
    ]);
    if (!now) throw movedSincePlan(`${title} has been deleted`);
    if (matches(now, planned)) return now;
    if (!matches(now, prior.state)) throw movedSincePlan(`${title} has been edited`);
    if (scorerMoved) throw scorerMoved;
    const others = namesakes.filter((id) => id !== now.id);
    if (others.length > 0) throw new Failure(nameTaken(title, others, true));
    return undefined;
  });
  if (matches(pipeline, planned)) return completed(planned, pipeline);
  const actual = liveEvalState(pipeline, prior.state);
  throw new Failure(notAsPlanned(title, actual, "The state shows what runs now. Plan again."), actual);
}

export async function deleteLiveEval(
  { session: { remote } }: SessionContext,
  prior: StoredLiveEval,
): Promise<void> {
  const guard = async (): Promise<null | undefined> => {
    const now = await currentPipeline(remote, prior);
    if (now && !matches(now, prior.state))
      throw movedSincePlan(`${titleOf("Live eval", prior.state.name)} has been edited`);
    return now ? undefined : null;
  };
  await remote.api.deleteLiveEval(prior.state.id, guard).catch(async (thrown: unknown) => {
    if (!isNotFound(thrown) || (await currentPipeline(remote, prior))) throw thrown;
  });
}
