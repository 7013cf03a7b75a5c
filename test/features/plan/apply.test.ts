import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { envFor, startCli, writeFiles } from "../../support/cli";
import {
  attach,
  liveEval,
  prompted,
  sampled,
  scorer,
  selectors,
  studioEdit,
  studioLiveEval,
  studioScorer,
  text,
} from "../../support/hcl";
import { hclProject, newWorkspace } from "../../support/project";

const PAIR = [scorer("a"), liveEval("bot", [attach("a")])];

describe("approval", () => {
  test("without a terminal it shows the plan and refuses", async () => {
    const project = await hclProject(...PAIR);
    const { code, stdout, stderr } = await project.run("apply");
    expect(code).toBe(1);
    expect(stdout).toContain("Plan: 2 creates.");
    expect(stderr).toMatch(/^Error: There is no terminal.*--auto-approve\.\n$/);
    expect(project.workspace.writes()).toEqual([]);
  });

  test("on a terminal, only yes applies", async () => {
    const project = await hclProject(...PAIR);
    const answer = (text: string) => project.answering("apply", [text]);
    expect(await answer("y")).toMatchObject({ code: 1, stderr: expect.stringContaining("Cancelled.") });
    expect(project.workspace.writes()).toEqual([]);
    expect(await answer("yes")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Applied: 2 creates."),
    });
  });

  test("the same changes, written differently, apply under the digest; a real edit does not", async () => {
    const project = await hclProject(scorer("a"), scorer("b"));
    await project.apply();
    const code = (prompt: string, filter: string, definitions: string[]) => [
      prompted("a", prompt),
      scorer("b"),
      liveEval("bot", definitions, { selectors: selectors(filter) }),
    ];
    const [a, b] = [attach("a", sampled(5)), attach("b")];
    project.write(...code("New:\n{{ transcript }}", "x.y = 1 AND x.z = 2", [a, b]));
    const { digest } = await project.plan();
    project.workspace.clearLog();

    project.write(...code("New!\n{{ transcript }}", "x.y = 1 AND x.z = 2", [a, b]));
    const refused = await project.run(`apply --auto-approve --expect ${digest}`);
    expect(refused.code).toBe(1);
    expect(refused.stdout).toContain("+ New!");
    expect(refused.stderr).toContain("not the plan that was reviewed");
    expect(project.workspace.writes()).toEqual([]);

    project.write(...code("New:\r\n{{ transcript }}\r\n", "x.z=2 and x.y=1", [b, a]).reverse());
    expect(await project.ok(`apply --expect ${digest}`)).toContain("Applied: 1 create, 1 new version.");
  });

  test("the digest covers the values before, and the workspace", async () => {
    const project = await hclProject(scorer("a"));
    const elsewhere = await project.run("plan --format json", envFor(await newWorkspace()));
    expect(JSON.parse(elsewhere.stdout).digest).not.toBe((await project.plan()).digest);

    await project.apply();
    project.write(prompted("a", "New: {{ transcript }}"));
    const { digest } = await project.plan();
    studioEdit(project.workspace, project.workspace.studio.scorers()[0].slug, "Studio: {{ transcript }}");
    expect((await project.run(`apply --expect ${digest}`)).code).toBe(1);
    expect((await project.run("apply --auto-approve --expect=")).code).toBe(1);
  });
});

describe("a saved plan", () => {
  test("is applied as it was, once, and holds no key", async () => {
    const project = await hclProject(...PAIR);
    await project.ok("plan --out saved");
    const file = join(project.folder, "saved");
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readFileSync(file, "utf8")).not.toContain(project.workspace.apiKey);

    project.write(scorer("other"));
    await project.ok("apply saved");
    expect(project.workspace.studio.scorers().map(({ name }) => name)).toEqual(["a"]);
    expect(await project.run("apply saved")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("stale"),
    });
  });

  test("writes nothing through one provider block when the key of another is refused", async () => {
    const [project, other] = [await hclProject(), await newWorkspace()];
    project.write(
      `provider "evalform" {\nalias = "b"\nserver_url = "${other.url}"\n}`,
      scorer("a"),
      scorer("b", { provider: "evalform.b" }),
    );
    await project.ok("plan --out saved");
    other.inject({ status: 401, delayMs: 200, times: Infinity });
    expect(await project.run("apply saved")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("401"),
    });
    expect(project.workspace.writes()).toEqual([]);
  });

  test("is refused for another workspace, under --local, and when it is no plan", async () => {
    const project = await hclProject(...PAIR);
    await project.ok("plan --out saved");
    const other = await newWorkspace();
    expect((await project.run("apply saved", envFor(other))).stderr).toContain("wrong-workspace");
    expect((await project.run("apply saved --local")).stderr).toContain("planned for a real workspace");
    expect((await project.run("apply main.tf")).stderr).toContain("main.tf is not a plan");

    // The engine wrote a first, empty state on that refusal, which outdates the plan.
    await project.ok("plan --out saved");
    await project.workspace.close();
    const successor = await newWorkspace({ port: Number(new URL(project.workspace.url).port) });
    expect((await project.run("apply saved")).stderr).toContain("wrong-workspace");
    expect([...project.workspace.writes(), ...other.writes(), ...successor.writes()]).toEqual([]);
  });
});

