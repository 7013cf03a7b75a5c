// `npm run bench`. docs/performance.md has the method and the results.
import { Command } from "commander";
import { comparePeers } from "./peers";
import { measureScaling } from "./scaling";
import { measureStatus } from "./status";
import { measureTargets } from "./targets";

const list = (text: string): string[] => text.split(",");

const options = new Command("npm run bench --")
  .option("--parts <names>", "which to run", list, ["peers", "targets", "scaling", "status"])
  .option("--engines <names>", "for peers", list, ["terraform", "tofu"])
  .option("--sizes <counts>", "for peers; multiples of 3", list, ["12", "210", "1002"])
  .option("--only <pattern>", "the tools to run beside restapi", (text) => new RegExp(text))
  .parse()
  .opts<{ parts: string[]; engines: string[]; sizes: string[]; only?: RegExp }>();

async function main(): Promise<void> {
  if (options.parts.includes("peers"))
    await comparePeers(options.engines, options.sizes.map(Number), options.only);
  if (options.parts.includes("targets")) await measureTargets();
  if (options.parts.includes("scaling")) await measureScaling();
  if (options.parts.includes("status")) await measureStatus();
}

void main();
