// Which live evals are this folder's own.
import { LIVE_EVAL_TYPE } from "../../model/live-eval/declaration";
import type { Caller } from "../shared/caller";
import { withSession, type EngineOptions } from "./session";

/** Their ids, from the state of every stack. */
export function managedLiveEvals(caller: Caller, options: EngineOptions): Promise<string[]> {
  return withSession(caller, [], options, async ({ targets }) => {
    const ids: string[] = [];
    for (const { stack, workdir } of targets) {
      const objects = await workdir.objects();
      if (!objects)
        throw new Error(
          `The state${stack.name ? ` of ${stack.name}` : ""} cannot be read. "evalform plan" says why.`,
        );
      ids.push(...objects.flatMap(({ type, id }) => (type === LIVE_EVAL_TYPE ? id : [])));
    }
    return ids;
  });
}
