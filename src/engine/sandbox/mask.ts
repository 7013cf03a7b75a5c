// Tells HCL's code from its text, so that nothing inside a prompt or a comment is taken for a block or a reference.

const IN_CODE = /(?:#|\/\/)[^\n]*|\/\*[^]*?(?:\*\/|$)|"|<<-?([\p{L}_][\p{L}\p{N}_-]*)\r?\n|[{}]/gu;
const IN_QUOTES = /\\[^]|\$\$\{|%%\{|[$%]\{|"/g;
const IN_BARE_TEMPLATE = /\$\$\{|%%\{|[$%]\{/g;

function inHeredoc(marker: string): RegExp {
  return new RegExp(String.raw`${IN_BARE_TEMPLATE.source}|(?<=\n)[ \t]*${marker}(?=[ \t\r]*(?:\n|$))`, "g");
}

/**
 * The source with spaces for its comments and literal text, each character in its place. Quotes stay, and a
 * heredoc stands in parentheses. `template` reads it as the inside of a string, as JSON syntax has them.
 */
export function maskText(source: string, start: "code" | "template" = "code"): string {
  const modes = [start === "code" ? IN_CODE : IN_BARE_TEMPLATE];
  let mask = "";
  let position = 0;
  for (;;) {
    const mode = modes.at(-1)!;
    mode.lastIndex = position;
    const match = mode.exec(source);
    const skipped = source.slice(position, match?.index);
    mask += mode === IN_CODE ? skipped : " ".repeat(skipped.length);
    if (!match) return mask;

    const [token, marker] = match;
    let kept = "";
    if (mode === IN_CODE) {
      if (marker) modes.push(inHeredoc(marker));
      else if (token === '"') modes.push(IN_QUOTES);
      else if (token === "{") modes.push(IN_CODE);
      else if (token === "}" && modes.length > 1) modes.pop();
      kept = marker ? "(" : /^["{}]/.test(token) ? token : "";
    } else if (token === "${" || token === "%{") {
      modes.push(IN_CODE);
      kept = "{";
    } else if (!/^[\\$%]/.test(token)) {
      modes.pop();
      kept = token === '"' ? token : ")";
    }
    mask += kept.padStart(token.length);
    position = match.index + token.length;
  }
}
