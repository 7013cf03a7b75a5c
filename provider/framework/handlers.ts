// Answers the engine's calls for one provider block, by the rules of a resource's life cycle.
import { isDeepStrictEqual } from "node:util";
import { objectKey } from "../../src/engine/plugin/hosting";
import { asWarning, isRefused } from "../../src/model/blocking";
import { error, isError, warning, type Problem } from "../../src/model/problem";
import { ApiError, wordsOf } from "../../src/api/http/errors";
import { diagnosticOf, type Diagnostic } from "../protocol/diagnostics";
import type { Handlers } from "../protocol/grpc";
import { typeOf, wireSchema } from "../protocol/schema";
import type { Schema, ValueType } from "../../src/model/schema";
import { ours, say, wholeText, type Words } from "../../src/model/words";
import { fromWire, pack, unpack, type Wire } from "../protocol/values";
import { log } from "./log";
import { Failure, type Context, type Opening, type Provider, type Stored } from "./resource";
import { upgradeState } from "./upgrade";

type Report = Context<never>["report"];

const REPLACE_REFUSED = error(
  "replace-refused",
  [],
  "This resource cannot be replaced.",
  "A scorer would be doubled for ever, and a live eval would lose its result names. Every attribute changes in place: drop -replace or replace_triggered_by.",
);

/** Holds the place of the provider block's own problems, in a run that goes on without them. */
const OPENING = warning("opening", [], "The key is being checked.");
/** The provider block has the reason, and the CLI shows that alone. */
const NOT_OPEN = error("provider-error", [], "The provider is not configured.");

function notOpen(): never {
  throw new Failure(NOT_OPEN);
}

/** By type name, with the type of its values. The engine asks only for what the schema lists. */
function catalogue<T extends { schema: Schema }>(
  entries: Record<string, T>,
): (name: string) => [T, ValueType] {
  const types = new Map(
    Object.entries(entries).map(([name, { schema }]) => [name, typeOf(schema.attributes)]),
  );
  return (name) => [entries[name]!, types.get(name)!];
}

function storedOf(wire: Wire, type: ValueType, memory: Uint8Array): Stored<object> | null {
  if (wire === null) return null;
  const text = Buffer.from(memory).toString();
  return {
    state: fromWire(wire, type) as object,
    memory: (JSON.parse(text || "null") as object | null) ?? {},
  };
}

function privateData(memory: object): Uint8Array {
  return Buffer.from(JSON.stringify(memory));
}

/** Most resources of a run are, and their bytes can go back as they came. */
function isUnchanged(state: unknown, stored: Stored<object> | null): boolean {
  return stored !== null && isDeepStrictEqual(state, stored.state);
}

function storedReply(
  stored: Stored<unknown> | null,
  type: ValueType,
  originals: Wire[],
  packed?: { msgpack: Uint8Array },
): { state: { msgpack: Uint8Array }; private?: Uint8Array } {
  const remembers = stored !== null && Object.keys(stored.memory).length > 0;
  return {
    state: packed ?? pack(stored?.state, type, originals),
    private: remembers ? privateData(stored.memory) : undefined,
  };
}

function problemOf(thrown: unknown, words: (thrown: Error) => Words = wordsOf): Problem {
  if (thrown instanceof Failure) return thrown.problem;
  return error(thrown instanceof ApiError ? "api-error" : "provider-error", [], words(thrown as Error));
}

function logged(problems: Problem[]): Problem[] {
  for (const { severity, code } of problems) log(`${severity} ${code}`);
  return problems;
}

