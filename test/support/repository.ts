// A Git repository with pull requests on the GitHub stand-in, and the events that GitHub would send for it.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Trigger } from "./actions";
import { tempFolder, writeFiles } from "./cli";
import { REPOSITORY, type GitHubStandIn, type Pull } from "./github";

const NPM = { npm_config_offline: "true", npm_config_audit: "false", npm_config_update_notifier: "false" };

export class Repository {
  readonly folder = tempFolder();
  /** The one that was opened last. Its branch is "topic". */
  pull!: Pull;

  /** `settings` hold for every run. */
  constructor(
    private readonly github: GitHubStandIn,
    private readonly settings: Partial<Trigger> = {},
  ) {
    this.git("init", "--initial-branch=main");
    this.commit();
  }

  git(...args: string[]): string {
    const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
    const all = [...settings.flatMap((setting) => ["-c", setting]), ...args];
    return execFileSync("git", all, { cwd: this.folder, encoding: "utf8", stdio: "pipe" }).trim();
  }

  edit(path: string, from: string, to: string): void {
    const before = readFileSync(join(this.folder, path), "utf8");
    expect(before).toContain(from);
    writeFiles(this.folder, { [path]: before.replace(from, to) });
  }

  /** Writes the package-lock.json that `npm ci` needs. */
  lock(folder = "."): void {
    execFileSync("npm", ["install", "--package-lock-only", "--loglevel=error"], {
      cwd: join(this.folder, folder),
      env: { ...process.env, ...NPM },
    });
  }

  commit(): string {
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message=A change");
    return this.git("rev-parse", "HEAD");
  }

  openPull(): void {
    this.git("switch", "--force-create", "topic");
    this.pull = this.github.openPull(this.commit());
  }

  merge(touchUp?: () => void): void {
    this.git("switch", "main");
    this.git("merge", "--squash", "topic");
    touchUp?.();
    this.github.merge(this.pull, this.commit());
  }

  comments(): string[] {
    return this.github.comments.filter(({ pull }) => pull === this.pull.number).map(({ body }) => body);
  }

  /** An event on the default branch, such as "push", "schedule" or "workflow_dispatch". */
  onMain(eventName: string, more: Partial<Trigger> = {}): Trigger {
    return {
      origin: this.folder,
      sha: this.git("rev-parse", "main"),
      ref: "refs/heads/main",
      eventName,
      event: { repository: { default_branch: "main" } },
      apiUrl: this.github.apiUrl,
      ...this.settings,
      ...more,
      env: { ...NPM, ...this.settings.env, ...more.env },
    };
  }

  /** As on GitHub, it is about a trial merge, and not the pull request's own last commit. */
  onPull(fork = false): Trigger {
    const ref = `refs/pull/${this.pull.number}/merge`;
    const head = { ...this.pull.head, repo: { full_name: fork ? "stranger/evals" : REPOSITORY } };
    const event = { pull_request: { ...this.pull, head } };
    return this.onMain("pull_request", { sha: this.trialMerge(ref), ref, event, fork });
  }

  onQueue(): Trigger {
    const ref = `refs/heads/gh-readonly-queue/main/pr-${this.pull.number}-${this.git("rev-parse", "main")}`;
    const sha = this.trialMerge(ref);
    return this.onMain("merge_group", { sha, ref, event: { merge_group: { head_ref: ref, head_sha: sha } } });
  }

  private trialMerge(ref: string): string {
    const sha = this.git("commit-tree", "topic^{tree}", "-p", "main", "-p", "topic", "-m", "Trial merge");
    this.git("update-ref", ref, sha);
    return sha;
  }
}
