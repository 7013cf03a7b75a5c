// What becomes of an app's references from one stack to another.
import { digestOf } from "../../model/digest";
import { LIVE_EVAL_TYPE } from "../../model/live-eval/declaration";
import { UNREAD, type ScorerRef } from "../../model/scorer/declaration";
import { addressOf, valuesIn, withoutTemplates, type Expression } from "../hcl/syntax";
import type { Module } from "./module";

const READER = "data.terraform_remote_state.cross-stack-reference-input-";

/** `stateFiles` are by the name of the stack. */
export function readLocalStates(root: Module, stateFiles: [string, string][]): void {
  // The app drops from a name what the engine does not allow there.
  const files = new Map(stateFiles.map(([stack, file]) => [READER + stack.replace(/[^\w-]/g, ""), file]));
  for (const block of root.blocks("data").filter((it) => it.file.isJson)) {
    const path = files.get(addressOf(block));
    if (path)
      block.file.replace(
        block,
        JSON.stringify({ backend: "local", config: { path: withoutTemplates(path) } }),
      );
  }
}

function scorersIn({ kind, operands }: Expression): Expression[] {
  return operands.flatMap((it, at) =>
    kind === "object" && at % 2 === 1 && operands[at - 1]!.text === "scorer" ? it : scorersIn(it),
  );
}

/** Without the state, another stack's scorer is left to the plan, as a data source's is. */
export function leaveRefsUnread(root: Module): void {
  for (const block of root
    .blocks("resource")
    .filter((it) => it.file.isJson && it.words[1] === LIVE_EVAL_TYPE)) {
    for (const scorer of valuesIn(block).flatMap(scorersIn)) {
      const code = block.file.textOf(scorer);
      if (!code.startsWith(`"\${${READER}`)) continue;
      const slug = `unread-${digestOf(code).slice(0, 8)}`;
      const facts = { output: "", variables: {}, reads_conversation: false };
      const ref: ScorerRef = { slug, name: slug, version: 1, config_hash: UNREAD, ...facts };
      block.file.replace(scorer, JSON.stringify(ref));
    }
  }
}
