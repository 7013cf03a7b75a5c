// A titled section of a comment, and its rank when room runs out.
import { folded } from "./escape";
import { GAP, type Section } from "./fit";

/** What is cut last comes first. */
export const RANK = { grave: 0, changes: 1, diffs: 2 };

/** A section of more items would push the next one off the screen. */
export const MOST_UNFOLDED = 15;

/** `title` is our own text. */
export function titled(title: string, section: Omit<Section, "frame">, lead?: string): Section {
  const count = section.items.length;
  const frame = (body: string): string => {
    const text = lead ? lead + GAP + body : body;
    const folds = count > MOST_UNFOLDED && section.rank !== RANK.grave;
    return folds ? folded(`<b>${title}</b> (${count})`, text) : `#### ${title}${GAP}${text}`;
  };
  return { ...section, frame };
}
