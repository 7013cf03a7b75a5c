// Keeps users' text from driving the terminal, or the CI system that reads the output.

/** Control characters other than tab and line feed, and the marks that reverse the direction of text. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** The runners compare text by the rules of a language, which pass over characters such as a zero-width space. */
const UNSEEN = String.raw`[\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}]`;
const loosely = (word: string): string => [...word].map((letter) => `[${letter}]`).join(`${UNSEEN}*`);
const INDENT = String.raw`[\t\p{Zs}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}]*`;

/** Each alternative ends on a character without which there is no command. */
const LOG_COMMAND = new RegExp(
  [
    // GitHub Actions, and Gitea and Forgejo after it.
    `^${INDENT}(?=${loosely("::")}).`,
    // GitHub's older syntax, Azure Pipelines and TeamCity, anywhere in a line.
    `(?=${["##[", "##vso[", "##teamcity["].map(loosely).join("|")}).`,
    "travis_(?:fold|time):",
    // Buildkite's groups, which fold away what follows.
    String.raw`^(?=(?:---|\+\+\+|~~~|\^\^\^) ).`,
  ].join("|"),
  "gimu",
);

/** As JSON would write it, so that JSON stays valid and equal. */
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, escaped);
}

/** For a name, which must not forge a line of its own. */
export function printableLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n");
}

/** For whole lines on their way out. GitLab's and Jenkins's commands need characters that `printable` escapes. */
export function withoutLogCommands(text: string): string {
  return text.replace(LOG_COMMAND, (match) => match.slice(0, -1) + escaped(match.at(-1)!));
}
