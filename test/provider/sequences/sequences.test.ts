// Random sequences of code edits, Studio edits and faults. EVALFORM_SEQUENCES sets their number.
import fc from "fast-check";
import { setTimeout as sleep } from "node:timers/promises";
import { MistralApi } from "../../../src/api/client";
import { Transport } from "../../../src/api/http/transport";
import { READINGS, startWorkspace } from "../../../src/workspace";
import { Engine, THEIRS, type Plan } from "./engine";
import { LIVE_EVALS, SCORERS, sequence, type Step, type StudioEdit } from "./steps";
import { filterOf, promptOf, World } from "./world";

const SEQUENCES = Number(process.env.EVALFORM_SEQUENCES ?? 100);
const timing = { replyMs: 20_000, searchMs: 15, backoffMs: 0.1, rateLimitMs: 20_000, lagMs: 45 };
const LAG_MS = 40;

/** How often each outcome came up, to show that the sequences reach them. */
const outcomes: Record<string, number> = {};
const count = (outcome: string) => (outcomes[outcome] = (outcomes[outcome] ?? 0) + 1);

/** Does what an error asks of the user. */
async function follow({ errors }: Plan, world: World, engine: Engine): Promise<void> {
  for (const [address, { code, offer }] of errors) {
    count(code);
    if (code.startsWith("hold-")) world.blocks[address]!.holds = {};
    if (code !== "name-taken") continue;
    world.workspace.clearFaults();
    if (offer) await engine.import(address, offer.id);
    else world.editCode({ kind: "rename", resource: address });
  }
}

async function runStep(step: Step, world: World, engine: Engine): Promise<void> {
  const { workspace } = world;
  step.codeEdits.forEach((edit) => world.editCode(edit));
  if (step.beforePlan) world.editInStudio(step.beforePlan);

  const excused = new Set(world.running());
  const inStudio = (edit: StudioEdit) => {
    const before = world.running();
    world.editInStudio(edit);
    for (const entry of world.running()) if (!before.includes(entry)) excused.add(entry);
  };
  // The API has no conditional write, so an edit between our read and our write cannot be stopped, only reported.
  let raced = false;
  for (const { target, effect } of step.troubles) {
    const before = () => "studioEdit" in effect && ((raced = true), inStudio(effect.studioEdit));
    workspace.inject(
      "failure" in effect ? { ...target, ...effect.failure, times: effect.times } : { ...target, before },
    );
  }

  workspace.clearLog();
  const held = new Map(engine.state);
  const plan = await engine.plan(world.code());
  expect(workspace.writes()).toEqual([]);
  // Where the server does not say whose the key is, two false 404s look just like another workspace.
  const failures = step.troubles.flatMap(({ effect }) => ("failure" in effect ? effect.failure : []));
  if (failures.filter(({ status, shape }) => status === 404 && !shape).length < 2)
    expect([...plan.errors.values()].map(({ code }) => code)).not.toContain("wrong-workspace");
  if (plan.errors.size > 0) return follow(plan, world, engine);

  step.afterPlan.forEach(inStudio);
  raced = false;
  const errors = await engine.apply(plan, step.killed);
  for (const { code } of errors.values()) count(code);
  if (errors.size === 0) count("applied");
  if (step.troubles.some(({ effect }) => "failure" in effect && effect.failure.commitAfterMs)) await sleep(5);
  // Of a write that is in no state, the next run can know only what reads show.
  if (step.killed || errors.size > 0) workspace.catchUp();

  const names = workspace.studio.scorers().map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);

  const liveEvals = workspace.studio.liveEvals();
  for (const entry of world.running().filter((it) => !excused.has(it))) {
    const [id, slug, version] = entry.split(" ");
    const address = liveEvals.find((it) => it.id === id)!.name.slice(0, 2);
    const pins = plan.changes.get(address)?.pins ?? [];
    const planned = pins.some((pin, index) => {
      const scorer = world.attachedTo(address)[index]!;
      return (pin.scorer_slug === slug || slug!.startsWith(scorer)) && pin.scorer_version === Number(version);
    });
    expect({ entry, accountedFor: planned || (raced && errors.has(address)) }).toEqual({
      entry,
      accountedFor: true,
    });
  }

  const doomed = [...plan.changes].flatMap(([address, planned]) =>
    planned ? [] : plan.priors.get(address)!.state.id,
  );
  const deleted = workspace
    .writes()
    .flatMap(({ method, path }) => (method === "DELETE" ? path.split("/").pop() : []));
  expect(doomed).toEqual(expect.arrayContaining(deleted));
  for (const [address, { state }] of held) {
    const exists = SCORERS.includes(address)
      ? world.blocks[address]!.present
      : liveEvals.some(({ id }) => id === state.id);
    if (exists) expect(engine.state.get(address)?.state.id).toBe(state.id);
  }
}

