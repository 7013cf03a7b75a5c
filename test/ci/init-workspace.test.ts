// A new project is bound to its workspaces, since a scorer in the wrong one can never be deleted.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startWorkspace, type Workspace } from "../../src/workspace";
import { linkPackages } from "../constructs/support";
import { filesIn, sh } from "../package/support";
import { envFor, runCli, tempFolder, type Env } from "../support/cli";
import { ENGINE } from "../support/stack";

const MANIFEST = JSON.stringify({ devDependencies: { evalform: "https://files.example/evalform.tgz" } });

let ours: Workspace;
let other: Workspace;
beforeEach(async () => {
  ours = await startWorkspace({ workspace: { id: "id-ours", name: "Staging" } });
  other = await startWorkspace({ workspace: { id: "id-other", name: 'Live "${x}"\nnew line' } });
});
afterEach(() => Promise.all([ours.close(), other.close()]));

async function init(args: string[], env: Env) {
  const folder = tempFolder({ "package.json": MANIFEST });
  const result = await runCli(folder, ["init", ...args], env);
  expect(result.code).toBe(0);
  const files = filesIn(folder);
  return { folder, code: files["main.tf"] ?? files["main.ts"], stderr: result.stderr };
}

const REFUSED = { code: 1, stderr: expect.stringContaining("wrong-workspace") };

test.each(["hcl", "typescript"])("init writes the key's workspace in %s", async (language) => {
  const { folder, code } = await init([`--language=${language}`], envFor(other));
  expect(code).toMatch(/workspace(:| =) "id-other"/);
  expect(code).not.toContain("new line");
  linkPackages(folder);
  expect(await runCli(folder, ["plan"], envFor(ours))).toMatchObject(REFUSED);
});

test("a key that is refused does not stop init", async () => {
  const { code, stderr } = await init(["--language=hcl"], { ...envFor(ours), MISTRAL_API_KEY: "revoked" });
  expect(code).toContain('provider "evalform" {}');
  expect(stderr).toContain("workspace of MISTRAL_API_KEY is not known");
});

test.each(["hcl", "typescript"])(
  "each environment in %s has its own state and workspace",
  async (language) => {
    const { folder } = await init(
      [`--language=${language}`, "--environments=staging, for=id-other"],
      envFor(ours),
    );
    await sh(folder, '"$ENGINE" fmt -check', { ENGINE });
    linkPackages(folder);
    const run = (args: string[], TF_WORKSPACE?: string) =>
      runCli(folder, args, { ...envFor(ours), TF_WORKSPACE });

    expect((await run(["plan"])).stderr).toContain("TF_WORKSPACE");
    expect(await run(["plan"], "for")).toMatchObject(REFUSED);
    expect(await run(["apply", "--auto-approve"], "staging")).toMatchObject({ code: 0 });
    rmSync(join(folder, "cdktf.out"), { recursive: true, force: true });
    expect(await run(["destroy", "--auto-approve"], "staging")).toMatchObject({ code: 0 });
    expect(ours.studio.liveEvals()).toEqual([]);
  },
);

test("validate, which names no environment, knows a setting that each one was given", async () => {
  const { folder, code } = await init(["--language=hcl", "--environments=staging,production"], envFor(ours));
  const edited = code
    .replaceAll("= { workspace", "= { share = 5, workspace")
    .replace("percentage = 10", "percentage = local.environment.share");
  writeFileSync(join(folder, "main.tf"), edited);
  expect(await runCli(folder, ["validate", "--strict"], {})).toMatchObject({ code: 0 });
});
