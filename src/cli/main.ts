#!/usr/bin/env node
// Declares every command. Each one's code is loaded only when it runs, so that start-up stays quick.
import { Command, Option } from "commander";
import { VERSION } from "../plugin/identity";
import { printable } from "../report/printable";
import { port, wholeNumber } from "./shared/arguments";

const program = new Command("evalform")
  .description("Mistral's LLM judges (scorers) and live evals as code.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see what the command takes.");

const localOption = new Option("--local", "use the local workspace under .evalform/, which needs no account");
const textOrJson = new Option("--format <format>").choices(["text", "json"]).default("text");
const STACKS = "stacks of a CDKTF app (default: all)";
const WINDOWS = ["1h", "24h", "7d", "30d"];
const callLimit = new Option("--max-judge-calls <n>", "fail above this many estimated calls a day").argParser(
  wholeNumber,
);
const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A command that hands this folder's code to Terraform or OpenTofu. */
function engineCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(new Option("--engine <program>", "terraform, tofu or a path").env("EVALFORM_ENGINE"))
    .option("--var <name=value>", "set a variable (repeatable)", collect)
    .option("--var-file <file>", "read variables from a file (repeatable)", collect);
}

/** One that also reads the state and the workspace. */
function planningCommand(name: string, description: string): Command {
  return engineCommand(name, description)
    .addOption(localOption)
    .option("--lock-timeout <duration>", "wait this long for the state's lock, such as 5m")
    .option(
      "--parallelism <n>",
      "resources at once (default: 100, or 10 beside other providers)",
      wholeNumber,
    );
}

/** One that can also try the plan on spans. */
function spanCommand(name: string, description: string): Command {
  return planningCommand(name, description)
    .option("--spans <file>", "spans to try it on: OTLP JSON or JSON Lines, gzipped or not")
    .addOption(
      new Option("--since <window>", "or a sample of the workspace's own spans")
        .choices(WINDOWS)
        .conflicts("spans"),
    );
}

/** One that writes the state and the workspace. */
function applyingCommand(name: string, description: string): Command {
  return planningCommand(name, description)
    .option("--auto-approve", "do not ask")
    .option("--state-persists", "under CI: the local state file is kept between runs");
}

program
  .command("init")
  .description("Start a repository in this folder, with a sample judge and CI workflows")
  .addOption(new Option("--language <language>").choices(["typescript", "hcl"]).default("typescript"))
  .addOption(new Option("--framework <name>", "for TypeScript").choices(["cdktf", "cdktn"]).default("cdktf"))
  .addOption(
    new Option("--backend <type>", "where the state is kept; CI needs a remote one")
      .choices(["local", "s3", "gcs", "azurerm", "pg"])
      .default("local"),
  )
  .option(
    "--backend-config <name=value>",
    "a setting of the backend, such as its bucket (repeatable)",
    collect,
  )
  .action(async (options) => (await import("./init")).init(options));

program
  .command("install-provider")
  .description("Make this folder ready for plain terraform or tofu")
  .action(async () => (await import("./install-provider")).install());

engineCommand("validate", "Run all checks that need no key, network or state")
  .argument("[stacks...]", STACKS)
  .addOption(textOrJson)
  .option("--strict", "fail on warnings too")
  .action(async (stacks, options) => (await import("./validate")).validate(stacks, options));

spanCommand("plan", "Show what apply would change")
  .argument("[stacks...]", STACKS)
  .addOption(callLimit)
  .addOption(new Option("--format <format>").choices(["text", "markdown", "json"]).default("text"))
  .option("--out <file>", "save the plan, for `apply FILE`")
  .option("--detailed-exitcode", "exit 2 when there is an action to take")
  .action(async (stacks, options) => (await import("./plan")).plan(stacks, options));

spanCommand("preview", "Show what each judge would read, or run its old and new version")
  .argument("[stacks...]", STACKS)
  .option("--live-eval <name>", "only those whose name or address holds this (repeatable)", collect)
  .option("--samples <n>", "spans for each live eval (default: 2, or 10 with --judge)", wholeNumber)
  .option("--judge", "run the judges, which sends them the spans and is billed")
  .option("--max-calls <n>", "the most chat completions that --judge makes", wholeNumber, 50)
  .option("--judge-url <url>", "a chat API (default: EVALFORM_JUDGE_URL, else the provider's server)")
  .option("--judge-model <name>", "use this model in place of each scorer's")
  .addOption(textOrJson)
  .action(async (stacks, options) => (await import("./preview")).preview(stacks, options));

applyingCommand("apply", "Plan, ask, and make the changes")
  .argument("[stacks or file...]", `${STACKS}, or a plan that --out saved`)
  .option("--expect <digest>", "apply without asking if the plan has this digest, else refuse")
  .action(async (words, options) => (await import("./apply")).apply(words, options));

applyingCommand("destroy", "Delete the live evals and forget the scorers")
  .argument("[stacks...]", STACKS)
  .action(async (stacks, options) => (await import("./apply")).destroy(stacks, options));

spanCommand("comment", "Plan, and keep the result in one comment on a GitHub pull request")
  .argument("[stacks...]", STACKS)
  .addOption(callLimit)
  .option("--pr <number>", "the pull request (default: the one that started this Actions run)", wholeNumber)
  .action(async (stacks, options) => (await import("./comment")).comment(stacks, options));

program
  .command("reviewed-digest")
  .description("Print the digest from the plan comment of the pull request that merged this commit")
  .argument("[stacks...]", "the stacks that were named to `comment`")
  .action(async (stacks) => (await import("./comment")).printReviewedDigest(stacks));

program
  .command("export")
  .description("Write a workspace into this folder as code, prompt files and imports")
  .argument("[patterns...]", "only names that hold one of these, or match one with * (default: all)")
  .addOption(
    new Option("--language <language>", "default: this folder's, else typescript").choices([
      "typescript",
      "hcl",
    ]),
  )
  .addOption(localOption)
  .action(async (patterns, options) => (await import("./export")).exportWorkspace(patterns, options));

program
  .command("status")
  .description("Show what runs, on which version, and whether scores arrive")
  .argument("[names...]", "only live evals whose name holds one of these (default: all)")
  .addOption(localOption)
  .addOption(new Option("--since <window>").choices(WINDOWS).default("24h"))
  .addOption(textOrJson)
  .option("--html <file>", "also write a page with charts and the newest results")
  .action(async (names, options) => (await import("./status")).status(names, options));

program
  .command("serve")
  .description("Serve this folder's local workspace: the API, span ingest and scoring")
  .option("--port <n>", "on 127.0.0.1; 0 takes a free one", port, 8787)
  .option("--judge-url <url>", "the chat API that scores spans (default: EVALFORM_JUDGE_URL)")
  .option("--judge-model <name>", "use this model in place of each scorer's")
  .action(async (options) => (await import("./serve")).serve(options));

program
  .command("check-contract")
  .description("Try evalform's assumptions about the API on a server. Leaves one scorer there for good")
  .addOption(
    new Option("--url <url>", "the server (default: MISTRAL_SERVER_URL, else Mistral's)").conflicts("local"),
  )
  .addOption(localOption)
  .addOption(textOrJson)
  .action(async (options) => (await import("./check-contract")).checkContractCommand(options));

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = 1;
  console.error(`Error: ${printable(error instanceof Error ? error.message : String(error))}`);
}
