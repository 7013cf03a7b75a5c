// The engine takes a running provider only under the exact address that the configuration or the state names.
import { addressesOf } from "./plugin/address";
import { PROVIDER_SOURCE } from "./plugin/identity";
import { lockedAddresses, readLocks } from "./plugin/lock-file";
import { sourcesIn } from "./plugin/sources";

/** `env` offers the hosted provider under the default address. The result offers it under all that `dir` uses. */
export function reattachedIn(dir: string, env: NodeJS.ProcessEnv): string {
  const offered = JSON.parse(env.TF_REATTACH_PROVIDERS ?? "{}") as Record<string, unknown>;
  const addresses = [...sourcesIn(dir, env), ...lockedAddresses(readLocks(dir))].flatMap(addressesOf);
  for (const address of addresses) offered[address] = offered[PROVIDER_SOURCE];
  return JSON.stringify(offered);
}
