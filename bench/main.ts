// `npm run bench`. docs/performance.md has the method and the results.
import { Command, InvalidArgumentError } from "commander";
import { TOOLS } from "./contenders";
import { GROUPS, measureFeatures, WAYS, type FeatureOptions } from "./features";
import { comparePeers, type Rows } from "./peers";
import { compareUnderLimit } from "./rate-limit";
import { measureTargets } from "./targets";

const PARTS = ["peers", "limit", "targets", "features"];

const list = (text: string): string[] => text.split(",");

const among =
  (names: string[]) =>
  (text: string): string[] => {
    if (list(text).every((name) => names.includes(name))) return list(text);
    throw new InvalidArgumentError(`Use some of ${names.join(",")}.`);
  };

const options = new Command("npm run bench --")
  .option("--parts <names>", "which to run", among(PARTS), PARTS)
  .option("--engines <names>", "for peers and limit", list, ["terraform", "tofu"])
  .option("--sizes <counts>", "for peers", (text) => list(text).map(Number), [12, 210, 1002])
  .option(
    "--tools <names>",
    `for peers and limit: ${Object.keys(TOOLS).join(",")}`,
    among(Object.keys(TOOLS)),
  )
  .option("--rounds <count>", "for peers; by default 5, 3 or 1, by size", Number)
  .option("--rows <groups>", `for features: ${Object.keys(GROUPS).join(",")}`, among(Object.keys(GROUPS)))
  .option("--ways <names>", `for features: ${WAYS.join(",")}`, among(WAYS))
  .option("--scales <factors>", "for features", (text) => list(text).map(Number), [1, 10])
  .option("--seed <number>", "for features; by default a new one", Number)
  .parse()
  .opts<Rows & FeatureOptions & { parts: string[] }>();

async function main(): Promise<void> {
  if (options.parts.includes("peers")) await comparePeers(options);
  if (options.parts.includes("limit")) await compareUnderLimit(options.engines, options.tools);
  if (options.parts.includes("targets")) await measureTargets();
  if (options.parts.includes("features")) await measureFeatures(options);
}

void main();
