// Bun, the runtime inside the executables, from its makers' npm packages.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { extract } from "tar";
import type { Bundled } from "../build/bundled";

const VERSION = "1.5.0";
const DOWNLOADS = resolve(".tools/bun");

/** By the engines' name for each platform. `integrity` is from `npm view PACKAGE@VERSION dist.integrity`. */
export const TARGETS = {
  linux_amd64: {
    bun: "bun-linux-x64",
    integrity:
      "sha512-D42dKQKqEJGGJ7ECSHkF8BV2M/nTP6ZJPr1p1ph3LHo79R4WPicLRDewd9O7yLRnExExNmr033YebWE8INHAPg==",
  },
  linux_arm64: {
    bun: "bun-linux-aarch64",
    integrity:
      "sha512-2wuCl4uzDRyEcce91YcO/znzgCJPHNQ4tWp8tA24hreFW0jVlOwochNZ4ikPQ7rLFuh13ZpnWj766m3JcrVYhQ==",
  },
  darwin_amd64: {
    bun: "bun-darwin-x64",
    integrity:
      "sha512-89GflEv5byPV6J6z+Zxu0l6HOxoNp69bY1gDezNp9Cxjb1Oy+ZHf8+9XrOfEdPxgAItKGsQBzaJTGtHdFYEJRg==",
  },
  darwin_arm64: {
    bun: "bun-darwin-aarch64",
    integrity:
      "sha512-4TxAYZCfVYcbjWLSCJQHnSHy6MO+XcVeyntguKYiUZfuYsQAVb3M0urLb4e6GkUosL6r3hfbZUwvjKTiG3uNNQ==",
  },
};
export type Target = keyof typeof TARGETS;

export const RUNTIME: Bundled = {
  name: "bun",
  version: VERSION,
  license: "MIT",
  texts: [
    "Bun is the executable's runtime. It links JavaScriptCore (LGPL-2) and other libraries statically. Their\n" +
      "licences and sources, and the way to relink Bun, are at https://bun.com/docs/project/license.\n" +
      "The program that it runs is dist/provider/main.js of evalform's npm tarball.",
  ],
};

export function checkedTarget(name: string): Target {
  if (Object.hasOwn(TARGETS, name)) return name as Target;
  throw new Error(`No target "${name}". There are: ${Object.keys(TARGETS).join(", ")}.`);
}

export function hostTarget(): Target {
  return checkedTarget(`${process.platform}_${process.arch.replace("x64", "amd64")}`);
}

/** Unpacks the target's Bun below `scratch`, and gives its path. npm installs no package of another platform. */
export function fetchRuntime(target: Target, scratch: string): string {
  const { bun, integrity } = TARGETS[target];
  const cwd = join(scratch, bun);
  const program = join(cwd, "package/bin/bun");
  if (existsSync(program)) return program;

  const file = join(DOWNLOADS, `oven-${bun}-${VERSION}.tgz`);
  for (const folder of [DOWNLOADS, cwd]) mkdirSync(folder, { recursive: true });
  if (!existsSync(file))
    execFileSync("npm", ["pack", "--loglevel=error", `@oven/${bun}@${VERSION}`], { cwd: DOWNLOADS });
  if (`sha512-${createHash("sha512").update(readFileSync(file)).digest("base64")}` !== integrity) {
    rmSync(file);
    throw new Error(`@oven/${bun}@${VERSION} does not match its pinned checksum. The download was removed.`);
  }
  extract({ file, cwd, sync: true });
  return program;
}
