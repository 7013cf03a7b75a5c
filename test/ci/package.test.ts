// Installs the package as users do, outside the checkout. Needs git and the npm registry.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot, VERSION } from "../../src/engine/plugin/identity";
import { codeBlocks } from "../constructs/support";
import { sh } from "../package/support";
import { envFor, tempFolder, writeFiles } from "../support/cli";
import { startPostgres } from "../support/postgres";
import { ENGINE, newStack } from "../support/stack";

jest.setTimeout(600_000);

const EVALFORM = "npx --no-install evalform";
const COMMIT = "git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm test";
const home = tempFolder();
const tarball = join(home, `evalform-${VERSION}.tgz`);
const repository = tempFolder();

beforeAll(async () => {
  const paths = (await sh(packageRoot(), "git ls-files -co --exclude-standard")).trim().split("\n");
  for (const path of paths.filter((it) => existsSync(join(packageRoot(), it)))) {
    cpSync(join(packageRoot(), path), join(repository, path));
  }
  await sh(repository, `git init -q && ${COMMIT}`);
  symlinkSync(join(packageRoot(), "node_modules"), join(repository, "node_modules"));
  await sh(repository, 'npm pack --pack-destination "$TO"', { TO: home });
});

/** Installs from `source` in a new folder, runs init, and then the install command that init prints. */
async function start(name: string, manifest: object, source: string, options: string): Promise<string> {
  const folder = join(home, name);
  mkdirSync(folder);
  writeFiles(folder, { "package.json": JSON.stringify(manifest) });
  const printed = await sh(folder, `npm install --save-dev "$SOURCE"\n${EVALFORM} init ${options}`, {
    SOURCE: source,
  });
  await sh(folder, /npm install --save-dev .*/.exec(printed)![0]);
  const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  expect(packages["node_modules/evalform"].resolved).toBe(`file:vendor/evalform-${VERSION}.tgz`);
  expect(packages["node_modules/evalform"].hasInstallScript).toBeUndefined();
  return folder;
}

test("the tarball holds only what users need", async () => {
  const paths = (await sh(home, 'tar -tzf "$FILE"', { FILE: tarball })).trim().split("\n");
  const needed =
    /^package\/(package\.json|LICENSE|README\.md|action\.yml|dist\/.*\.(m?js|d\.c?ts|txt|json|wasm))$/;
  expect(paths.filter((path) => !needed.test(path))).toEqual([]);
  expect(paths).toContain("package/dist/THIRD-PARTY-NOTICES.txt");
});

test("docs/getting-started.md works word for word (tarball, CommonJS, cdktf), and so does a clone", async () => {
  const { workspace } = await newStack();
  // npm takes a relative path from the nearest package.json, even that of a folder above.
  const folder = tempFolder({ "package.json": "{}" });
  cpSync(tarball, join(folder, `evalform-${VERSION}.tgz`));
  const output = await sh(folder, codeBlocks("getting-started.md", "sh").join(""), envFor(workspace));
  expect(output).toMatch(/new version v1 → v2.*re-pin.*v1 → v2/s);
  expect(workspace.writes()).toHaveLength(2);

  await sh(folder, `(cd evals && ${COMMIT})\ngit clone -q evals clone\nrm evalform-*.tgz`);
  expect(await sh(join(folder, "clone"), "git ls-files")).not.toMatch(
    /tfstate|cdktf\.out|\.evalform|node_modules/,
  );
  await sh(join(folder, "clone"), `npm ci\n${EVALFORM} validate --strict\nnpx --no-install tsc`);
});

test("tarball, ES modules, cdktn, a path with spaces, state in PostgreSQL", async () => {
  const { workspace } = await newStack();
  const folder = await start("my evals", { type: "module" }, tarball, "--framework cdktn --backend pg");
  expect(existsSync(join(folder, "node_modules/cdktf"))).toBe(false);
  const postgres = await startPostgres();
  try {
    await sh(folder, `${EVALFORM} apply --auto-approve`, { ...envFor(workspace), PG_CONN_STR: postgres.url });
    expect(postgres.query("SELECT data FROM evalform.states")).toContain("evalform_live_eval");
  } finally {
    postgres.stop();
  }
  expect(workspace.writes()).toHaveLength(2);

  const usage = `
    import { Output, type ScorerProps } from "evalform/cdktn";
    import { parseFilter, parseTemplate } from "evalform/core";
    import { startWorkspace } from "evalform/testing";
    const output: ScorerProps["output"] = Output.boolean();
    void startWorkspace().then(({ studio, close }) => {
      console.log(output instanceof Output, parseTemplate("{{ a }}").variables[0], parseFilter("a = 1").matches({ a: 1 }));
      // @ts-expect-error The types must not have decayed to any.
      void (() => studio.createLiveEval({ name: 1 }));
      return close();
    });`;
  writeFiles(folder, { "usage.mts": usage, "usage.cts": usage });
  await sh(folder, "npx --no-install tsc --skipLibCheck false --noEmit false --outDir built");
  expect(await sh(folder, "node built/usage.mjs\nnode built/usage.cjs")).toBe("true a true\ntrue a true\n");
  await sh(folder, "npx --no-install tsc --module commonjs --moduleResolution node10");
});

test("a local git URL, HCL alone, the plain engine", async () => {
  const folder = await start("hcl", {}, `git+file://${repository}`, "--language hcl");
  expect(readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
    "evalform",
  ]);

  const { workspace } = await newStack();
  const script = `${EVALFORM} install-provider\n"$ENGINE" init\n"$ENGINE" apply -auto-approve\n${EVALFORM} plan --detailed-exitcode`;
  await sh(folder, script, { ...envFor(workspace), ENGINE });
  expect(workspace.writes()).toHaveLength(2);

  // Built from another copy of the source and of the dependencies, and still the same lock entry.
  const here = tempFolder();
  await sh(here, 'tar -xzf "$FILE"\ncp "$MAIN" .\nnode package/dist/cli/main.mjs install-provider', {
    FILE: tarball,
    MAIN: join(folder, "main.tf"),
  });
  const [built, packed] = [folder, here].map((it) => readFileSync(join(it, ".terraform.lock.hcl"), "utf8"));
  expect(built).toBe(packed);
});
