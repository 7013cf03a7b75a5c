// What `init` did, and what is left for the user to do.
import { printable } from "../shared/printable";
import type { InitResult } from ".";
import { indented, RUN, stepsAfter } from "./steps";
import { checkName } from "./workflows";

const listed = (words: string[]): string => new Intl.ListFormat("en-GB").format(words);

function nextSteps({ install, localState, hadCode, keptWorkflows, place, environments }: InitResult): string {
  const names = environments.map(({ name }) => name);
  const [first] = names;
  const unbound = environments.filter(({ workspace }) => workspace === null).map(({ name }) => name);
  const plans = (first ? names : [null]).map((name) => checkName(place, "plan", name));
  const checks = [checkName(place, "validate"), ...plans].map((name) => `"${name}"`);
  return stepsAfter(install, [
    keptWorkflows && "To have a workflow that was kept written anew, delete it and run this again.",
    // Code that is there may read scorers that only its own workspace has.
    hadCode
      ? `Check the code, with no account:${indented([`${RUN} validate`])}`
      : `Try it on the local workspace, with no account:${indented([`${RUN} apply --local`])}`,
    !hadCode && unbound.length > 0 && `In the code, name the Mistral workspace of ${listed(unbound)}.`,
    hadCode &&
      `Make sure that the provider names its workspace${first ? " for each environment" : ""}, so that a key of any other is refused.`,
    hadCode &&
      first !== undefined &&
      "TF_WORKSPACE gives each environment a state of its own. If you have applied this code, first move its state to one of them, as evalform's docs/ci.md describes.",
    `Set MISTRAL_API_KEY, and see what would change in your workspace:${indented([`${first ? `TF_WORKSPACE=${first} ` : ""}${RUN} plan`])}`,
    localState && "Replace the local backend in the code: CI refuses to apply with its state in a file.",
    first
      ? `Commit everything. Create a GitHub environment for ${listed(names)}, with its own secret MISTRAL_API_KEY, and add those of the state backend.`
      : "Commit everything, and add the repository secret MISTRAL_API_KEY and those of the state backend.",
    `Require the checks ${listed(checks)}.`,
  ]);
}

export function renderInit(result: InitResult): string {
  const lines = [
    ...(result.hadCode ? ["This folder has code already, so it gets no sample and no backend."] : []),
    ...result.files.map(({ path, written }) => `${written ? "wrote" : "kept "}  ${path}`),
    `\nNext:\n${nextSteps(result)}`,
  ];
  return printable(lines.join("\n"));
}
