import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { exports as entryPoints } from "../../package.json";
import { packageRoot } from "../../src/engine/plugin/identity";
import { tempFolder, writeFiles } from "../support/cli";
import { filesIn, generated, sh } from "./support";

const first = tempFolder();
const second = join(tempFolder(), "another place", "deeper");

beforeAll(async () => {
  for (const folder of [first, second]) {
    for (const name of ["src", "provider", "scripts", "package.json", "tsconfig.json"]) {
      cpSync(join(packageRoot(), name), join(folder, name), { recursive: true });
    }
    symlinkSync(join(packageRoot(), "node_modules"), join(folder, "node_modules"));
  }
  writeFiles(first, { "dist/cli/chunk-STALE.mjs": "" });
  await sh(first, "node --import tsx scripts/build.ts");
  await sh(second, "node --import tsx scripts/build.ts provider");
});

test("the provider is the same wherever it is built", () => {
  const [a, b] = [first, second].map((folder) => readFileSync(join(folder, "dist/provider/main.js")));
  expect(a.equals(b)).toBe(true);
});

test("a full build writes every entry point, and leaves nothing stale", () => {
  const paths = Object.values(entryPoints).flatMap((it) => (typeof it === "string" ? it : Object.values(it)));
  expect(paths.filter((path) => !existsSync(join(first, path)))).toEqual([]);
  expect(existsSync(join(first, "dist/cli/chunk-STALE.mjs"))).toBe(false);
});

test("the licences of bundled packages are shipped", () => {
  const notices = readFileSync(join(first, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of [
    "zod",
    "@grpc/grpc-js",
    "commander",
    "web-tree-sitter",
    "@tree-sitter-grammars/tree-sitter-hcl",
  ]) {
    expect(notices).toContain(
      readFileSync(join(packageRoot(), "node_modules", name, "LICENSE"), "utf8").trim(),
    );
  }
  expect(notices).not.toMatch(/^cdktf /m);
});

test("the CycloneDX list names the same packages, with their versions", () => {
  const read = (path: string) => readFileSync(join(first, path), "utf8");
  const { metadata, components } = JSON.parse(read("dist/bom.cdx.json"));
  const noticed = read("dist/THIRD-PARTY-NOTICES.txt").match(/(?<=^-{80}\n\n)\S+ \d\S+(?= \()/gm);
  expect(components.map(({ name, version }) => `${name} ${version}`)).toEqual(noticed);
  const { version } = JSON.parse(read("node_modules/@grpc/grpc-js/package.json"));
  expect(components.map(({ purl }) => purl)).toContain(`pkg:npm/%40grpc/grpc-js@${version}`);
  // No registry serves evalform itself.
  expect(JSON.stringify(metadata)).not.toContain("pkg:npm");
});

test("the reference pages are what `npm run generate:docs` writes, where a registry looks for them", async () => {
  const pages = Object.entries(filesIn(join(packageRoot(), "docs"))).filter(([path]) =>
    /^(index\.md|resources\/|data-sources\/)/.test(path),
  );
  const fresh = await generated("docs");
  expect(Object.fromEntries(pages)).toEqual(fresh);
  expect(Object.keys(fresh)).toEqual(
    expect.arrayContaining(["index.md", "resources/live_eval.md", "data-sources/scorer.md"]),
  );
});