describe("state", () => {
  test("under CI a local file is refused, unless it is said to persist", async () => {
    const project = await hclProject(...PAIR);
    const refused = await project.run("apply --auto-approve", { CI: "true" });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("--state-persists") });
    expect(project.workspace.writes()).toEqual([]);
    await project.ok("apply --auto-approve --local", { CI: "true" });
    await project.ok("apply --auto-approve --state-persists", { CI: "true" });
  });

  test("a backend is initialised when the engine asks for it, and satisfies CI", async () => {
    let state = "";
    const server = createServer(async (request, response) => {
      const body = Buffer.concat(await request.toArray()).toString();
      if (request.method === "POST") state = body;
      response.writeHead(state ? 200 : 404).end(request.method === "GET" ? state : "");
    }).listen(0, "127.0.0.1");
    try {
      const project = await hclProject();
      const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      project.write(`terraform {\nbackend "http" { address = "${address}" }\n}`, ...PAIR);
      await project.ok("apply --auto-approve --lock-timeout 5s", { CI: "true" });
      expect(state).toContain("evalform_live_eval");
      expect(existsSync(join(project.folder, "terraform.tfstate"))).toBe(false);
    } finally {
      server.close();
    }
  });

  test("a fresh checkout with a lock file is initialised too", async () => {
    const project = await hclProject(scorer("a"));
    // No resource uses it, so there is nothing to download.
    const lock = 'provider "example.invalid/acme/unused" {\n  version = "1.0.0"\n}\n';
    writeFiles(project.folder, { ".terraform.lock.hcl": lock });
    expect(await project.ok("plan")).toContain("Plan: 1 create.");
  });

  test.each([
    ["Ctrl-C, twice", (pid: number) => [process.kill(-pid, "SIGINT"), process.kill(pid, "SIGINT")]],
    ["SIGTERM", (pid: number) => process.kill(pid, "SIGTERM")],
    ["SIGTERM to the group", (pid: number) => process.kill(-pid, "SIGTERM")],
  ])("%s during a create lets it finish, and saves it", async (_, interrupt) => {
    const project = await hclProject(...PAIR);
    const { child, result } = startCli(
      project.folder,
      ["apply", "--auto-approve"],
      envFor(project.workspace),
    );
    project.workspace.inject({
      method: "POST",
      path: "/scorers",
      after: () => interrupt(child.pid!),
      delayMs: 1000,
    });
    const { code, stdout } = await result;
    expect(code).toBe(1);
    expect(stdout).toContain("Stopped after applying 1 of 2 changes.");
    expect(await project.apply()).toContain("Applied: 1 create.");
    expect(project.workspace.studio.scorers()).toHaveLength(1);
  });

  test("destroy deletes the live evals, and says that the scorers stay", async () => {
    const project = await hclProject(...PAIR);
    await project.apply();
    expect((await project.run("destroy")).code).toBe(1);
    expect(await project.ok("destroy --auto-approve")).toContain("It stays in the workspace");
    expect(project.workspace.studio.liveEvals()).toEqual([]);
    expect(project.workspace.studio.scorers()).toHaveLength(1);
  });
});

describe.each([
  ["scorer", (workspace) => studioScorer(workspace, "new")],
  ["live eval", (workspace) => studioLiveEval(workspace, "new", studioScorer(workspace, "x"))],
])("a %s's name is taken after the plan found it free", (kind, take) => {
  const named = { name: text("new") };
  const code =
    kind === "scorer"
      ? { create: [...PAIR, scorer("new")], rename: [scorer("a", named), PAIR[1]] }
      : {
          create: [...PAIR, liveEval("new", [attach("a")])],
          rename: [PAIR[0], liveEval("bot", [attach("a")], named)],
        };

  test.each(["create", "rename"])("the %s is not sent", async (action) => {
    const project = await hclProject(...PAIR);
    const { workspace } = project;
    await project.apply();
    project.write(...code[action]);
    workspace.clearLog();
    const { stdout, stderr } = await project.answering("apply", ["yes"], () => take(workspace));
    expect(stdout).toContain("Stopped after applying 0 of");
    expect(stderr).toContain("[name-taken]");
    expect(workspace.writes()).toEqual([]);
  });
});
