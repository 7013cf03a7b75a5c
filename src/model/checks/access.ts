// What the workspace says of the key and its models, held against what the code asks for.
import { error, NOT_CHECKED, warning, type Problem } from "../problem";
import type { Model, Whoami } from "../responses";
import { didYouMean } from "../suggest";
import { quoted } from "../text";
import { aside, ours, quote, say, type Words } from "../words";

/** By Mistral's model cards. Only a real workspace's list can say more. */
const RETIRED = /^(mistral-small-2506|mistral-medium-2508|magistral-(small|medium)-(latest|25\d\d))$/;

function namesOf({ id, aliases }: Model): string[] {
  return [id, ...(aliases ?? [])];
}

/** With `samples`, the list is the local workspace's, and a real workspace may have more. */
export function checkModel(title: Words, name: string, models: Model[], samples = false): Problem[] {
  const subject = quote(`model ${quoted(name)}`, "its model");
  const usable = models.filter(({ capabilities, archived }) => capabilities.completion_chat && !archived);
  const model = usable.find(({ id }) => id === name) ?? usable.find(({ aliases }) => aliases?.includes(name));
  if (!model) {
    const hint = aside(didYouMean(name, usable.flatMap(namesOf)));
    if (samples && !RETIRED.test(name) && !models.flatMap(namesOf).includes(name)) {
      return [
        warning(NOT_CHECKED, ["model"], say`${title}: the local workspace does not know ${subject}.${hint}`),
      ];
    }
    const why = RETIRED.test(name) ? say` Mistral has retired it.` : hint;
    const message = say`${title}: this workspace cannot chat with ${subject}.${why}`;
    return [
      error(
        "unknown-model",
        ["model"],
        message,
        "Every judge call would fail. Choose a chat model from GET /v1/models.",
      ),
    ];
  }
  if (!model.deprecation) return [];
  const message = say`${title}: ${subject} is deprecated as of ${ours(model.deprecation.slice(0, 10))}.`;
  const next = quote(model.deprecation_replacement_model ?? "a current model", "a current model");
  const fix = say`The judge stops when it is retired. Move to ${next}.`;
  return [warning("deprecated-model", ["model"], message, fix)];
}

export function checkTier(title: Words, { organization }: Whoami): Problem[] {
  const tier = organization?.org_tier;
  if (tier == null || tier === "E") return [];
  const message = say`${title} cannot be created: online evaluation is for Enterprise organizations, and this key's is of tier ${ours(quoted(tier))}.`;
  return [
    error(
      "not-enterprise",
      [],
      message,
      "Use the key of an Enterprise organization, or try the code with --local.",
    ),
  ];
}

export function checkUserKey(title: Words, { principal }: Whoami): Problem[] {
  if (principal.principal_type !== "service_account") return [];
  const message = say`${title} cannot be created: live evals need a user's key, and this one is a service account's.`;
  const fix = "Use the key of a user with the Workspace Admin or Observability Viewer role.";
  return [error("service-account-key", [], message, fix)];
}
