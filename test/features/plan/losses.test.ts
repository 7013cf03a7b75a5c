import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { rescueState } from "../../../src/engine/rescue";
import { emptiedBy } from "../../../src/features/plan/losses";
import type { StackPlan } from "../../../src/features/plan/plan-stack";
import { checkStatePersists } from "../../../src/features/plan/apply/guards";
import { envFor, startCli, tempFolder, writeFiles } from "../../support/cli";
import { attach, liveEval, scorer } from "../../support/hcl";
import { appProject, hclProject } from "../../support/project";

const PAIR = [scorer("a"), liveEval("bot", [attach("a")])];
const refused = (message: RegExp) => ({ code: 1, stderr: expect.stringMatching(message) });

test("an app starts no state among its synthesised files", async () => {
  const project = await appProject('judge(stack("a"), "x");');
  expect(await project.run("apply --auto-approve", { TF_WORKSPACE: "staging" })).toMatchObject(
    refused(/workspaceDir/),
  );
  expect(project.workspace.writes()).toEqual([]);
});

test("a live eval moves to another stack only once the old one forgets it", async () => {
  const head = `const a = stack("a"), b = stack("b"); judge(a, "x");`;
  const project = await appProject(`${head} watch(a, "bot", judge(a, "tone"));`);
  await project.apply();
  const moved = `${head} judge(a, "tone"); watch(b, "bot", Scorer.fromName(b, "tone", "tone")).importFrom("bot");`;
  project.writeApp(moved);
  project.workspace.clearLog();
  expect(await project.run("apply --auto-approve")).toMatchObject(
    refused(/deleted-and-kept.*of the stack b[^]*LiveEval\.forget\(stack, "evalform_live_eval\.bot"\)/),
  );
  project.writeApp(`${moved} LiveEval.forget(a, "evalform_live_eval.bot");`);
  expect(await project.apply()).toContain("Plan: 1 forget, 1 import.");
  expect(project.workspace.writes()).toEqual([]);
});

test("code that went missing deletes nothing under --auto-approve", async () => {
  const project = await hclProject(...PAIR);
  await project.apply();
  writeFiles(project.folder, { "main.tf": "" });
  expect(await project.run("apply --auto-approve")).toMatchObject(refused(/"evalform destroy"/));
  expect(project.workspace.studio.liveEvals()).toHaveLength(1);
  await project.ok("destroy --auto-approve");
  expect(project.workspace.studio.liveEvals()).toEqual([]);
});

const L = "evalform_live_eval";
test.each([
  ["the last live eval, beside its scorer", [`${L}.a`], [], []],
  ["all of several", [`${L}.a`, `${L}.b`], [], ["the state"]],
  ["some of several", [`${L}.a`, `${L}.b`], [`${L}.c`], []],
  ["one key of a for_each", [`${L}.a["x"]`], [`${L}.a["y"]`], []],
  ["every key of a for_each", [`${L}.a["x"]`, `${L}.a["y[\\"z\\"]"]`], [`${L}.ab["x"]`], [`${L}.a`]],
  ["one of a module's instances", [`module.m["x"].${L}.a["k"]`], [`module.m["y"].${L}.a["k"]`], []],
  ["a count that is switched off", [`${L}.a[0]`], [`${L}.b`], []],
])("tells code that went missing from an edit: deleting %s", (_, deleted, kept, emptied) => {
  const entry = (action) => (address) => ({
    address,
    mode: "managed",
    type: /evalform_\w+/.exec(address)![0],
    action_reason: address.startsWith("module") ? "delete_because_no_module" : "delete_because_each_key",
    change: { actions: [action], before: {} },
  });
  const resource_changes = [
    ...deleted.map(entry("delete")),
    ...[...kept, "evalform_scorer.s"].map(entry("no-op")),
  ];
  expect(emptiedBy({ json: { resource_changes }, report: { name: null } } as StackPlan)).toEqual(emptied);
});

test.each(["ATLANTIS_TERRAFORM_VERSION", "TF_BUILD", "JENKINS_URL"])(
  "%s tells of a runner that loses its files",
  (name) => {
    checkStatePersists(true, {});
    process.env[name] = "1.2";
    try {
      expect(() => checkStatePersists(true, {})).toThrow(name);
      checkStatePersists(true, { statePersists: true });
      checkStatePersists(false, {});
    } finally {
      delete process.env[name];
    }
  },
);

describe("a state that the engine cannot save", () => {
  test("is kept in a private file", async () => {
    const server = createServer((request, response) => {
      request.resume();
      response.writeHead(request.method === "POST" ? 403 : 404).end();
    }).listen(0, "127.0.0.1");
    try {
      const project = await hclProject();
      const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      project.write(`terraform {\nbackend "http" { address = "${address}" }\n}`, scorer("a"));
      // Its own fallback fails too, as on a full disk.
      mkdirSync(join(project.folder, "errored.tfstate"));
      const { code, stdout, stderr } = await project.run("apply --auto-approve");
      const file = /is in (\S+)/.exec(stderr)![1];
      expect([code, statSync(file).mode & 0o777]).toEqual([1, 0o600]);
      const [{ instances }] = JSON.parse(readFileSync(file, "utf8")).resources;
      expect(instances[0].attributes.slug).toBe(project.workspace.studio.scorers()[0].slug);
      expect(stdout + stderr).not.toMatch(/printed above|lineage/);
    } finally {
      server.close();
    }
  });

  test("goes to the first place with room, and else into the error", () => {
    const folder = tempFolder();
    const nowhere = join(folder, "missing");
    expect(rescueState("{}", "push it", [nowhere, folder]).detail).toContain(readdirSync(folder)[0]);
    expect(rescueState('{"serial":7}', "push it", [nowhere]).detail).toMatch(/\n\{"serial":7\}$/);
  });
});

test("a killed command leaves no saved plan behind", async () => {
  const project = await hclProject(scorer("a"));
  const temp = tempFolder();
  const env = { ...envFor(project.workspace), TMPDIR: temp };
  const { child, result } = startCli(project.folder, ["apply", "--auto-approve"], env);
  const plans = () => readdirSync(temp, { recursive: true }).filter((name) => /\.tfplan$/.test(String(name)));
  let before;
  const kill = () => {
    before = plans();
    process.kill(-child.pid!, "SIGKILL");
  };
  project.workspace.inject({ method: "POST", path: "/scorers", after: kill });
  await result;
  expect(before).toHaveLength(1);
  const left = () => readdirSync(temp).filter((name) => name.startsWith("evalform-"));
  for (let tries = 0; tries < 600 && left().length > 0; tries++) await sleep(50);
  expect(left()).toEqual([]);
});
