import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../../src/engine/plugin/identity";
import { parseFilter } from "../../../src/core";
import { linkPackages } from "../../constructs/support";
import { runCli, tempFolder } from "../../support/cli";
import { ENGINE } from "../../support/stack";
import { filesIn, sh } from "../../package/support";

const VENDORED = `vendor/evalform-${VERSION}.tgz`;
const REMOTE = "https://files.example/evalform.tgz";
const S3 = ["--backend=s3", "--backend-config=bucket=b", "--backend-config=region=eu-west-1"];
const manifest = (evalform: string, rest = {}) => ({
  "package.json": JSON.stringify({ ...rest, devDependencies: { evalform } }),
});

async function init(args: string[], files = {}) {
  const folder = tempFolder(files);
  return { folder, ...(await runCli(folder, ["init", ...args])) };
}

test.each([
  ["HCL", ["--language=hcl", ...S3], {}],
  ["cdktf", [], {}],
  ["cdktf in ES modules", ["--backend=pg"], { type: "module" }],
  ["cdktn", ["--framework=cdktn", ...S3], {}],
])("the sample in %s plans with no finding", async (_, args, settings) => {
  const { folder } = await init(args, manifest(REMOTE, settings));
  linkPackages(folder);
  const { stdout, stderr, code } = await runCli(folder, ["plan", "--local", "--format=json"]);
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("Error")]);
  expect(JSON.parse(stdout)).toMatchObject({
    changes: [{ actions: ["create"] }, { actions: ["create"] }],
    diagnostics: [],
  });
});

test("the sample's filter selects the chats of Mistral's own SDKs, whose service name is fixed", async () => {
  const { folder } = await init(["--language=hcl"], manifest(REMOTE));
  const filter = parseFilter(/filter = "(.*)"/.exec(filesIn(folder)["main.tf"])![1]);
  const selects = (name: string) => filter.matches({ "service.name": name, "gen_ai.operation.name": "chat" });
  expect(["mistralai_sdk", "my-service", "other"].map(selects)).toEqual([true, true, false]);
});

test("both languages get the same backend, and the HCL is formatted", async () => {
  const hcl = await init(["--language=hcl", ...S3], manifest(REMOTE));
  await sh(hcl.folder, '"$ENGINE" fmt -check', { ENGINE });
  expect(filesIn(hcl.folder)["main.tf"]).toMatch(/backend "s3" \{\s+bucket += "b"[^}]+use_lockfile = true/);

  const { folder } = await init(S3, manifest(REMOTE));
  linkPackages(folder);
  await sh(folder, JSON.parse(readFileSync(join(folder, "cdktf.json"), "utf8")).app);
  const { terraform } = JSON.parse(readFileSync(join(folder, "cdktf.out/stacks/evals/cdk.tf.json"), "utf8"));
  expect(terraform.backend).toEqual({
    s3: { bucket: "b", region: "eu-west-1", key: "evalform.tfstate", encrypt: true, use_lockfile: true },
  });
});

test("an empty folder gets evalform as a tarball, and a second run changes nothing", async () => {
  const { folder, stdout } = await init([]);
  const files = filesIn(folder);
  expect(JSON.parse(files["package.json"]).devDependencies.evalform).toBe(`file:${VENDORED}`);
  expect(await sh(folder, `tar -tzf ${VENDORED}`)).toMatch(/package\/action.yml/);
  expect(stdout + Object.values(files).join()).not.toMatch(/npx (?!--no-install)/);

  expect(await runCli(folder, ["init", "--language=hcl"])).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining("wrote"),
  });
  expect(filesIn(folder)).toEqual(files);
});

test.each([
  ["file:../evalform-0.1.0.tgz", true],
  ["git+file:///src/evalform", true],
  ["git+https://git.example/evalform.git#v1", true],
  ["acme/evalform#v1", true],
  ["file:vendor/evalform-0.1.0.tgz", true],
  [`file:${VENDORED}`, false],
  ["file:third-party/evalform.tgz", false],
  [REMOTE, false],
])("evalform from %s is vendored: %s", async (source, vendored) => {
  const { folder, stdout } = await init(["--language=hcl"], manifest(source));
  expect(existsSync(join(folder, VENDORED))).toBe(vendored);
  expect(stdout.includes(`npm install --save-dev "evalform@file:${VENDORED}"`)).toBe(vendored);
});

test("existing files stay as they are, and what they lack is printed", async () => {
  const files = {
    "package.json": `\uFEFF{\r\n"dependencies": { "evalform": "${REMOTE}", "cdktf": "0.21.0" } }`,
    ".gitignore": "\uFEFF/node_modules\r\n.env\r\n",
    "tsconfig.json": "{}",
  };
  const { folder, stdout } = await init([], files);
  expect(filesIn(folder)).toMatchObject(files);
  expect(stdout).toMatch(/npm install --save-dev .*"constructs@/);
  expect(stdout).toContain("*.tfstate");
  expect(stdout).not.toMatch(/"cdktf@|node_modules/);
});

test.each([
  [[], { "main.ts": "mine" }, "main.ts exists already"],
  [[], { prompts: "a file" }, "prompts"],
  [[], { "package.json": "{" }, "package.json could not be read"],
  [["--environments=staging,,production"], {}, '"" is not a name'],
  [["--environments=staging,Staging"], {}, '"Staging" is named twice'],
  [["--environments=default"], {}, "names no environment"],
  [["--environments=a=${b}"], {}, "needs its workspace's id"],
  [["--backend=s3"], {}, "needs --backend-config bucket=… --backend-config region=…"],
  [["--backend=gcs", "--backend-config=buckit=b"], {}, 'Did you mean "bucket"?'],
  [[...S3, "--backend-config=secret_key=x"], {}, 'no setting "secret_key"'],
  [["--backend=gcs", '--backend-config=bucket=a"${b}'], {}, "needs a value of letters"],
])("init %j in %j writes nothing", async (args, files, message) => {
  const { folder, code, stderr } = await init(args, files);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(filesIn(folder)).toEqual(files);
});
