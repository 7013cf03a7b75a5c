// One process at a time serves a workspace's file, and others become its guests.
//
// A process claims the file by listening on a port and naming that port in the folder FILE.lock. It owns the
// file if it then finds no other claim that answers. A dead process answers nothing, so a crash leaves no lock
// to wait out. A guest stays connected to the owner's port, and the owner serves until the last has left.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { parseLine } from "./journal";

const PATIENCE_MS = 30_000;
const CLAIM_NAME = /^(\d+)_(\d+)_[\w-]+$/;

/** The port of its API is null while the process is starting or stopping. */
const greetingSchema = z.object({ claim: z.string(), port: z.int().nullable() });

export interface Ownership {
  /** Lets guests in. */
  announce(port: number): void;
  /** Waits for the guests to leave, stops the workspace and frees the file. */
  release(stop?: () => Promise<void>): Promise<void>;
}

/** A visit to the process that owns the file, which serves at `url` until `leave` is called. */
export interface Visit {
  pid: number;
  url: string;
  leave(): void;
}

async function stake(folder: string): Promise<Ownership & { claim: string }> {
  const guests = new Set<Socket>();
  let port: number | null = null;
  const server = createServer((guest) => {
    guests.add(guest);
    guest.on("close", () => guests.delete(guest)).on("error", () => {});
    guest.resume().write(JSON.stringify({ claim, port }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  const claim = `${process.pid}_${(server.address() as AddressInfo).port}_${randomUUID()}`;
  writeFileSync(join(folder, claim), "");
  return {
    claim,
    announce: (announced) => (port = announced),
    async release(stop) {
      while (port !== null && guests.size > 0) await sleep(20);
      port = null;
      await stop?.();
      rmSync(join(folder, claim), { force: true });
      server.close();
    },
  };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

async function knock(claim: string): Promise<Visit | "busy" | "gone"> {
  const [pid, claimPort] = CLAIM_NAME.exec(claim)!.slice(1).map(Number) as [number, number];
  if (!isRunning(pid)) return "gone";
  const socket = connect(claimPort, "127.0.0.1").on("error", () => {});
  const text = await new Promise<string | null>((resolve) => {
    socket.on("data", (data) => resolve(String(data))).on("close", () => resolve(""));
    socket.setTimeout(PATIENCE_MS, () => resolve(null));
  });
  socket.setTimeout(0);
  const greeting = parseLine(text ?? "", greetingSchema);
  if (greeting?.claim === claim && greeting.port !== null) {
    return { pid, url: `http://127.0.0.1:${greeting.port}`, leave: () => socket.destroy() };
  }
  socket.destroy();
  return text === null || greeting?.claim === claim ? "busy" : "gone";
}

export async function claimFile(file: string): Promise<Ownership | Visit> {
  const folder = `${file}.lock`;
  mkdirSync(folder, { recursive: true });
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(10 + Math.random() * 90)) {
    const own = await stake(folder);
    let rival: string | undefined;
    for (const claim of readdirSync(folder).filter((name) => name !== own.claim && CLAIM_NAME.test(name))) {
      const answer = await knock(claim);
      if (answer === "gone") rmSync(join(folder, claim), { force: true });
      else if (answer === "busy") rival = claim;
      else return own.release().then(() => answer);
    }
    if (!rival) return own;
    await own.release();
    if (Date.now() > deadline) {
      throw new Error(
        `${file} is held by process ${parseInt(rival)}, which does not answer. Resume or stop it. If it is not evalform, delete ${folder}.`,
      );
    }
  }
}
