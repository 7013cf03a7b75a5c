// Two applies of the same code at once, with the state in a real PostgreSQL.
import { startWorkspace } from "../../src/workspace";
import { envFor, PROVIDER_HCL, runCli, tempFolder } from "../support/cli";
import { attach, liveEval, scorer } from "../support/hcl";
import { startPostgres } from "../support/postgres";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres?.stop());

const NAMES = ["Accuracy", "Tone", "Safety"];
const WAIT = ["--lock-timeout", "2m"];

test.each([
  ["fails on the lock", "failing", [], /state lock/],
  ["waits, then refuses", "waiting", WAIT, /not the plan that was reviewed|stale/],
  ["waits, then finds its saved plan stale", "saved", [...WAIT, "saved.plan"], /stale/],
])("the loser %s, and nothing is duplicated", async (_, schema, flags, refusal) => {
  // Slow enough that each run holds the lock while the other asks for it.
  const workspace = await startWorkspace({ latencyMs: 500 });
  try {
    const code = [
      PROVIDER_HCL,
      `terraform {\n  backend "pg" { schema_name = "${schema}" }\n}`,
      ...NAMES.map((name) => scorer(name)),
      liveEval(
        "Bot",
        NAMES.map((name) => attach(name)),
      ),
    ].join("\n");
    const folders = [0, 1].map(() => tempFolder({ "main.tf": code }));
    const env = { ...envFor(workspace), CI: "true", PG_CONN_STR: postgres.url };
    let digest = "";
    for (const folder of folders) {
      digest = JSON.parse(
        (await runCli(folder, ["plan", "--format", "json", "--out", "saved.plan"], env)).stdout,
      ).digest;
    }

    const apply = (folder: string) => runCli(folder, ["apply", "--expect", digest, ...flags], env);
    const results = await Promise.all(folders.map(apply));
    expect(results.map(({ code }) => code).sort()).toEqual([0, 1]);
    expect(results.find(({ code }) => code === 1)!.stderr).toMatch(refusal);
    expect(
      workspace.studio
        .scorers()
        .map(({ name }) => name)
        .sort(),
    ).toEqual(NAMES.toSorted());
    expect(workspace.studio.liveEvals()).toHaveLength(1);
    expect(workspace.writes()).toHaveLength(NAMES.length + 1);
    expect(postgres.query(`SELECT json_array_length(data::json -> 'resources') FROM ${schema}.states`)).toBe(
      "4",
    );
    expect(await runCli(folders[1], ["plan", "--detailed-exitcode"], env)).toMatchObject({ code: 0 });
  } finally {
    await workspace.close();
  }
});
