import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { scriptHash } from "../../src/engine/plugin/hashes";
import { PROVIDER_SOURCE, providerBundle, VERSION } from "../../src/engine/plugin/identity";
import { installProvider } from "../../src/engine/plugin/install";
import { PROVIDER_HCL, runCli, tempFolder, writeFiles } from "../support/cli";
import { ENGINE, newStack, PLATFORM } from "../support/stack";
import { filesIn, sh } from "./support";

const LOCK = ".terraform.lock.hcl";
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
  for (const it of [fresh, folder]) installProvider(it);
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

test("the hashes and constraints that others locked for this version stay", () => {
  const entry = `provider "${PROVIDER_SOURCE}" {\n  version = "${VERSION}"\n  constraints = ">= 0.0.1"\n  hashes = ["h1:theirs", "zh:theirs"]\n}\n`;
  const folder = tempFolder({ [LOCK]: entry });
  installProvider(folder);
  expect(lockOf(folder)).toMatch(/">= 0\.0\.1".*"h1:theirs",.*"zh:theirs",/s);
  expect(lockOf(folder)).toMatch(/"h1:.{44}"/);
});

test("a source of two parts is locked for the engine that the lock file knows, or else for both", () => {
  const hosts = (files: Record<string, string>) => {
    const folder = tempFolder(files);
    installProvider(folder, { sources: ["Acme/evalform"] });
    return lockOf(folder).match(/registry[^/]*(?=\/acme\/)/g);
  };
  expect(hosts({})).toEqual(["registry.terraform.io", "registry.opentofu.org"]);
  expect(hosts({ [LOCK]: 'provider "registry.opentofu.org/acme/evalform" {}' })).toEqual([
    "registry.opentofu.org",
  ]);
});

test("--global serves -chdir under the folder's own source, and leaves other versions", async () => {
  const source = "example.invalid/acme/evalform";
  const older = pluginPath(source, "0.0.1").replace("terraform.d", ".terraform.d");
  const env = { HOME: tempFolder({ [older]: "" }), XDG_CONFIG_HOME: "", HTTPS_PROXY: "http://127.0.0.1:9" };
  const folder = tempFolder({ "main.tf": PROVIDER_HCL.replace(PROVIDER_SOURCE, source) });
  expect(await runCli(folder, ["install-provider", "--global"], env)).toMatchObject({ code: 0 });
  expect(readdirSync(folder).sort()).toEqual([LOCK, "main.tf"]);
  expect(existsSync(join(env.HOME, older))).toBe(true);

  const engine = `"${ENGINE}" -chdir="${folder}"`;
  await sh(tempFolder(), `${engine} init -lockfile=readonly\n${engine} providers schema -json`, env);
});

test("--source refuses an address of another provider, and writes nothing", async () => {
  const folder = tempFolder();
  const { code, stderr } = await runCli(folder, ["install-provider", "--source", "../../evalform"]);
  expect({ code, files: readdirSync(folder) }).toEqual({ code: 1, files: [] });
  expect(stderr).toContain("HOST/NAMESPACE/evalform");
});

test("--global does not take OpenTofu away from its XDG folder", async () => {
  const HOME = tempFolder({ "xdg/opentofu/tofurc": "", "main.tf": PROVIDER_HCL });
  const env = {
    HOME,
    XDG_CONFIG_HOME: join(HOME, "xdg"),
    XDG_DATA_HOME: "",
    HTTPS_PROXY: "http://127.0.0.1:9",
  };
  await runCli(HOME, ["install-provider", "--global"], env);
  expect(existsSync(join(HOME, ".terraform.d"))).toBe(false);
  await sh(HOME, `"${ENGINE}" init`, env);
});

test("without Node, the engine's error says that the script needs it", async () => {
  const stack = (await newStack()).write('provider "evalform" {}');
  stack.env.PATH = stack.folder;
  expect((await stack.run("validate", "-no-color")).output).toMatch(/needs\s+Node\s+20/);
});

describe.each([[[]], [["--global"]]])("install-provider %j over another build of this version", (options) => {
  const earlier = "#!/bin/false\n";

  test("leaves the engine no way to run that build", async () => {
    const env = { HOME: tempFolder(), XDG_CONFIG_HOME: "" };
    const hashes = JSON.stringify([scriptHash(Buffer.from(earlier)), "zh:theirs"]);
    const plugin = pluginPath(PROVIDER_SOURCE, VERSION);
    const folder = tempFolder({
      "main.tf": PROVIDER_HCL,
      [plugin]: earlier,
      [LOCK]: `provider "${PROVIDER_SOURCE}" {\n  version = "${VERSION}"\n  hashes = ${hashes}\n}\n`,
    });
    expect(await runCli(folder, ["install-provider", ...options], env)).toMatchObject({ code: 0 });
    expect(Object.values(filesIn(folder))).not.toContain(earlier);
    // A plugin cache may hold it still.
    expect(lockOf(folder)).not.toContain(scriptHash(Buffer.from(earlier)));
    expect(lockOf(folder)).toContain("zh:theirs");
    expect(lockOf(folder)).toContain(scriptHash(readFileSync(providerBundle())));
  });
});

test("--global --source leaves the lock entry of another address alone", async () => {
  const locks = `provider "${PROVIDER_SOURCE}" {\n  version = "9.0.0"\n}\n`;
  const folder = tempFolder({ "main.tf": PROVIDER_HCL, [LOCK]: locks });
  const env = { HOME: tempFolder(), XDG_CONFIG_HOME: "" };
  const { stdout } = await runCli(folder, ["install-provider", "--global", "--source", "acme/evalform"], env);
  expect(lockOf(folder)).toBe(locks);
  expect(stdout).toMatch(/^Placed acme\/evalform under \S+\. Next/);
});
