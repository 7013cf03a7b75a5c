// Puts the same spans or cases before two versions of a judge. It knows every call before it makes the first.
import { createHash } from "node:crypto";
import PQueue from "p-queue";
import type { ScorerConfig } from "../model/scorer/requests";
import type { AnswerCache, RequestHash } from "./cache";
import { rendered, type Judge } from "./judge";
import { tokensOfCall, type Tokens } from "./prices";
import { failed, isAnswer, type FailureKind, type Verdict } from "./verdict";

/** After this many calls in a row that a model leaves unanswered, the rest would only wait out their time. */
const MOST_UNANSWERED = 64;
const NOT_ASKED = `Not asked, since the model left ${MOST_UNANSWERED} calls in a row unanswered.`;

export interface Version<Item> {
  config: ScorerConfig;
  prompt(item: Item): string;
}

export interface Matchup<Item> {
  judge: Judge;
  /** Null where only the proposed version runs. */
  deployed: Version<Item> | null;
  proposed: Version<Item>;
}

/** Its verdict is set once the comparison has run. */
export interface Draw {
  verdict?: Verdict;
}

/** A draw for each repeat. Where both versions would send the same request, they share the draw. */
export interface Trial<Item> {
  item: Item;
  deployed: Draw[];
  proposed: Draw[];
}

export interface Call {
  model: string;
  tokens: Tokens;
}

interface PendingCall extends Call {
  hash: RequestHash;
  draw: Draw;
  send(): Promise<Verdict>;
}

export class Comparison {
  private readonly draws = new Map<string, Draw>();
  private readonly pending: PendingCall[] = [];

  constructor(private readonly cache?: AnswerCache) {}

  /** Those that `run` will make, unless a model stops answering. */
  get calls(): readonly Call[] {
    return this.pending;
  }

  /** How many answers the cache had. */
  get cached(): number {
    return this.draws.size - this.pending.length;
  }

  add<Item>({ judge, deployed, proposed }: Matchup<Item>, items: Item[], repeat = 1): Trial<Item>[] {
    const [before, after] = [
      deployed && this.drawer(judge, deployed, repeat),
      this.drawer(judge, proposed, repeat),
    ];
    return items.map((item) => ({ item, deployed: before?.(item) ?? [], proposed: after(item) }));
  }

  /** Gives the calls that were made. */
  async run(concurrency: number, progress: (done: number) => void): Promise<Call[]> {
    const made: Call[] = [];
    const streaks = new Map<string, { length: number; kind: FailureKind }>();
    let done = 0;
    await new PQueue({ concurrency }).addAll(
      this.pending.map(({ model, tokens, hash, draw, send }) => async () => {
        const streak = streaks.get(model);
        if (streak && streak.length >= MOST_UNANSWERED) {
          // Not the last failure's message, which may quote another judge's prompt.
          draw.verdict = failed(streak.kind, NOT_ASKED);
        } else {
          made.push({ model, tokens });
          const verdict = (draw.verdict = await send());
          if (verdict.ok || isAnswer(verdict)) {
            streaks.delete(model);
            this.cache?.set(hash, verdict);
          } else {
            streaks.set(model, { length: (streaks.get(model)?.length ?? 0) + 1, kind: verdict.failure.kind });
          }
        }
        progress(++done);
      }),
    );
    return made;
  }

  private drawer<Item>(judge: Judge, version: Version<Item>, repeat: number): (item: Item) => Draw[] {
    const { config } = version;
    // Equal items get draws of their own, as repeats do: with a shared one, one stray answer would count many times.
    const drawn = new Map<string, number>();
    // Calls differ in their prompt alone, so the rest is hashed once.
    const rest = createHash("sha256").update(JSON.stringify([judge.url, judge.request(config, "")]));
    return (item) => {
      const text = rendered(() => version.prompt(item));
      if (typeof text !== "string") return Array<Draw>(repeat).fill({ verdict: text });
      const request = rest.copy().update(text, "utf16le").digest("base64");
      const first = drawn.get(request) ?? 0;
      drawn.set(request, first + repeat);
      const call = { model: judge.modelFor(config), tokens: tokensOfCall(text.length, config) };
      return Array.from({ length: repeat }, (_, turn) =>
        this.drawOf(`${request} ${first + turn}`, call, () => judge.score(config, () => text)),
      );
    };
  }

  private drawOf(name: string, call: Call, send: PendingCall["send"]): Draw {
    if (!this.draws.has(name)) {
      const hash = createHash("sha512").update(name).digest();
      const draw = { verdict: this.cache?.get(hash) };
      this.draws.set(name, draw);
      if (!draw.verdict) this.pending.push({ ...call, hash, draw, send });
    }
    return this.draws.get(name)!;
  }
}
