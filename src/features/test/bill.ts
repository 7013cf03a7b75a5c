// What a run of judge calls takes.
import { dollars } from "../../judging/prices";
import { plural } from "../shared/words";

export interface Bill {
  calls: number;
  cached: number;
  /** An estimate in US dollars. Null where a price is not known. */
  cost: number | null;
}

export function billText({ calls, cached, cost }: Bill): string {
  const price = calls === 0 ? "" : cost === null ? " at an unknown cost" : ` for about ${dollars(cost)}`;
  return `${plural(calls, "judge call")}${price}${cached > 0 ? `, with ${plural(cached, "answer")} from the cache` : ""}`;
}
