// What the resources of one provider block share during one pass of the engine.
import { DoubleScoring } from "../../src/model/live-eval/checks/double-scoring";
import { UNKNOWN, type Draft } from "../../src/model/draft";
import { error, type Problem } from "../../src/model/problem";
import { say, type Words } from "../../src/model/words";
import type { Context } from "../framework/resource";
import type { Remote } from "./remote";

export type SessionContext = Context<Session>;

export class Session {
  readonly doubleScoring = new DoubleScoring();
  /** By slug: the version of each scorer that this pass has planned or read, once it is applied. */
  readonly latest = new Map<Draft<string>, { version: Draft<number>; isOurs: boolean }>();
  /** The provider block names a workspace, and the server would not tell whether the key is that one's. */
  unconfirmed = false;
  private readonly claims = new Set<string>();

  /** Without a remote, only what needs no request is checked. */
  constructor(readonly remoteIfOnline: Remote | null) {}

  get workspaceId(): Draft<string> {
    return this.remoteIfOnline?.workspace.id ?? UNKNOWN;
  }

  /** For a create. Any other write names an object, which only its own workspace has. */
  checkWorkspace(title: Words): Problem[] {
    const message = say`${title} cannot be created: the server does not say which workspace the key belongs to.`;
    const fix = "Try again. If the workspace has a live eval, giving its id as `workspace` settles it too.";
    return this.unconfirmed ? [error("unknown-workspace", [], message, fix)] : [];
  }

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
