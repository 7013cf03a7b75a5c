// A real PostgreSQL on loopback, for the length of a test.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const DEBIAN = "/usr/lib/postgresql";

function programFolder(): string {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const folder = [...process.env.PATH!.split(delimiter), ...debian].find((candidate) =>
    ["initdb", "pg_ctl", "psql"].every((program) => existsSync(join(candidate, program))),
  );
  if (!folder)
    throw new Error(`This test needs PostgreSQL's initdb, pg_ctl and psql, on PATH or in ${DEBIAN}.`);
  return folder;
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  return { uid, gid };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function startPostgres() {
  const programs = programFolder();
  const user = unprivileged();
  const folder = mkdtempSync(join(tmpdir(), "evalform-pg-"));
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]): string =>
    execFileSync(join(programs, program), args, { ...user, cwd: folder, encoding: "utf8", stdio: "pipe" });

  const port = await freePort();
  const url = `postgres://evalform@127.0.0.1:${port}/postgres?sslmode=disable`;
  const settings = `-h 127.0.0.1 -p ${port} -c unix_socket_directories= -c fsync=off`;
  run("initdb", "--pgdata=data", "--username=evalform", "--auth=trust", "--no-locale", "--no-sync");
  run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", `--options=${settings}`);
  return {
    url,
    query: (sql: string): string => run("psql", "-XAt", "--command", sql, url).trim(),
    stop(): void {
      run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--wait");
      rmSync(folder, { recursive: true });
    },
  };
}
