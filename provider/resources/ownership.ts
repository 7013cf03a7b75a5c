// Nothing is adopted by name, and no object has two owners.
import { error, type Problem } from "../../src/model/problem";
import { idOf, joined, ours, say, type Words } from "../../src/model/words";

/** Of objects that have the resource's name. */
export function idsOf(ids: string[], separator = " and "): Words {
  return joined(
    ids.map((id) => idOf(id, ["name"])),
    separator,
  );
}

/** `ids` are those of the objects that have the name. `ways` are further ways out. */
export function nameTaken(title: Words, ids: string[], renamed: boolean, ways: Words[] = []): Problem {
  const fix = renamed
    ? "Choose another name. To swap two names, or pass one on, take two applies with a spare name between."
    : "If another resource gives up the name in this plan, take two applies: that one first. If this one is tainted, untaint it.";
  const message = say`${title}: the name is taken by ${idsOf(ids)}.`;
  const problem = error("name-taken", ["name"], message, joined([...ways, ours(fix)], "\n"));
  return renamed ? problem : { ...problem, offer: { id: ids[0]!, orMove: true } };
}

export function nameClaimedTwice(title: Words): Problem {
  return error(
    "claimed-twice",
    ["name"],
    say`${title}: two resources ask for this name.`,
    "Rename one, or use one in both places.",
  );
}

export function objectClaimedTwice(title: Words, id: string): Problem {
  const fix =
    "Each would undo the other's changes. Take one out of the code, and out of the state with `state rm`.";
  return error("claimed-twice", [], say`${title}: two resources manage ${idsOf([id])}.`, fix);
}

export function ambiguousName(title: Words, slugs: string[]): Problem {
  return error(
    "ambiguous-name",
    [],
    say`${title}: ${slugs.length} have this name: ${idsOf(slugs, ", ")}.`,
    "Name one of them by its slug or id.",
  );
}

export function scorerNameTaken(title: Words, slugs: string[], renamed: boolean): Problem {
  return nameTaken(title, slugs, renamed, [
    say`If it is another team's or built in, attach it through a data source.`,
  ]);
}
