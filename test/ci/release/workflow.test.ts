import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { packageRoot, VERSION } from "../../../src/engine/plugin/identity";
import { sh } from "../../package/support";
import { tempFolder } from "../../support/cli";

const read = (path: string) => readFileSync(join(packageRoot(), path), "utf8");
const PATH = ".github/workflows/release.yml";
const { jobs } = parse(read(PATH));

test("the release workflow passes actionlint and zizmor, and uses the commits that init pins", async () => {
  await sh(packageRoot(), `actionlint ${PATH}\nzizmor --offline --quiet ${PATH}`);
  for (const [action] of read(PATH).matchAll(/(?<=uses: ).*/g))
    expect(read("src/features/init/pins.ts")).toContain(action);
});

test("a tag that is not the package's version releases nothing", async () => {
  const { run } = jobs.test.steps.find((step) => step.name === "Check the tag");
  await sh(packageRoot(), run, { GITHUB_REF_NAME: `v${VERSION}` });
  await expect(sh(packageRoot(), run, { GITHUB_REF_NAME: "v0.0.0" })).rejects.toThrow(
    /^The tag is v0\.0\.0/m,
  );
});

test("no job that runs the repository's code gets a secret", () => {
  const withSecrets = Object.values(jobs)
    .map((job) => JSON.stringify(job))
    .filter((job) => job.includes("secrets."));
  expect(withSecrets).toHaveLength(1);
  expect(withSecrets[0]).not.toMatch(/"uses"|npm|node/);
});

test("the draft is published only once its checksums have a signature that verifies", async () => {
  const [owner, runner] = [tempFolder(), tempFolder()];
  const key = "gpg --batch --pinentry-mode loopback --passphrase 'two words'";
  const GPG_PRIVATE_KEY = await sh(
    owner,
    `${key} --quick-generate-key test rsa2048 sign\n${key} --armor --export-secret-keys\ngpgconf --kill gpg-agent`,
    { GNUPGHOME: owner },
  );
  const gh = `trap 'gpgconf --kill gpg-agent' EXIT
    gh() { echo "$2"; case $2 in download) echo sums >x_SHA256SUMS ;; upload) gpg --verify "$5" x_SHA256SUMS ;; esac; }`;
  const publish = (GPG_PASSPHRASE: string) =>
    sh(tempFolder(), `${gh}\n${jobs.publish.steps[0].run}`, {
      GNUPGHOME: runner,
      GITHUB_REF_NAME: `v${VERSION}`,
      GPG_PRIVATE_KEY,
      GPG_PASSPHRASE,
    });
  await expect(publish("wrong")).rejects.toThrow(/\ndownload\n$/);
  expect(await publish("two words")).toBe("download\nupload\nedit\n");
});
