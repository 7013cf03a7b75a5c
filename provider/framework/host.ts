// What the hosting CLI is told of one engine run on one stack.
import type { Connection, News } from "../../src/engine/plugin/hosting";
import type { Problem } from "../../src/model/problem";

/** The engine parses a whole file again for each diagnostic, and a refused key then gives one for each resource. */
const FEW_BLOCKS = 32;

let tickets = 0;

export class Host {
  readonly connections: Connection[] = [];
  /** For each provider block so far, the check of its key. */
  readonly openings: Promise<unknown>[] = [];
  /** The resources and data sources that the engine has validated, which it does before a plan but not an apply. */
  blocks = 0;
  private readonly problems = new Map<string, Problem[] | Promise<Problem[]>>();

  /** Such a run is mostly round trips, so it goes on while the server is asked about the key. */
  get isSmallPlan(): boolean {
    return this.blocks > 0 && this.blocks <= FEW_BLOCKS;
  }

  /** A text for a diagnostic's detail. The CLI puts the problems, of which there may be none, in its place. */
  ticket(problems: Problem[] | Promise<Problem[]>): string {
    const ticket = `(evalform finding ${++tickets})`;
    this.problems.set(ticket, problems);
    return ticket;
  }

  async news(link: number): Promise<News> {
    const problems: News["problems"] = {};
    for (const [ticket, found] of this.problems) problems[ticket] = await found;
    return { link, connections: this.connections, problems };
  }
}
