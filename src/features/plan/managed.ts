// Which objects are this folder's own.
import type { StoredObject } from "../../engine/state-file";
import type { Caller } from "../shared/caller";
import { withSession, type EngineOptions } from "./session";

/** From the state of every stack. In an app, an address also names its stack. */
export function managedObjects(caller: Caller, options: EngineOptions): Promise<StoredObject[]> {
  return withSession(caller, [], options, async ({ targets }) => {
    const all: StoredObject[] = [];
    for (const { stack, workdir } of targets) {
      const objects = await workdir.objects();
      if (!objects)
        throw new Error(
          `The state${stack.name ? ` of ${stack.name}` : ""} cannot be read. "evalform plan" says why.`,
        );
      const place = stack.name ? ` of stack ${stack.name}` : "";
      all.push(...objects.map((it) => ({ ...it, address: it.address + place })));
    }
    return all;
  });
}
