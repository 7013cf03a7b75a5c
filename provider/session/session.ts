// What the resources of one provider block share during one pass of the engine.
import { DoubleScoring } from "../../src/model/live-eval/checks/double-scoring";
import type { Context } from "../framework/resource";
import type { Remote } from "./remote";

export type SessionContext = Context<Session>;

export class Session {
  readonly doubleScoring = new DoubleScoring();
  private readonly claims = new Set<string>();

  /** Without a remote, only what needs no request is checked. */
  constructor(readonly remoteIfOnline: Remote | null) {}

  get remote(): Remote {
    if (!this.remoteIfOnline) throw new Error("This needs a workspace, and the provider is offline.");
    return this.remoteIfOnline;
  }

  /** False if another resource has claimed the same. The engine plans each resource once a pass. */
  claim(...what: string[]): boolean {
    const before = this.claims.size;
    return this.claims.add(what.join(" ")).size > before;
  }
}
