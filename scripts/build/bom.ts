// A CycloneDX list of what is bundled, which a user's `npm audit` cannot see.
import { license, name, version } from "../../package.json";
import type { Bundled } from "./bundled";

function component(type: string, { name, version, license }: Omit<Bundled, "texts">): object {
  const purl = `pkg:npm/${name.replace("@", "%40")}@${encodeURIComponent(version)}`;
  return { type, "bom-ref": purl, name, version, purl, licenses: license ? [{ expression: license }] : [] };
}

/** With no time and no serial number, so that two builds agree. */
export function bomFor(packages: Bundled[]): string {
  const bom = {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: component("application", { name, version, license }) },
    components: packages.map((it) => component("library", it)),
  };
  return `${JSON.stringify(bom, null, 2)}\n`;
}
