// Compiles the provider's script into one file that needs no Node.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fetchRuntime, hostTarget, TARGETS, type Target } from "./runtime";

export function compile(script: Buffer, target: Target, scratch: string): Buffer {
  const [entry, output] = ["provider.cjs", "provider"];
  writeFileSync(join(scratch, entry), script);
  const options = [
    `--target=${TARGETS[target].bun}`,
    `--compile-executable-path=${fetchRuntime(target, scratch)}`,
    "--external=@grpc/proto-loader",
    // It starts in two thirds of the time, but bytecode made for another platform has been known to crash.
    ...(target === hostTarget() ? ["--bytecode"] : []),
    // Bun would write the scratch folder's path in their place, and each build would have another hash.
    '--define=__dirname="/$bunfs/root"',
    `--define=__filename="/$bunfs/root/${output}"`,
    // It runs in the user's folder, where a .env could redirect the key and a bunfig.toml could run code.
    "--no-compile-autoload-dotenv",
    "--no-compile-autoload-bunfig",
    // Like the engine and other providers, it trusts a company's CA that is installed on the machine.
    "--compile-exec-argv=--use-system-ca",
    `--outfile=${output}`,
  ];
  const bun = fetchRuntime(hostTarget(), scratch);
  execFileSync(bun, ["build", "--compile", ...options, entry], { cwd: scratch, stdio: "pipe" });
  const executable = readFileSync(join(scratch, output));
  rmSync(join(scratch, output));
  return executable;
}
