#!/usr/bin/env node
// The command line. commands/ declares each command, whose code is loaded only when it runs, so that start-up stays quick.
import { Command } from "commander";
import { VERSION } from "../engine/plugin/identity";
import { declareApply } from "./commands/apply";
import { declareCheckContract } from "./commands/check-contract";
import { declareComment } from "./commands/comment";
import { declareExport } from "./commands/export";
import { declareInit } from "./commands/init";
import { declareInstallProvider } from "./commands/install-provider";
import { declarePlan } from "./commands/plan";
import { declarePreview } from "./commands/preview";
import { declareServe } from "./commands/serve";
import { declareStatus } from "./commands/status";
import { declareTest } from "./commands/test";
import { declareValidate } from "./commands/validate";
import { note } from "./shared/output";

const PLANNING = ["plan", "apply", "destroy", "test", "comment", "preview"];

function enter(folder: string | undefined): void {
  if (folder === undefined) return;
  try {
    process.chdir(folder);
  } catch (error) {
    throw new Error(
      `--chdir: "${folder}" is no folder that can be entered (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
  process.env.PWD = process.cwd();
}

const program: Command = new Command("evalform")
  .description("Mistral's LLM judges (scorers) and live evals as code.")
  .version(VERSION)
  .option("--chdir <folder>", "work in this folder, from which all other paths then start")
  .hook("preAction", () => enter(program.opts<{ chdir?: string }>().chdir))
  // The two starts of Node are most of a small plan's time, and so overlap.
  .hook("preAction", async (_, command) => {
    if (PLANNING.includes(command.name()) && !command.opts().local)
      (await import("../engine/provider-process")).startProviderEarly();
  })
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Add --help to see what the command takes.");

declareInit(program);
declareInstallProvider(program);
declareValidate(program);
declarePlan(program);
declareTest(program);
declarePreview(program);
declareApply(program);
declareComment(program);
declareExport(program);
declareStatus(program);
declareServe(program);
declareCheckContract(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = 1;
  note(`Error: ${error instanceof Error ? error.message : String(error)}`);
}
