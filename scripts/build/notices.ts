// The licences of the packages whose code is in our bundles.
import type { Bundled } from "./bundled";

export function noticesFor(packages: Bundled[]): string {
  const notices = packages.map(({ name, version, license, texts }) =>
    [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n"),
  );
  return `${["evalform's bundles hold code of these packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
