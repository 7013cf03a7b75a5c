// Nothing is adopted by name, and no object has two owners.
import { error, type Problem } from "../../src/model/problem";

/** `ids` are those of the objects that have the name. `ways` are further ways out. */
export function nameTaken(title: string, ids: string[], renamed: boolean, ways: string[] = []): Problem {
  const fix = renamed
    ? "Choose another name. To swap two names, or pass one on, take two applies with a spare name between."
    : "If this run frees the name, take two applies. If the resource is tainted, untaint it.";
  const message = `${title}: the name is taken by ${ids.join(" and ")}.`;
  const problem = error("name-taken", ["name"], message, [...ways, fix].join("\n"));
  return renamed ? problem : { ...problem, offer: { id: ids[0]!, orMove: true } };
}

export function nameClaimedTwice(title: string): Problem {
  return error(
    "claimed-twice",
    ["name"],
    `${title}: two resources ask for this name.`,
    "Rename one, or use one in both places.",
  );
}

export function objectClaimedTwice(title: string, id: string): Problem {
  const fix =
    "Each would undo the other's changes. Take one out of the code, and out of the state with `state rm`.";
  return error("claimed-twice", [], `${title}: two resources manage ${id}.`, fix);
}

export function ambiguousName(title: string, slugs: string[]): Problem {
  return error(
    "ambiguous-name",
    [],
    `${title}: ${slugs.length} have this name: ${slugs.join(", ")}.`,
    "Name one of them by its slug or id.",
  );
}

export function scorerNameTaken(title: string, slugs: string[], renamed: boolean): Problem {
  return nameTaken(title, slugs, renamed, [
    "If it is another team's or built in, attach it through a data source.",
  ]);
}
