import { READINGS } from "../../../src/testing";
import { envFor, runCli, tempFolder } from "../../support/cli";
import { liveEval, open, scorer } from "../../workspace/support";

async function check(workspace) {
  const { code, stdout, stderr } = await runCli(
    tempFolder(),
    ["check-contract", "--url", workspace.url, "--format", "json"],
    { MISTRAL_API_KEY: workspace.apiKey },
  );
  return { code, stderr, ...JSON.parse(stdout) };
}

test.each(Object.keys(READINGS))(
  "it holds under the %s readings, and names each of them",
  async (readings) => {
    const { serviceAccounts, ...others } = READINGS[readings];
    const asUser = await check(await open({ readings }));
    expect([asUser.code, asUser.error, asUser.readings]).toEqual([0, null, others]);
    const asRobot = await check(await open({ readings, principal: "service_account" }));
    expect([asRobot.code, asRobot.readings.serviceAccounts]).toEqual([0, serviceAccounts]);
  },
);

test("it holds when reads lag, and says by how much", async () => {
  const workspace = await open({ readings: { readLagMs: 500 } });
  const { code, error, readings } = await check(workspace);
  expect([code, error, workspace.studio.liveEvals()]).toEqual([0, null, []]);
  expect(Number(readings.readLagMs)).toBeGreaterThan(0);
});

test("it warns of its one scorer, reuses it, runs no judge and touches nothing else", async () => {
  const workspace = await open();
  const { studio } = workspace;
  const theirs = studio.createScorer(scorer("evalform contract check of ours"));
  const theirLiveEval = studio.createLiveEval(liveEval(theirs.slug, { name: "evalform contract check z" }));
  const first = await check(workspace);
  expect(first.stderr).toContain("cannot delete");

  // As a run that was killed leaves things.
  studio.editScorer(first.scorer, { name: "evalform contract check (renamed)" });
  studio.createLiveEval(liveEval(first.scorer, { name: "evalform contract check a" }));
  expect(await check(workspace)).toMatchObject({ code: 0, stderr: "", scorer: first.scorer });
  expect(studio.scorers()).toMatchObject([theirs, { name: "evalform contract check" }]);
  expect(studio.liveEvals()).toEqual([theirLiveEval]);
  const sent = workspace.writes().filter(({ path }) => path.includes("pipelines"));
  expect(
    sent.filter(({ method, body }) => body?.enabled || (method === "POST" && body.enabled !== false)),
  ).toEqual([]);
});

test("a server that moves pins by itself breaks the contract", async () => {
  const workspace = await open();
  const { studio } = workspace;
  const repin = () =>
    studio.updateLiveEval(studio.liveEvals()[0].id, { definitions: [{ slug: studio.scorers()[0].slug }] });
  workspace.inject({ method: "PUT", before: repin });
  const { code, stdout } = await runCli(tempFolder(), ["check-contract"], envFor(workspace));
  expect([code, stdout.match(/BROKEN.*/g)]).toEqual([
    1,
    ["BROKEN  A PUT without `definitions` keeps versions and result names"],
  ]);
});

test("a failure on the way reports what was learnt, and cleans up", async () => {
  const workspace = await open();
  workspace.inject({ method: "PUT", status: 403 });
  expect(await check(workspace)).toMatchObject({
    code: 1,
    error: expect.stringContaining("403"),
    readings: { text: "verbatim" },
  });
  expect(workspace.studio.liveEvals()).toEqual([]);
});

test("it passes with --local", async () => {
  expect(await runCli(tempFolder(), ["check-contract", "--local"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("The contract holds."),
  });
});
