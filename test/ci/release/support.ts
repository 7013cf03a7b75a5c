// These tests use what `npm run release` has left in release/, on a machine that stands for one without Node.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import type { RequestListener, Server } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import which from "which";
import { assetName } from "../../../scripts/release/assets";
import { packageRoot, PROGRAM_NAME } from "../../../src/engine/plugin/identity";
import { tempFolder, type Env } from "../../support/cli";
import { PLATFORM } from "../../support/stack";

export const RELEASE = join(packageRoot(), "release");
export const ZIP = assetName(`${PLATFORM}.zip`);
if (!existsSync(join(RELEASE, ZIP))) throw new Error(`Run "npm run release -- --target ${PLATFORM}" first.`);

export const ENGINES = ["terraform", "tofu"];

/** A new user, with the engines and a few tools on PATH, and no way out to a registry. */
export function machine(files: Record<string, string> = {}): Env & { HOME: string } {
  const PATH = tempFolder();
  for (const name of [...ENGINES, "terragrunt", "grep"]) symlinkSync(which.sync(name), join(PATH, name));
  return { PATH, HOME: tempFolder(files), XDG_CONFIG_HOME: "", HTTPS_PROXY: "http://127.0.0.1:9" };
}

export function unpackExecutable(): string {
  const folder = tempFolder();
  execFileSync("unzip", ["-q", join(RELEASE, ZIP), "-d", folder]);
  return join(folder, PROGRAM_NAME);
}

const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

export async function listen(server: Server): Promise<number> {
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** HTTPS for localhost and mistral.invalid, under a private CA whose certificate is the file `ca`. */
export async function serveHttps(listener: RequestListener): Promise<{ port: number; ca: string }> {
  const cwd = tempFolder();
  const issue = (name: string, options: string) =>
    execFileSync(
      "openssl",
      `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${options}`.split(
        " ",
      ),
      { cwd, stdio: "pipe" },
    );
  issue("ca", "-days 1");
  issue(
    "server",
    "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost,DNS:mistral.invalid",
  );
  const [key, cert] = ["server.key", "server.pem"].map((name) => readFileSync(join(cwd, name)));
  return { port: await listen(createServer({ key, cert }, listener)), ca: join(cwd, "ca.pem") };
}
