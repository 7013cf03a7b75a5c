// A CycloneDX list of what is bundled, which a user's `npm audit` cannot see.
import { license, name, version } from "../../package.json";
import type { Bundled } from "./bundled";

function component(type: string, { name, version, license }: Omit<Bundled, "texts">): object {
  return { type, name, version, licenses: license ? [{ expression: license }] : [] };
}

/** Not for evalform itself: a scanner would take it for the npm registry's package of that name. */
function library(bundled: Bundled): object {
  const { name, version } = bundled;
  const purl = `pkg:npm/${name.replace("@", "%40")}@${encodeURIComponent(version)}`;
  return { ...component("library", bundled), "bom-ref": purl, purl };
}

/** With no time and no serial number, so that two builds agree. */
export function bomFor(packages: Bundled[]): string {
  const bom = {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: component("application", { name, version, license }) },
    components: packages.map(library),
  };
  return `${JSON.stringify(bom, null, 2)}\n`;
}
