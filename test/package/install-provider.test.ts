import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROVIDER_SOURCE, providerBundle, VERSION } from "../../src/engine/plugin/identity";
import { installProvider } from "../../src/engine/plugin/install";
import { PROVIDER_HCL, tempFolder, writeFiles } from "../support/cli";
import { newStack } from "../support/stack";

const LOCK = ".terraform.lock.hcl";
const PLATFORM = `${process.platform}_${process.arch.replace("x64", "amd64")}`;
const pluginPath = (source: string, version: string) =>
  `terraform.d/plugins/${source}/${version}/${PLATFORM}/terraform-provider-${source.split("/")[2]}_v${version}`;
const lockOf = (folder: string) => readFileSync(join(folder, LOCK), "utf8");

test.each([
  ["an older version", "0.0.1"],
  ["other bytes of this version", VERSION],
])("after %s, a plain init works and other providers' entries stay", async (_, version) => {
  const stack = await newStack();
  const others = ["a.invalid/x/first", "z.invalid/x/last"];
  const required = others.map((source) => `${source.split("/")[2]} = { source = "${source}" }\n`);
  writeFiles(stack.folder, { "main.tf": PROVIDER_HCL.replace("evalform =", `${required.join("")}$&`) });
  for (const path of [pluginPath(PROVIDER_SOURCE, version), ...others.map((it) => pluginPath(it, "1.0.0"))]) {
    writeFiles(stack.folder, { [path]: "#!/bin/false\n" });
    chmodSync(join(stack.folder, path), 0o755);
  }
  expect(await stack.run("init")).toMatchObject({ code: 0 });
  const before = `\uFEFF${lockOf(stack.folder).replaceAll("\n", "\r\n")}`;
  writeFiles(stack.folder, { [LOCK]: before, "package.json": '{ "type": "module" }' });

  installProvider(stack.folder);

  const after = lockOf(stack.folder);
  const withoutOurs = (text: string) => text.replace(/provider "terraform.local[^}]*\}/, "");
  expect(withoutOurs(after)).toBe(withoutOurs(before));
  expect(after).not.toMatch(/(?<!\r)\n/);
  expect(readdirSync(join(stack.folder, "terraform.d/plugins", PROVIDER_SOURCE))).toEqual([VERSION]);
  expect(await stack.run("init", "-lockfile=readonly")).toMatchObject({ code: 0 });
  // The other two cannot start.
  expect(await stack.write('provider "evalform" {}').run("init")).toMatchObject({ code: 0 });
  expect(await stack.run("validate")).toMatchObject({ code: 0 });
});

test.each([
  ["no final newline", 'provider "a.invalid/x/y" {\n  version = "1.0.0"\n}'],
  ["our entry in a comment", `# provider "${PROVIDER_SOURCE}" {}\n`],
])("a lock file with %s gets the entry at its end", (_, text) => {
  const [fresh, folder] = [tempFolder(), tempFolder({ [LOCK]: text })];
  [fresh, folder].forEach(installProvider);
  expect(lockOf(folder)).toBe(`${text.trimEnd()}\n\n${lockOf(fresh)}`);
});

test("a second run writes nothing, but for a lost executable bit", () => {
  const folder = tempFolder();
  const plugin = join(folder, pluginPath(PROVIDER_SOURCE, VERSION));
  const inodes = () => [plugin, join(folder, LOCK)].map((path) => statSync(path).ino);
  installProvider(folder);
  const before = inodes();
  installProvider(folder);
  expect(inodes()).toEqual(before);

  chmodSync(plugin, 0o644);
  installProvider(folder);
  expect(statSync(plugin).mode & 0o111).toBe(0o111);
  expect(readdirSync(dirname(plugin))).toHaveLength(1);
  expect(readFileSync(plugin).equals(readFileSync(providerBundle()))).toBe(true);
});
