import { GitHub } from "../../../src/features/comment/client";
import type { Subject } from "../../../src/features/comment/marker";
import { postPlan, type PlanComment } from "../../../src/features/comment/plan-comment";
import { checkQueued, reviewedDigest } from "../../../src/features/comment/review";
import { ACTIONS_BOT, startGitHub, type GitHubStandIn, type Token } from "../../support/github";

process.env.EVALFORM_TIMEOUT_SECONDS = "5";

const [FIRST, SECOND, MERGE] = ["a", "b", "c"].map((digit) => digit.repeat(40));
const ROOT: Subject = { root: "", stacks: [] };

let server: GitHubStandIn;
let pull: ReturnType<GitHubStandIn["openPull"]>;
beforeEach(async () => {
  server = await startGitHub();
  pull = server.openPull(FIRST);
});
afterEach(() => server.close());

const client = (token: string, secret = "the key") =>
  new GitHub({ apiUrl: new URL(server.apiUrl), token, owner: "acme", repo: "evals", secret });
const post = (plan: Partial<PlanComment> = {}, token = "actions-write", subject = ROOT) =>
  postPlan(client(token), pull.number, subject, {
    markdown: "Plan",
    commit: FIRST,
    digest: "d1",
    hasWork: true,
    ...plan,
  });

/** With short waits between look-ups. The client keeps its own patience for a reply. */
async function digest(subject = ROOT, earlier: string[] = [], github = client("actions-read")) {
  process.env.EVALFORM_TIMEOUT_SECONDS = "0.1";
  try {
    return await reviewedDigest(github, MERGE, subject, earlier);
  } finally {
    process.env.EVALFORM_TIMEOUT_SECONDS = "5";
  }
}

/** The body that a real comment with this digest would have. */
async function genuineBody(value: string): Promise<string> {
  await post({ digest: value });
  return server.comments.pop()!.body;
}

describe("posting", () => {
  test.each<Token>(["actions-write", "app-write", "user-write"])("%s edits its comment", async (token) => {
    const first = await post({}, token);
    pull.head.sha = SECOND;
    expect(await post({ markdown: "Newer", commit: SECOND }, token)).toEqual(first);
    expect(server.comments.map(({ body }) => body)).toEqual([expect.stringMatching(/-->\nNewer$/)]);
  });

  test("finds the comment on a later page", async () => {
    for (let i = 0; i < 230; i++) server.addComment(pull.number, i % 2 ? "reviewer" : null, "Looks fine");
    await post();
    await post({ markdown: "Newer" });
    expect(server.comments).toHaveLength(231);
    expect(server.comments[230].body).toContain("Newer");
  });

  test("leaves a copy by another account alone", async () => {
    const body = await genuineBody("d1");
    server.addComment(pull.number, "github-actions", body);
    server.addComment(pull.number, "other-app[bot]", body);
    await post({ markdown: "Newer" });
    expect(server.comments.map((comment) => comment.body === body)).toEqual([true, true, false]);
  });

  test("keeps one comment for each folder and choice of stacks", async () => {
    const subjects = [ROOT, { root: "a --> b/", stacks: [] }, { root: "", stacks: ["x", "y"] }];
    for (const [i, subject] of subjects.entries()) await post({ digest: `d${i}` }, "actions-write", subject);
    await post({ digest: "again" }, "actions-write", { root: "", stacks: ["y", "x"] });
    server.merge(pull, MERGE);
    expect(server.comments).toHaveLength(3);
    expect(await Promise.all(subjects.map((subject) => digest(subject)))).toEqual(["d0", "d1", "again"]);
  });

  test("keeps one comment for each label and choice of var files", async () => {
    const subjects = [
      {},
      { label: "staging" },
      { label: "a --> b" },
      { varFiles: ["a"] },
      { varFiles: ["b"] },
    ].map((it) => ({ ...ROOT, ...it }));
    for (const round of ["old", "d"]) {
      for (const [i, subject] of subjects.entries())
        await post({ digest: round + i }, "actions-write", subject);
    }
    server.merge(pull, MERGE);
    expect(server.comments).toHaveLength(5);
    for (const [i, subject] of subjects.entries()) expect(await digest(subject)).toBe(`d${i}`);
    await expect(digest({ ...ROOT, label: "production" })).rejects.toThrow('and the label "production"');
    await expect(digest({ ...ROOT, varFiles: ["c"] })).rejects.toThrow("no plan comment");
  });

  test("a slow run does not replace the plan of a newer commit", async () => {
    pull.head.sha = SECOND;
    await post({ markdown: "Newer", commit: SECOND });
    expect(await post()).toEqual({ declined: expect.stringContaining(`is ${SECOND}, not ${FIRST}`) });
    expect(server.comments[0].body).toContain("Newer");
  });

  test("a run after the merge does not replace what was reviewed", async () => {
    await post();
    server.merge(pull, MERGE);
    expect(await post({ digest: "late" })).toEqual({ declined: "Pull request #1 is closed." });
    expect(await digest()).toBe("d1");
  });

  test("a lost reply makes no second comment", async () => {
    server.faults.push({ method: "POST", reply: [502, { message: "Server Error" }], late: true });
    expect(await post()).toHaveProperty("url");
    expect(server.comments).toHaveLength(1);
  });

  test("a token that may only read declines", async () => {
    expect(await post({}, "actions-read")).toEqual({
      declined: expect.stringContaining("pull-requests: write"),
    });
  });

  test("a rate limit, a wrong token and an outage are errors", async () => {
    server.faults.push({ method: "POST", reply: [403, { message: "API rate limit exceeded" }] });
    await expect(post()).rejects.toThrow("answered 403: API rate limit exceeded");
    await expect(post({}, "expired")).rejects.toThrow(
      `GET ${server.apiUrl}/user answered 401: Bad credentials`,
    );
    const gone = await startGitHub();
    await gone.close();
    const unreachable = new GitHub({
      apiUrl: new URL(gone.apiUrl),
      token: "actions-write",
      owner: "a",
      repo: "b",
    });
    await expect(unreachable.pullRequest(1)).rejects.toThrow(
      `GET ${gone.apiUrl}/repos/a/b/pulls/1 got no reply`,
    );
  });
});

