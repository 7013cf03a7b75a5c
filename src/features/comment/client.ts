// The few calls that we make to GitHub's API, for one repository.
import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import pRetry from "p-retry";
import { fetch, type RequestInit } from "undici";
import { dispatcherFor } from "../../api/http/dispatcher";
import { timingFromEnvironment } from "../../api/http/timing";

export interface Repository {
  apiUrl: URL;
  token: string;
  owner: string;
  repo: string;
  /** Known to the jobs that plan and apply, and to no other. */
  secret?: string;
}

export interface PullRequest {
  number: number;
  open: boolean;
  lastCommit: string;
  /** Whose it is, if GitHub gives its runs no secrets. */
  outsider: "a fork" | "Dependabot" | null;
}

interface PullReply {
  number: number;
  state: string;
  /** A deleted fork is null. */
  head: { sha: string; repo: { full_name: string } | null };
  user: { login: string } | null;
}

export interface Comment {
  id: number;
  body: string;
}

export class GitHubError extends Error {
  constructor(
    message: string,
    /** Undefined when there was no reply. */
    readonly status?: number,
  ) {
    super(message);
  }

  /** Whether the token lacks a permission. GitHub answers 403 for a rate limit too. */
  get forbidden(): boolean {
    return this.status === 403 && !/rate limit/i.test(this.message);
  }
}

/** Repeats the whole job and not one request, so that a comment whose reply was lost is found, not doubled. */
export function throughOutages<T>(job: () => Promise<T>): Promise<T> {
  return pRetry(job, {
    retries: 3,
    minTimeout: timingFromEnvironment().backoffMs * 4,
    shouldRetry: (error) => error instanceof GitHubError && (error.status ?? 500) >= 500,
  });
}

const Client = Octokit.plugin(paginateRest);

export class GitHub {
  private readonly octokit: InstanceType<typeof Client>;
  private readonly where: { owner: string; repo: string };
  private knownLogin?: string;
  /** As owner/name, in lower case. */
  readonly name: string;
  readonly secret?: string;

  constructor({ apiUrl, token, owner, repo, secret }: Repository) {
    const dispatcher = dispatcherFor(apiUrl);
    const { replyMs } = timingFromEnvironment();
    this.where = { owner, repo };
    this.name = `${owner}/${repo}`.toLowerCase();
    this.secret = secret;
    this.octokit = new Client({
      auth: token,
      baseUrl: apiUrl.href.replace(/\/+$/, ""),
      userAgent: "evalform",
      request: {
        fetch: (target: string, init: RequestInit) =>
          fetch(target, { ...init, dispatcher, signal: AbortSignal.timeout(replyMs) }),
      },
    });
    this.octokit.hook.error("request", (error, options) => {
      const status = "response" in error ? error.response?.status : undefined;
      const { method, url } = this.octokit.request.endpoint.parse(options);
      const outcome = status ? `answered ${status}` : "got no reply";
      throw new GitHubError(`GitHub: ${method} ${url} ${outcome}: ${error.message.slice(0, 300)}`, status);
    });
  }

  async pullRequest(number: number): Promise<PullRequest> {
    const { data } = await this.octokit.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
      ...this.where,
      pull_number: number,
    });
    return this.pullOf(data);
  }

  /** The merged pull requests that brought this commit, whether by merge, squash or rebase. */
  async mergedPullRequests(commit: string): Promise<PullRequest[]> {
    const all = await this.octokit.paginate("GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls", {
      ...this.where,
      commit_sha: commit,
      per_page: 100,
    });
    return all.filter((pull) => pull.merged_at).map((pull) => this.pullOf(pull));
  }

  /** The comments that the token's own account wrote, oldest first. */
  async ownComments(number: number): Promise<Comment[]> {
    const login = await this.login();
    return this.octokit.paginate(
      "GET /repos/{owner}/{repo}/issues/{issue_number}/comments",
      { ...this.where, issue_number: number, per_page: 100 },
      ({ data }) =>
        data
          .filter(({ user }) => user?.login === login)
          .map(({ id, body }) => ({ id: Number(id), body: body ?? "" })),
    );
  }

  /** Gives the comment's address. */
  async createComment(number: number, body: string): Promise<string> {
    const { data } = await this.octokit.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
      ...this.where,
      issue_number: number,
      body,
    });
    return data.html_url;
  }

  async editComment(id: number, body: string): Promise<string> {
    const { data } = await this.octokit.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", {
      ...this.where,
      comment_id: id,
      body,
    });
    return data.html_url;
  }

  /** The token's own account. */
  async login(): Promise<string> {
    return (this.knownLogin ??= await this.askLogin());
  }

  private pullOf({ number, state, head, user }: PullReply): PullRequest {
    const fork = head.repo?.full_name.toLowerCase() !== this.name;
    const outsider = fork ? "a fork" : user?.login === "dependabot[bot]" ? "Dependabot" : null;
    return { number, open: state === "open", lastCommit: head.sha, outsider };
  }

  private async askLogin(): Promise<string> {
    try {
      return (await this.octokit.request("GET /user")).data.login;
    } catch (error) {
      if (!(error instanceof GitHubError && error.forbidden)) throw error;
      // The token of an app, Actions included, is no user. Only GraphQL names its account.
      const { viewer } = await this.octokit.graphql<{ viewer: { login: string } }>("{ viewer { login } }");
      return viewer.login;
    }
  }
}
