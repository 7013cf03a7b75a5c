// A small engine that calls the resources directly, in the real one's order, and holds them to its contract.
import assert from "node:assert/strict";
import { Failure, type Resource, type Stored } from "../../../provider/framework/resource";
import { liveEvalResource } from "../../../provider/resources/live-eval";
import { scorerResource } from "../../../provider/resources/scorer";
import { scorerDataSource } from "../../../provider/resources/scorer/data";
import { openSession } from "./session";
import { Session, type SessionContext } from "../../../provider/session/session";
import type { MistralApi } from "../../../src/api/client";
import { UNKNOWN } from "../../../src/model/draft";
import { withoutNulls } from "../../../src/model/nulls";
import { error, isError, type Problem } from "../../../src/model/problem";
import type { LiveEvalState } from "../../../src/model/live-eval/declaration";
import type { ScorerRef, ScorerState } from "../../../src/model/scorer/declaration";
import { say } from "../../../src/model/words";
import { ApiError } from "../../../src/api/http/errors";

export type State = ScorerState & LiveEvalState;
export type Refs = Map<string, ScorerRef>;

/** Scorers' addresses start with "s". Each entry evaluates a block, given the refs of the scorers. */
export type Code = Map<string, (refs: Refs) => object>;

export interface Plan {
  code: Code;
  refs: Refs;
  priors: Map<string, Stored<State>>;
  /** Null is a delete. Scorers come first. */
  changes: Map<string, State | null>;
  errors: Map<string, Problem>;
  warnings: [string, Problem][];
}

export const THEIRS = "theirs";
const isScorer = (address: string) => address.startsWith("s");
const resourceAt = (address: string) =>
  (isScorer(address) ? scorerResource : liveEvalResource) as unknown as Resource<Session, object, State>;

/** Whatever was known in `planned` is the same in `actual`. */
function assertKept(planned: unknown, actual: unknown, path: string): void {
  if (planned === UNKNOWN) return;
  if (typeof planned !== "object" || planned === null)
    return assert.equal(actual ?? null, planned ?? null, path);
  for (const key of new Set([...Object.keys(planned), ...Object.keys(actual as object)])) {
    assertKept(planned[key as never], (actual as object)[key as never], `${path}.${key}`);
  }
}

function same(a: unknown, b: unknown): boolean {
  try {
    return (assert.deepEqual(withoutNulls(a), withoutNulls(b)), true);
  } catch {
    return false;
  }
}

/** Runs one call and files its error. Any other exception is a bug, and fails the test. */
async function attempt<T>(
  errors: Plan["errors"],
  address: string,
  session: Session,
  call: (context: SessionContext) => Promise<T>,
) {
  const report = (...problems: Problem[]) =>
    problems.filter(isError).forEach((it) => errors.set(address, it));
  try {
    return await call({ session, report });
  } catch (thrown) {
    if (!(thrown instanceof Failure || thrown instanceof ApiError)) throw thrown;
    report(thrown instanceof Failure ? thrown.problem : error("api-error", [], say`${thrown.message}`));
    return undefined;
  }
}

export class Engine {
  state = new Map<string, Stored<State>>();

  constructor(private readonly api: MistralApi) {}

  private async connect(errors: Plan["errors"]): Promise<Session | undefined> {
    return attempt(errors, "provider", new Session(null), () => openSession(this.api));
  }

  async import(address: string, id: string): Promise<void> {
    const session = (await this.connect(new Map()))!;
    this.state.set(address, await resourceAt(address).import({ session, report: () => undefined }, id));
  }

  async plan(code: Code): Promise<Plan> {
    const plan: Plan = {
      code,
      refs: new Map(),
      priors: new Map(),
      changes: new Map(),
      errors: new Map(),
      warnings: [],
    };
    const session = await this.connect(plan.errors);
    if (!session) return plan;
    await attempt(plan.errors, THEIRS, session, async (context) => {
      plan.refs.set(
        THEIRS,
        ((await scorerDataSource.read(context, { name: THEIRS, slug: null })) as State).ref,
      );
    });
    const addresses = [...new Set([...code.keys(), ...this.state.keys()])].sort().reverse();
    for (const address of addresses) {
      if (plan.errors.size > 0) break;
      await attempt(plan.errors, address, session, async (context) => {
        const [resource, stored, config] = [
          resourceAt(address),
          this.state.get(address),
          code.get(address)?.(plan.refs),
        ];
        if (stored) resource.beforeRead?.(session, stored);
        else if (config) resource.beforeCreate?.(session, config);
        const prior = stored ? await resource.read(context, stored) : null;
        if (prior) plan.priors.set(address, prior);
        if (!config)
          return prior && (await resource.planDelete(context, prior), plan.changes.set(address, null));
        const report = (...problems: Problem[]) => {
          context.report(...problems);
          for (const it of problems) if (!isError(it)) plan.warnings.push([address, it]);
        };
        const planned = (await resource.plan({ session, report }, config, prior)) as State | null;
        if (planned && isScorer(address)) plan.refs.set(address, planned.ref);
        return planned && !same(planned, prior?.state) && plan.changes.set(address, planned);
      });
    }
    return plan;
  }

  /** With `forget`, no result is stored, as when the engine is killed. */
  async apply(plan: Plan, forget = false): Promise<Plan["errors"]> {
    const errors: Plan["errors"] = new Map();
    const state = new Map(plan.priors);
    const refs = new Map(plan.refs);
    const session = await this.connect(errors);
    for (const [address, planned] of session ? plan.changes : []) {
      // What depends on a failed scorer is skipped.
      if ([...errors.keys()].some(isScorer)) break;
      const [resource, prior] = [resourceAt(address), plan.priors.get(address) ?? null];
      await attempt(errors, address, session!, async (context) => {
        if (!planned) return (await resource.delete(context, prior!), state.delete(address));
        const config = plan.code.get(address)!(refs);
        const again = (await resource.plan(context, config, prior))!;
        if (errors.has(address)) return undefined;
        // When the server will not say whose the key is, the real engine stops here too.
        if (again.workspace_id !== planned.workspace_id)
          throw new Failure(error("api-error", [], "No workspace."));
        assertKept(planned, again, `the second plan of ${address}`);
        const result = await (
          prior ? resource.update(context, again as State, prior) : resource.create(context, again as State)
        ).catch((thrown) => {
          if (thrown instanceof Failure && thrown.actual) state.set(address, thrown.actual as Stored<State>);
          throw thrown;
        });
        assertKept(again, result.state, `the result of ${address}`);
        if (isScorer(address)) refs.set(address, result.state.ref);
        return state.set(address, JSON.parse(JSON.stringify(result)));
      });
    }
    if (!forget) this.state = state;
    return errors;
  }
}
