// The CLI serves the provider under any source address, and asks no registry for it.
import { PROVIDER_SOURCE } from "../../../src/engine/plugin/identity";
import { sh } from "../../package/support";
import { PROVIDER_HCL, runCli, tempFolder, writeFiles } from "../../support/cli";
import { scorer } from "../../support/hcl";
import { newStack } from "../../support/stack";

const under = (source: string) => PROVIDER_HCL.replace(PROVIDER_SOURCE, source) + scorer("Tone");

async function project() {
  const stack = await newStack();
  const run = (args: string[], env = {}) =>
    runCli(stack.folder, args, { ...stack.env, HTTPS_PROXY: "http://127.0.0.1:9", ...env });
  return { stack, run };
}

test("a state of the default address is planned under a source of two parts", async () => {
  const { stack, run } = await project();
  stack.write(scorer("Tone"));
  expect(await run(["apply", "--auto-approve"])).toMatchObject({ code: 0 });
  writeFiles(stack.folder, { "main.tf": under("Acme/evalform") });
  expect(await run(["plan", "--detailed-exitcode"])).toMatchObject({ code: 0 });

  const { stdout, stderr } = await run(["plan"], { MISTRAL_API_KEY: "" });
  expect(stdout + stderr).toContain("MISTRAL_API_KEY");
  expect(stdout + stderr).not.toContain("requires explicit");
});

test("the source may stand only in a module that is still to be fetched", async () => {
  const module = tempFolder({ "main.tf": under("registry.invalid/acme/evalform") });
  await sh(
    module,
    "git init -q\ngit add .\ngit -c user.name=test -c user.email=test@example.invalid commit -qm test",
  );
  const { stack, run } = await project();
  writeFiles(stack.folder, { "main.tf": `module "judges" {\n  source = "git::file://${module}"\n}\n` });
  expect(await run(["validate", "--strict"])).toMatchObject({ code: 0 });
  expect(await run(["apply", "--auto-approve"])).toMatchObject({ code: 0 });
  expect(stack.writes()).toHaveLength(1);
});
