// Source addresses. The namespace is the publisher's, so every address that ends in our name is ours.
import { PROVIDER_NAME } from "./identity";

const LABEL = "[a-z0-9]+(?:-[a-z0-9]+)*";
const SOURCE = new RegExp(String.raw`^(?:([a-z0-9][a-z0-9.-]*(?::\d+)?)/)?(${LABEL})/${PROVIDER_NAME}$`);
/** What Terraform and OpenTofu put before a source of two parts. */
const DEFAULT_HOSTS = ["registry.terraform.io", "registry.opentofu.org"];

/** The full addresses that a source may stand for, as the engines spell them. None if it is not ours. */
export function addressesOf(source: string): string[] {
  const [, host, namespace] = SOURCE.exec(source.toLowerCase()) ?? [];
  // The engines assume "hashicorp" for a module that names no source, which is a mistake to be reported.
  if (!namespace || namespace === "hashicorp") return [];
  const hosts = host ? [host.replace(/:443$/, "")] : DEFAULT_HOSTS;
  return hosts.map((it) => `${it}/${namespace}/${PROVIDER_NAME}`);
}

export function isOurSource(source: string): boolean {
  return addressesOf(source).length > 0;
}

/** For a source that a user has typed. */
export function checkedSource(source: string): string {
  if (isOurSource(source)) return source;
  throw new Error(
    `${JSON.stringify(source)} is not a source address of this provider. Write HOST/NAMESPACE/${PROVIDER_NAME}.`,
  );
}