async function settle(world: World, engine: Engine): Promise<void> {
  for (let round = 0; ; round++) {
    const plan = await engine.plan(world.code());
    // A paused live eval only warns of a hold that cannot be met.
    for (const [address, problem] of plan.warnings)
      if (problem.code.startsWith("hold-")) plan.errors.set(address, problem);
    if (plan.errors.size === 0) {
      expect(await engine.apply(plan)).toEqual(new Map());
      break;
    }
    // At most one import and one released hold for each resource.
    expect({ round: Math.min(round, 8), errors: plan.errors }).toEqual({ round, errors: plan.errors });
    await follow(plan, world, engine);
  }
  const { changes, errors } = await engine.plan(world.code());
  expect([...changes, ...errors]).toEqual([]);
}

/** Judged by the workspace itself, and not by the provider's view of it. */
function expectCodeIsLive(world: World): void {
  const { studio } = world.workspace;
  const scorerAt = (address: string) =>
    studio.scorers().find(({ name }) => name === (world.blocks[address]?.name ?? THEIRS))!;
  for (const [address, block] of Object.entries(world.blocks).filter(([, { present }]) => present)) {
    if (!LIVE_EVALS.includes(address)) {
      expect(scorerAt(address).latest_version.config.prompt_template).toBe(promptOf(block.variant));
      continue;
    }
    const liveEval = studio.liveEvals().find(({ name }) => name === block.name)!;
    expect(liveEval).toMatchObject({
      selectors: [{ filter: filterOf(block.variant) }],
      enabled: block.enabled ?? liveEval.enabled,
    });
    expect(liveEval.pipeline_configs).toHaveLength(world.attachedTo(address).length);
    for (const scorer of world.attachedTo(address)) {
      const [{ slug, latest_version }, hold] = [scorerAt(scorer), block.holds[scorer]];
      expect(liveEval.pipeline_configs.find((it) => it.scorer_slug === slug)).toMatchObject({
        sampling: { percentage: block.percentage },
        definition: {
          prompt:
            hold && hold !== latest_version.version
              ? world.prompts.get(`${slug} ${hold}`)
              : latest_version.config.prompt_template,
        },
      });
    }
  }
}

test(
  `${SEQUENCES} sequences: no duplicate, no unplanned version, no unplanned delete, and then an empty plan`,
  async () => {
    const property = fc.asyncProperty(sequence, async ({ reading, lagging, steps }) => {
      const lag = lagging && { readLagMs: LAG_MS, laggingReads: lagging };
      const workspace = await startWorkspace({ readings: { ...READINGS[reading], ...lag } });
      const transport = new Transport({ serverUrl: workspace.url, apiKey: workspace.apiKey }, { timing });
      try {
        const engine = new Engine(new MistralApi(transport));
        const world = new World(workspace, engine);
        for (const step of steps) {
          await runStep(step, world, engine);
          workspace.clearFaults();
        }
        await settle(world, engine);
        expectCodeIsLive(world);
      } finally {
        await transport.close();
        await workspace.close();
      }
    });
    await fc.assert(property, { numRuns: SEQUENCES, seed: Number(process.env.EVALFORM_SEED ?? 1) });

    if (process.env.EVALFORM_SEQUENCES) process.stderr.write(`${JSON.stringify(outcomes)}\n`);
    expect(Object.keys(outcomes)).toEqual(
      expect.arrayContaining(["applied", "moved-since-plan", "outcome-unknown", "name-taken"]),
    );
  },
  180_000 + SEQUENCES * 1000,
);