export function handlersFor<Session>(provider: Provider<Session>): Handlers {
  const { host } = provider;
  const resourceOf = catalogue(provider.resources);
  const dataSourceOf = catalogue(provider.dataSources);
  let opening: Promise<Opening<Session>> | undefined;

  function diagnosticsOf(problems: Problem[]): Diagnostic[] {
    return problems.map((it) => diagnosticOf(it, host?.ticket(it === NOT_OPEN ? [] : [it])));
  }

  /** Collects what `work` reports or throws. `keyOf` then says which resource that is about, if it can. */
  async function answer<Reply>(
    work: (report: Report) => Promise<Reply> | Reply,
    keyOf = (): string | null => null,
  ): Promise<Partial<Reply> & { diagnostics: Diagnostic[] }> {
    const problems: Problem[] = [];
    let reply: Partial<Reply> = {};
    try {
      reply = (await work((...found) => problems.push(...found))) ?? {};
    } catch (thrown) {
      problems.push(problemOf(thrown));
    }
    return {
      ...reply,
      diagnostics: diagnosticsOf(logged(problems).filter((it) => !host?.takes(it, keyOf()))),
    };
  }

  /** Waits until the server has accepted the key. */
  async function context(report: Report, meanwhile?: (session: Session) => void): Promise<Context<Session>> {
    const { session, opened } = await (opening ?? notOpen()).catch(notOpen);
    meanwhile?.(session);
    await opened.catch(notOpen);
    return { session, report };
  }

  const validate =
    (
      lookup: (name: string) => [{ check(config: object): Problem[] }, ValueType],
    ): Handlers["validateResourceConfig"] =>
    ({ typeName, config }) =>
      answer((report) => {
        const [{ check }, type] = lookup(typeName);
        // With a session, the plan of this resource comes next.
        if (opening) return {};
        if (host) host.blocks += 1;
        if (provider.checkInPlan) return {};
        const errors = check(fromWire(unpack(config), type) as object).filter(isError);
        report(
          ...errors.map((it) =>
            isRefused(it) ? it : asWarning(it, say`It stops any plan that would send it.`),
          ),
        );
        return {};
      });

  return {
    getProviderSchema: async () => ({
      provider: wireSchema(provider.schema),
      resources: Object.fromEntries(
        Object.entries(provider.resources).map(([name, it]) => [
          name,
          wireSchema(it.schema, it.migrations.length),
        ]),
      ),
      dataSources: Object.fromEntries(
        Object.entries(provider.dataSources).map(([name, it]) => [name, wireSchema(it.schema)]),
      ),
      capabilities: { planDestroy: true, schemaOptional: true },
    }),
    validateProviderConfig: async () => ({}),
    validateResourceConfig: validate(resourceOf),
    validateDataResourceConfig: validate(dataSourceOf),

    configureProvider: async ({ config }) => {
      opening = provider.configure(fromWire(unpack(config), typeOf(provider.schema.attributes)) as object);
      const opened = opening.then((it) => it.opened);
      host?.openings.push(opened);
      const problems = opened
        // No resource's values are in these requests, so the server's words cannot repeat one.
        .catch((thrown: unknown) => [problemOf(thrown, ({ message }) => ours(message))])
        .then(logged);
      if (!host?.isSmallPlan) return { diagnostics: diagnosticsOf(await problems) };
      return { diagnostics: [diagnosticOf(OPENING, host.ticket(problems))] };
    },

    stopProvider: async () => {
      await provider.stop();
      return {};
    },

    upgradeResourceState: ({ typeName, version, raw }) =>
      answer(() => ({
        state: { json: upgradeState(resourceOf(typeName)[0].migrations, Number(version), raw!.json) },
      })),

    readResource: (request) =>
      answer(async (report) => {
        const [resource, type] = resourceOf(request.typeName);
        const wire = unpack(request.state);
        const stored = storedOf(wire, type, request.private);
        const open = await context(report, (session) => stored && resource.beforeRead?.(session, stored));
        const now = stored && (await resource.read(open, stored));
        return storedReply(now, type, [wire], isUnchanged(now?.state, stored) ? request.state : undefined);
      }),

    planResourceChange: (request) => {
      let values: object | null | undefined;
      return answer(
        async (report) => {
          const [resource, type] = resourceOf(request.typeName);
          const [config, priorWire] = [unpack(request.config), unpack(request.prior)];
          const prior = storedOf(priorWire, type, request.private);
          if (config === null) {
            values = prior?.state;
            const memory = prior && (await resource.planDelete(await context(report), prior));
            return { planned: pack(null, type), private: memory ? privateData(memory) : request.private };
          }
          // For a replacement the engine plans a create, and passes it the private data of the update it planned first.
          if (!prior && request.private.length > 0) throw new Failure(REPLACE_REFUSED);
          const input = fromWire(config, type) as object;
          const open = await context(report, (session) => prior || resource.beforeCreate?.(session, input));
          values = await resource.plan(open, input, prior);
          return {
            planned: isUnchanged(values, prior) ? request.prior : pack(values, type, [config, priorWire]),
            private: prior ? privateData(prior.memory) : undefined,
          };
        },
        () => (values ? objectKey(request.typeName, values) : null),
      );
    },

    applyResourceChange: async (request) => {
      const [resource, type] = resourceOf(request.typeName);
      const [plannedWire, priorWire] = [unpack(request.planned), unpack(request.prior)];
      const prior = storedOf(priorWire, type, request.private);
      // A failed create leaves no state, or the engine would taint it and plan a replacement.
      let [result, originals]: [Stored<unknown> | null, Wire[]] = [prior, [priorWire]];
      const { diagnostics } = await answer(async (report) => {
        const planned = fromWire(plannedWire, type) as object | null;
        // A saved plan meets its keys anew, and one that is refused must not leave it half applied.
        await Promise.all(host?.openings ?? []).catch(notOpen);
        try {
          if (planned === null)
            result = await resource.delete(await context(report), prior!).then(() => null);
          else if (prior === null) result = await resource.create(await context(report), planned);
          else result = await resource.update(await context(report), planned, prior);
          originals = [plannedWire];
        } catch (thrown) {
          if (thrown instanceof Failure && thrown.actual) result = thrown.actual;
          throw thrown;
        }
      });
      return { ...storedReply(result, type, originals), diagnostics };
    },

    importResourceState: ({ typeName, id }) =>
      answer(async (report) => {
        const [resource, type] = resourceOf(typeName);
        const found = await resource.import(await context(report), id).catch((thrown: unknown) => {
          if (!(thrown instanceof Failure)) throw thrown;
          // It can quote nothing but the id, and the engine refuses one that is sensitive.
          throw new Failure({ ...thrown.problem, message: ours(wholeText(thrown.problem.message)) });
        });
        return { resources: [{ typeName, ...storedReply(found, type, []) }] };
      }),

    readDataSource: ({ typeName, config }) =>
      answer(async (report) => {
        const [dataSource, type] = dataSourceOf(typeName);
        return {
          state: pack(
            await dataSource.read(await context(report), fromWire(unpack(config), type) as object),
            type,
          ),
        };
      }),
  };
}
