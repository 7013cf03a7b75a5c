// Opens state that an earlier release stored.
import { error } from "../../src/model/problem";
import { say } from "../../src/model/words";
import { Failure, type Resource } from "./resource";

export function upgradeState(
  migrations: Resource<never>["migrations"],
  version: number,
  json: Uint8Array,
): Uint8Array {
  if (version > migrations.length) {
    const message = say`This state has format ${version}, and this evalform knows formats up to ${migrations.length}.`;
    throw new Failure(error("newer-state", [], message, "Upgrade evalform. The state was not changed."));
  }
  // Untouched, since JSON.parse would round the engine's numbers.
  if (version === migrations.length) return json;
  const stored: unknown = JSON.parse(Buffer.from(json).toString());
  return Buffer.from(JSON.stringify(migrations.slice(version).reduce((state, step) => step(state), stored)));
}
