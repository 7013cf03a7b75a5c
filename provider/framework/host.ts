// What the hosting CLI is told of one engine run on one stack.
import type { Connection, News } from "../../src/engine/plugin/hosting";
import { isError, type Problem } from "../../src/model/problem";

// The engine parses a whole file again for each diagnostic, so one for each of many resources takes minutes.
/** A refused key gives one for each. */
const FEW_BLOCKS = 32;
/** Of one code. */
const FEW_WARNINGS = 10;

let tickets = 0;

export class Host {
  readonly connections: Connection[] = [];
  /** For each provider block so far, the check of its key. */
  readonly openings: Promise<unknown>[] = [];
  /** The resources and data sources that the engine has validated, which it does before a plan but not an apply. */
  blocks = 0;
  private readonly problems = new Map<string, Problem[] | Promise<Problem[]>>();
  private readonly warnings = new Map<string, number>();
  private readonly unplaced: News["unplaced"] = [];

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

  /** Whether the CLI gets this problem of a resource without the engine. */
  takes(problem: Problem, key: string | null): boolean {
    if (key === null || isError(problem)) return false;
    const count = (this.warnings.get(problem.code) ?? 0) + 1;
    this.warnings.set(problem.code, count);
    if (count > FEW_WARNINGS) this.unplaced.push({ key, problem });
    return count > FEW_WARNINGS;
  }

  async news(link: number): Promise<News> {
    const problems: News["problems"] = {};
    for (const [ticket, found] of this.problems) problems[ticket] = await found;
    return { link, connections: this.connections, problems, unplaced: this.unplaced };
  }
}