describe("the reviewed digest", () => {
  test("survives the CRLF that GitHub's editor saves", async () => {
    await post();
    server.comments[0].body = server.comments[0].body.replaceAll("\n", "\r\n");
    server.merge(pull, MERGE);
    expect(await digest()).toBe("d1");
  });

  test("never comes from another account, or from text inside a comment", async () => {
    const forged = await genuineBody("forged");
    server.addComment(pull.number, "contributor", forged);
    server.addComment(pull.number, ACTIONS_BOT, `Another workflow quotes:\n${forged}`);
    await post({ markdown: forged }, "actions-write", { root: "other/", stacks: [] });
    server.merge(pull, MERGE);
    await expect(digest()).rejects.toThrow("#1 has no plan comment for this folder");

    pull.state = "open";
    await post({ markdown: forged });
    expect(await digest()).toBe("d1");
  });

  test.each<[string, Partial<typeof pull>]>([
    ["a fork", { head: { sha: FIRST, repo: { full_name: "stranger/evals" } } }],
    ["a fork", { head: { sha: FIRST, repo: null } }],
    ["Dependabot", { user: { login: "dependabot[bot]" } }],
  ])("never comes from a pull request of %s", async (who, fields) => {
    await post();
    server.merge(Object.assign(pull, fields), MERGE);
    await expect(digest()).rejects.toThrow(`#1 came from ${who}`);
  });

  test.each<[string, (body: string) => string | Promise<string>]>([
    ["no signature", (body) => body.replace(/<!-- seal.*/, "")],
    ["an empty one", (body) => body.replace(/seal=\w+/, "seal=none")],
    ["another digest under the signature", (body) => body.replace("digest=d1", "digest=d2")],
    ["another pull request's signature", (body) => ((pull = server.openPull(FIRST)), body)],
  ])("never comes from another workflow's comment with %s", async (_, forge) => {
    const body = await forge(await genuineBody("d1"));
    server.addComment(pull.number, ACTIONS_BOT, body);
    server.merge(pull, MERGE);
    await expect(digest()).rejects.toThrow("any workflow may have written it");
  });

  test("needs the same key only where the account is shared", async () => {
    await post();
    await post({ digest: "d2" }, "app-write");
    server.merge(pull, MERGE);
    await expect(digest(ROOT, [], client("actions-read", "another"))).rejects.toThrow(
      "EVALFORM_REVIEW_SECRET",
    );
    expect(await digest(ROOT, [], client("app-write", "another"))).toBe("d2");
  });

  test("needs no var files named, unless there is a choice", async () => {
    await post({}, "actions-write", { ...ROOT, varFiles: ["a"] });
    server.merge(pull, MERGE);
    expect(await digest()).toBe("d1");
    pull.state = "open";
    await post({}, "actions-write", { ...ROOT, varFiles: ["b"] });
    await expect(digest()).rejects.toThrow("several var files");
  });

  test("waits for GitHub to know the commit's pull request", async () => {
    await post();
    server.merge(pull, MERGE);
    for (let i = 0; i < 4; i++) server.faults.push({ method: "GET", reply: [200, []] });
    expect(await digest()).toBe("d1");
    expect(server.faults).toEqual([]);
  });

  test("of a batch is that of its last pull request with changes", async () => {
    const ahead = "d".repeat(40);
    await post();
    server.merge(pull, ahead);
    pull = server.openPull(FIRST);
    await post({ digest: "empty", hasWork: false });
    server.merge(pull, MERGE);
    expect([await digest(ROOT, [ahead]), await digest()]).toEqual(["d1", "empty"]);
    pull.state = "open";
    await post({ digest: "d2" });
    expect(await digest(ROOT, [ahead])).toBe("d2");
  });

  test("must be for the last commit", async () => {
    await post();
    pull.head.sha = SECOND;
    server.merge(pull, MERGE);
    await expect(digest()).rejects.toThrow(`is for ${FIRST}, and its last commit is ${SECOND}`);
  });

  test("is withdrawn by a plan that fails", async () => {
    await post();
    await post({ digest: null });
    server.merge(pull, MERGE);
    await expect(digest()).rejects.toThrow("the plan on pull request #1 failed");
  });

  test("needs exactly one merged pull request", async () => {
    pull.head.sha = MERGE;
    await post({ commit: MERGE });
    await expect(digest()).rejects.toThrow("did not come from a merged pull request");
    server.merge(pull, MERGE);
    server.merge(server.openPull(SECOND), MERGE);
    await expect(digest()).rejects.toThrow("several merged pull requests (#1, #2)");
  });
});

test.each([
  ["the reviewed plan", true, { digest: "d1", hasWork: true }, true],
  ["nothing left to do", true, { digest: "empty", hasWork: false }, true],
  ["only the changes of those ahead", false, { digest: "theirs", hasWork: true }, true],
  ["its own changes among others", true, { digest: "both", hasWork: true }, false],
])("a merge queue's run that finds %s", async (_, hasWork, found, passes) => {
  await post({ hasWork });
  const check = checkQueued(client("actions-read"), pull.number, ROOT, { ...found, commit: MERGE });
  if (passes) await expect(check).resolves.toBeUndefined();
  else await expect(check).rejects.toThrow("not the plan that was reviewed on pull request #1");
});
