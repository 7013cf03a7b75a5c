// A command's folder for saved plans, which hold sensitive values. It goes however the command ends.
import { spawn } from "node:child_process";
import { lstatSync, readdirSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { privateFolder } from "./plugin/private-folder";

/** A process of another container may share the folder and look dead from here. */
const GRACE_MS = 60 * 60 * 1000;

function isDead(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** For when the watcher died too, as in a power cut. */
function sweep(temp: string): void {
  for (const name of readdirSync(temp)) {
    const pid = /^evalform-(\d+)-\w{6}$/.exec(name)?.[1];
    const found = pid && isDead(Number(pid)) && lstatSync(join(temp, name), { throwIfNoEntry: false });
    if (found && found.uid === process.getuid?.() && Date.now() - found.mtimeMs > GRACE_MS)
      rmSync(join(temp, name), { recursive: true, force: true });
  }
}

export function scratchFolder(): string {
  const folder = privateFolder();
  // Its input ends when this process does, even by SIGKILL.
  const watcher = spawn("/bin/sh", ["-c", 'read -r _; rm -rf -- "$0"', folder], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  watcher.on("error", () => undefined).unref();
  (watcher.stdin as Socket).unref();
  try {
    sweep(dirname(folder));
  } catch {
    // A temporary folder need not let itself be listed.
  }
  return folder;
}
