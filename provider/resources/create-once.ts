// Creates an object with at most one POST that may have arrived.
import { error, warning, type Problem } from "../../src/model/problem";
import { say, type Words } from "../../src/model/words";
import { ApiError } from "../../src/api/http/errors";
import type { Guard } from "../../src/api/http/transport";
import { Failure } from "../framework/resource";
import type { SessionContext } from "../session/session";
import { idsOf, nameClaimedTwice } from "./ownership";

export interface Creation<T> {
  title: Words;
  /** The ids of the objects that have the name right now. */
  namesakes(): Promise<string[]>;
  taken(ids: string[]): Problem;
  /** Further grounds to stop before the POST. */
  verify?(): Promise<void>;
  post(guard: Guard<T>): Promise<T>;
  /** The object, if it is just what was posted. */
  readIfOurs(id: string): Promise<T | null>;
}

/** Across the sessions of this process: stacks that apply side by side must not both find a name free. */
const underWay = new Set<string>();

async function findResult<T>({ session }: SessionContext, creation: Creation<T>, lost: ApiError): Promise<T> {
  const { transport } = session.remote.api;
  const { searchMs, backoffMs } = transport.timing;
  const deadline = Date.now() + searchMs;
  let ids: string[] = [];
  for (let wait = backoffMs; ; wait *= 2) {
    const isLast = Date.now() > deadline;
    try {
      ids = await creation.namesakes();
      const found = ids.length === 1 ? await creation.readIfOurs(ids[0]!) : null;
      if (found) return found;
      if (ids.length > 0) break;
    } catch (thrown) {
      // The outage that lost the reply may not be over.
      if (!(thrown instanceof ApiError)) throw thrown;
    }
    if (isLast || !(await transport.wait(Math.min(wait, searchMs / 10)))) break;
  }
  const next =
    ids.length === 0
      ? say`None was found within ${searchMs / 1000} s. Plan again in a minute: the plan then creates it, or gives the import if it did arrive.`
      : say`The name now belongs to ${idsOf(ids)}, and which is ours cannot be told. Look in Studio for the right one.`;
  const message = say`${creation.title} may or may not have been created.`;
  throw new Failure({
    ...error("outcome-unknown", [], message, say`${lost.words}\nThe request was not sent again. ${next}`),
    ...(ids[0] && { offer: { id: ids[0], orMove: false } }),
  });
}

export async function createOnce<T>(context: SessionContext, creation: Creation<T>): Promise<T> {
  const key = `${context.session.remote.workspace.id} ${creation.title}`;
  if (underWay.has(key)) throw new Failure(nameClaimedTwice(creation.title));
  underWay.add(key);
  try {
    return await creation.post(async () => {
      const namesakes = creation.namesakes();
      // Under a rate limit the shared search may wait long, and what is verified must be fresh.
      if (context.session.remote.api.transport.isLimited) await namesakes;
      const [ids] = await Promise.all([namesakes, creation.verify?.()]);
      if (ids.length > 0) throw new Failure(creation.taken(ids));
      return undefined;
    });
  } catch (thrown) {
    if (!(thrown instanceof ApiError && thrown.outcome === "unknown")) throw thrown;
    const found = await findResult(context, creation, thrown);
    context.report(
      warning(
        "reply-lost",
        [],
        say`${creation.title}: the reply was lost, and the result was found by name.`,
        thrown.words,
      ),
    );
    return found;
  } finally {
    underWay.delete(key);
  }
}
