// What a resource implements. It sees plain values, never the wire.
import type { Fields } from "../../src/model/draft";
import type { Problem } from "../../src/model/problem";
import type { Schema } from "../../src/model/schema";
import { wholeText } from "../../src/model/words";
import type { Host } from "./host";

export interface Context<Session> {
  session: Session;
  report(...problems: Problem[]): void;
}

/** `memory` is stored beside the state, out of the user's sight. */
export interface Stored<State, Memory = object> {
  state: State;
  memory: Partial<Memory>;
}

/** Ends an operation. `actual` is what a failed update really left behind, if not the prior state. */
export class Failure extends Error {
  constructor(
    readonly problem: Problem,
    readonly actual?: Stored<unknown>,
  ) {
    super(wholeText(problem.message));
  }
}

export interface Resource<Session, Input = object, State = object, Memory = object> {
  schema: Schema;
  /** Step N reshapes state of version N for version N + 1. Their number is today's version. */
  migrations: ((state: unknown) => unknown)[];
  /** For the engine's `validate`, which has no session and no state. `plan` must repeat it. */
  check(config: Fields<Input>): Problem[];
  /** These two may start the requests that `read`, and the plan of a create, will wait for. The session is not open yet. */
  beforeRead?(session: Session, stored: Stored<State, Memory>): void;
  beforeCreate?(session: Session, config: Fields<Input>): void;
  /** Null only when the object is certainly gone. */
  read(context: Context<Session>, stored: Stored<State, Memory>): Promise<Stored<State, Memory> | null>;
  /** Null after it has reported an error. */
  plan(
    context: Context<Session>,
    config: Fields<Input>,
    prior: Stored<State, Memory> | null,
  ): Promise<Fields<State> | null>;
  /** May give the memory that `delete` is to get. */
  planDelete(context: Context<Session>, prior: Stored<State, Memory>): Promise<Partial<Memory>> | void;
  /** Writes get no configuration: `ignore_changes` lives only in the plan. Only what the server names is unknown. */
  create(context: Context<Session>, planned: State): Promise<Stored<State, Memory>>;
  update(
    context: Context<Session>,
    planned: State,
    prior: Stored<State, Memory>,
  ): Promise<Stored<State, Memory>>;
  delete(context: Context<Session>, prior: Stored<State, Memory>): Promise<void>;
  import(context: Context<Session>, id: string): Promise<Stored<State, Memory>>;
}

export interface DataSource<Session, Input = object> {
  schema: Schema;
  check(config: Fields<Input>): Problem[];
  read(context: Context<Session>, config: Input): Promise<object>;
}

export interface Opening<Session> {
  session: Session;
  /** Gives its warnings, once the server has accepted the key. */
  opened: Promise<Problem[]>;
}

export interface Provider<Session, Config = object> {
  schema: Schema;
  resources: Record<string, Resource<Session>>;
  dataSources: Record<string, DataSource<Session>>;
  /** Leaves the checks to the plan, which then reports all findings at once and not in two rounds. */
  checkInPlan: boolean;
  /** Where the CLI hosts the provider, and takes problems as data. */
  host?: Host;
  configure(config: Fields<Config>): Promise<Opening<Session>>;
  /** May come while `configure` is still under way. */
  stop(): Promise<void>;
}
