// evalform install-provider
import { addressesOf, checkedSource, isOurSource } from "../engine/plugin/address";
import { PROVIDER_SOURCE } from "../engine/plugin/identity";
import { installForUser, installProvider } from "../engine/plugin/install";
import { LOCK_FILE, lockedAddresses, readLocks } from "../engine/plugin/lock-file";
import { sourcesIn } from "../engine/plugin/sources";
import { print } from "./shared/output";

export interface InstallProviderOptions {
  global?: boolean;
  source?: string;
}

export function install({ global, source }: InstallProviderOptions): void {
  const dir = process.cwd();
  const declared = sourcesIn(dir);
  // A Terragrunt folder has a lock file and no configuration.
  const used = declared.length > 0 ? declared : lockedAddresses(readLocks(dir)).filter(isOurSource);
  const sources = source !== undefined ? [checkedSource(source)] : used.length > 0 ? used : [PROVIDER_SOURCE];
  const placed = sources.flatMap(addressesOf);
  const served = used.filter((it) => addressesOf(it).some((address) => placed.includes(address)));

  if (!global) installProvider(dir, { sources });
  const folder = global ? installForUser(sources, dir, served) : "terraform.d/plugins";
  const locked = !global || served.length > 0 ? `, and its entry in ${LOCK_FILE}` : "";
  print(`Placed ${sources.join(" and ")} under ${folder}${locked}. Next: "terraform init" or "tofu init".`);
}
