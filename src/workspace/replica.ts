// What reads see of a store when they lag behind its writes.
import { Store, type Change } from "./store";

export class Replica {
  readonly store: Store;
  private readonly pending: { due: number; change: Change }[] = [];

  constructor(primary: Store, lagMs: number) {
    this.store = new Store(primary.workspaceId);
    for (const scorer of primary.scorers.values()) this.store.commit({ scorer });
    for (const pipeline of primary.pipelines.values()) this.store.commit({ pipeline });
    primary.committed = (change) => this.pending.push({ due: performance.now() + lagMs, change });
  }

  /** Takes the changes that are due by then. */
  advance(time = performance.now()): void {
    while (this.pending[0] && this.pending[0].due <= time) this.store.commit(this.pending.shift()!.change);
  }
}
