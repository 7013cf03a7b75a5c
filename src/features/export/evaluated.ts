// What only the engine knows of the folder: the names that its code computes, and the objects in its state.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findEngine } from "../../engine/binary";
import { isFailure } from "../../engine/diagnostic";
import { sidesOf, type PlanJson } from "../../engine/plan-json";
import { MODULE_OUTPUTS, type Sandbox } from "../../engine/sandbox";
import type { Stack } from "../../engine/stack";
import { indexOf } from "../../engine/state-file";
import { Workdir } from "../../engine/workdir";
import { normalText } from "../../model/text";
import type { Target } from "../plan/plan-stack";
import { withSession, type EngineOptions } from "../plan/session";
import type { Caller } from "../shared/caller";
import type { Claim, ExistingCode } from "./existing";
import { quote } from "./layout";
import { KINDS } from "./model";

/** Only a plan shows that a value is not sensitive. */
const UNPLANNED = { isSensitive: true, hasSecrets: true };

const labelIn = ({ address }: Claim): string => address!.split(/[.[]/)[1]!;

/** None where it cannot be read as the folder stands, since an `init` would change files. */
async function stored(
  { stack, workdir: sandbox }: Target,
  options: EngineOptions,
  signal: AbortSignal,
): Promise<Claim[]> {
  const workdir = new Workdir(
    { ...options, program: findEngine(options.engine), signal },
    stack.dir,
    process.env,
  );
  const objects = await (options.local ? sandbox : workdir).objects({ mayInit: false });
  return (objects ?? []).map(({ type, id, name, address }) => ({
    kind: KINDS.get(type),
    id,
    name: normalText(name),
    address,
    place: address,
  }));
}

/** Where the modules' outputs give a scorer's ref, by the scorer's name. */
function refsIn(value: unknown, path: string, isRepeated: (path: string) => boolean): [string, string][] {
  if (typeof value !== "object" || value === null) return [];
  if ("reads_conversation" in value && "name" in value) return [[String(value.name), path]];
  const step = (key: string): string =>
    Array.isArray(value)
      ? `[${key}]`
      : /^[a-z_][\w-]*$/i.test(key) && !isRepeated(path)
        ? `.${key}`
        : indexOf(key);
  return Object.entries(value).flatMap(([key, member]) => refsIn(member, path + step(key), isRepeated));
}

/** Gives the code by which an export's file attaches the scorer at an address. */
function reachIn(
  { name: stack, dir }: Stack,
  plan: PlanJson,
): (address: string, name?: string) => string | null {
  if (stack === null) {
    // OpenTofu takes `module.x.key` for an output, and does not wait for that instance.
    const repeated = new Set(
      plan.resource_changes?.map(({ address }) => /^module\.[^.[]+(?=\[)/.exec(address)?.[0]),
    );
    const isRepeated = (path: string): boolean => repeated.has(path);
    const refs = new Map(
      refsIn(plan.output_changes?.[MODULE_OUTPUTS]?.after, "module", isRepeated).reverse(),
    );
    return (address, name) => (address.startsWith("module.") ? (refs.get(name!) ?? null) : `${address}.ref`);
  }
  const { resource } = JSON.parse(readFileSync(join(dir, "cdk.tf.json"), "utf8"));
  return (address) => {
    const [type, label] = address.split(".") as [string, string];
    const path = (resource?.[type]?.[label]?.["//"]?.metadata?.path as string | undefined)?.split("/");
    if (path?.pop() !== "Default") return null;
    return `stack.node.root${path.map((id) => `.node.findChild(${quote(id)})`).join("")}`;
  };
}

/** Plans with no state and no workspace, so that every resource of the code is in the plan. */
async function evaluate(target: Target, state: Promise<Claim[]>, code: ExistingCode): Promise<Claim[]> {
  const { stack, planFile } = target;
  const sandbox = target.workdir as Sandbox;
  sandbox.outputsModules = true;
  const [stream, inState] = await Promise.all([sandbox.plan({ file: planFile, watch() {} }), state]);
  const plan: PlanJson = existsSync(planFile) ? await sandbox.show(planFile) : { errored: true };
  const reach = reachIn(stack, plan);
  const ids = new Map([...code.claims, ...inState].flatMap(({ address, id }) => (id ? [[address, id]] : [])));
  const planned = (plan.resource_changes ?? [])
    .filter(({ mode, type }) => mode === "managed" && KINDS.has(type))
    .map((resource): Claim => {
      const { address, type } = resource;
      const { after } = sidesOf(resource);
      // What is unknown here may be sensitive in a real plan.
      const { value, sensitive, unknown } = after.at("name");
      const name = typeof value === "string" ? normalText(value) : undefined;
      const known = { kind: KINDS.get(type), name, id: ids.get(address), isSensitive: sensitive || unknown };
      return {
        ...known,
        hasSecrets: after.sensitive || after.at("config_hash").unknown,
        address,
        place: address,
        reach: reach(address, name),
      };
    });

  if (stream.diagnostics.some(isFailure) && !code.isLiteral)
    throw new Error('Its code has errors, which "evalform validate" shows.');
  const isPartial = plan.errored || sandbox.missesModules || planned.some(({ name }) => !name);
  if (isPartial && inState.length === 0)
    throw new Error(
      'It needs values or modules that are not at hand. Give --var, or run "evalform plan" so that the state can be read.',
    );
  // The state also holds what has moved or is gone from the code, and what a missing value keeps out of the plan.
  const addresses = new Set(planned.map(({ address }) => address));
  const others = inState
    .filter(({ address }) => !addresses.has(address))
    .flatMap(({ name, ...it }): Claim[] => {
      const moved = planned.find((other) => !other.id && other.kind === it.kind && other.name === name);
      if (moved) moved.id = it.id;
      const isDeclared =
        it.address!.startsWith("module.") || stack.name !== null || code.labels.has(labelIn(it));
      return moved ? [] : [{ ...it, ...UNPLANNED, reach: isDeclared ? reach(it.address!, name) : undefined }];
    });
  return [...planned, ...others];
}

/** Adds them to `code`. Code that names everything outright can do without. */
export async function addEvaluated(
  code: ExistingCode,
  options: EngineOptions,
  caller: Caller,
): Promise<void> {
  try {
    const stacks = await withSession(
      caller,
      [],
      { ...options, offline: true },
      async ({ targets, signal }) => {
        const claims: Claim[] = [];
        for (const target of targets)
          claims.push(...(await evaluate(target, stored(target, options, signal), code)));
        return claims;
      },
    );
    const files = new Map(code.claims.map(({ kind, name, place }) => [`${kind} ${name}`, place]));
    for (const claim of stacks) {
      code.labels.add(labelIn(claim));
      claim.place = files.get(`${claim.kind} ${claim.name ?? ""}`) ?? claim.place;
    }
    code.claims = [...stacks, ...code.claims];
  } catch (error) {
    caller.interrupts().throwIfAborted();
    const why = (error as Error).message;
    if (!code.isLiteral)
      throw new Error(`Export cannot tell what this folder manages, so nothing was written.\n${why}`);
  }
}
