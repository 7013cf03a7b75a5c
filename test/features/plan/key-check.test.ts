// A small plan reads while the server is still being asked about the key.
import { scorer } from "../../support/hcl";
import { hclProject } from "../../support/project";

const scorers = (count: number) => Array.from({ length: count }, (_, index) => scorer(`s${index}`));
const WRONG = 'provider "evalform" {\n  workspace = "Elsewhere"\n}';

test("its first reads do not wait for the answer", async () => {
  const project = await hclProject(scorer("a"));
  const { workspace } = project;
  for (const [command, path] of [
    ["apply --auto-approve", /scorers$/],
    ["plan", /scorers\/a-/],
  ] as const) {
    const read = new Promise((resolve) => workspace.inject({ method: "GET", path, before: resolve }));
    workspace.inject({ path: "whoami", before: () => read });
    await project.ok(command, { EVALFORM_TIMEOUT_SECONDS: "600" });
  }
  expect(workspace.studio.scorers()).toHaveLength(1);
});

test.each([
  ["a few resources", scorers(3)],
  ["many resources", scorers(40)],
  ["a resource with no instances", [scorer("none", { count: "0" })]],
])("a refused key is one error at the provider block, with %s", async (_, blocks) => {
  const project = await hclProject(WRONG, ...blocks);
  project.workspace.inject({ path: "whoami", delayMs: 300 });
  expect(await project.plan()).toMatchObject({
    digest: null,
    diagnostics: [{ severity: "error", code: "wrong-workspace", address: null, source: { line: 7 } }],
  });
});

test("what could not be checked is a warning, and a key that passes leaves none", async () => {
  const project = await hclProject(scorer("a"));
  expect((await project.plan()).diagnostics).toEqual([]);
  project.workspace.inject({ path: "models", status: 403 });
  expect(await project.plan()).toMatchObject({
    digest: expect.any(String),
    diagnostics: [
      {
        severity: "warning",
        code: "not-checked",
        address: null,
        detail: expect.not.stringContaining("Enterprise"),
      },
    ],
  });
});

test("a server that hangs is one error, without a wait for each resource", async () => {
  const project = await hclProject(scorer("a"), scorer("b"));
  project.workspace.inject({ delayMs: 60_000, times: Infinity });
  const { stdout } = await project.run("plan --format json", { EVALFORM_TIMEOUT_SECONDS: "0.3" });
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { severity: "error", address: null, message: expect.stringMatching(/(whoami|models) got no reply/) },
  ]);
});
