// A stand-in for GitHub's API on loopback: the routes that we call, as its REST and GraphQL docs describe them.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const REPOSITORY = "acme/evals";
export const ACTIONS_BOT = "github-actions[bot]";

/** By token. An app's token, such as that of Actions, may not ask for /user. */
const ACCOUNTS = {
  "actions-write": { login: ACTIONS_BOT, app: true, write: true },
  "actions-read": { login: ACTIONS_BOT, app: true, write: false },
  "app-write": { login: "deploy-app[bot]", app: true, write: true },
  "user-write": { login: "deploy-user", app: false, write: true },
};
export type Token = keyof typeof ACCOUNTS;

export interface Pull {
  number: number;
  state: "open" | "closed";
  merged_at: string | null;
  /** The repository of a deleted fork is null. */
  head: { sha: string; repo: { full_name: string } | null };
  user: { login: string };
  /** The commits that it brought to the default branch. */
  brought: string[];
}

type Reply = [status: number, body: unknown, headers?: Record<string, string>];
const NOT_FOUND: Reply = [404, { message: "Not Found" }];
const FORBIDDEN: Reply = [403, { message: "Resource not accessible by integration" }];

function page(items: unknown[], url: URL): Reply {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const headers = items.length > number * size ? { link: `<${next}>; rel="next"` } : undefined;
  return [200, items.slice((number - 1) * size, number * size), headers];
}

/** Its paths are those of GitHub Enterprise Server, so a client must take both from GITHUB_API_URL. */
export async function startGitHub() {
  const pulls: Pull[] = [];
  const comments: { id: number; pull: number; user: { login: string } | null; body: string }[] = [];
  /** Each replaces the reply to the next request of its method, after that request took effect if `late`. */
  const faults: { method: string; reply: Reply; late?: boolean }[] = [];

  function addComment(pull: number, login: string | null, body: string) {
    const comment = { id: comments.length + 1, pull, user: login ? { login } : null, body };
    comments.push(comment);
    return comment;
  }

  function answer(request: IncomingMessage, body: { body: string; query: string }): Reply {
    const account = ACCOUNTS[request.headers.authorization?.replace(/^(token|bearer) /i, "") as Token];
    if (!account) return [401, { message: "Bad credentials" }];
    const url = new URL(request.url!, origin);
    const route = `${request.method} ${url.pathname.replace("/api/v3", "rest").replace(`/repos/${REPOSITORY}`, "/repo")}`;
    const [, id] = /\/(?:pulls|issues|comments|commits)\/(\d+|[0-9a-f]{40})(?:\/|$)/.exec(route) ?? [];
    const pull = pulls.find(({ number }) => number === Number(id));
    const comment = comments.find((comment) => comment.id === Number(id));
    const write = (status: number, save: () => { id: number }): Reply => {
      if (!account.write) return FORBIDDEN;
      if ([...body.body].length > 65_536) {
        const errors = [{ field: "body", message: "Body is too long (maximum is 65536 characters)" }];
        return [422, { message: "Validation Failed", errors }];
      }
      const saved = save();
      return [status, { ...saved, html_url: `${origin}/${REPOSITORY}#issuecomment-${saved.id}` }];
    };

    switch (route) {
      case "GET rest/user":
        return account.app ? FORBIDDEN : [200, { login: account.login }];
      case "POST /api/graphql":
        return /viewer\s*{\s*login\s*}/.test(body.query)
          ? [200, { data: { viewer: { login: account.login } } }]
          : [200, { errors: [{ message: "The stand-in answers no other query." }] }];
      case `GET rest/repo/pulls/${id}`:
        return pull ? [200, pull] : NOT_FOUND;
      case `GET rest/repo/commits/${id}/pulls`:
        return page(
          pulls.filter(({ brought, head }) => brought.includes(id!) || head.sha === id),
          url,
        );
      case `GET rest/repo/issues/${id}/comments`:
        return pull
          ? page(
              comments.filter((comment) => comment.pull === pull.number),
              url,
            )
          : NOT_FOUND;
      case `POST rest/repo/issues/${id}/comments`:
        return pull ? write(201, () => addComment(pull.number, account.login, body.body)) : NOT_FOUND;
      // Write access lets an account edit anyone's comment.
      case `PATCH rest/repo/issues/comments/${id}`:
        return comment ? write(200, () => Object.assign(comment, { body: body.body })) : NOT_FOUND;
      default:
        return NOT_FOUND;
    }
  }

  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "{}");
    const due = faults[0]?.method === request.method && !request.url!.endsWith("graphql");
    const fault = due ? faults.shift() : undefined;
    if (fault?.late) answer(request, body);
    const [status, reply, headers] = fault?.reply ?? answer(request, body);
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    apiUrl: `${origin}/api/v3`,
    comments,
    faults,
    addComment,
    openPull(sha: string): Pull {
      const pull: Pull = {
        number: pulls.length + 1,
        state: "open",
        merged_at: null,
        head: { sha, repo: { full_name: REPOSITORY } },
        user: { login: "author" },
        brought: [],
      };
      pulls.push(pull);
      return pull;
    },
    merge(pull: Pull, commit: string): void {
      Object.assign(pull, { state: "closed", merged_at: new Date().toISOString(), brought: [commit] });
    },
    async close(): Promise<void> {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

export type GitHubStandIn = Awaited<ReturnType<typeof startGitHub>>;
