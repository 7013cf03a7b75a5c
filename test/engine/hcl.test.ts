import fc from "fast-check";
import { ConfigFile } from "../../src/engine/hcl/config-file";
import { loadGrammar } from "../../src/engine/hcl/native";
import { literal, valuesIn } from "../../src/engine/hcl/syntax";
import { tempFolder, writeFiles } from "../support/cli";
import { text } from "../support/hcl";

const check = <T>(property: fc.IProperty<T>) => fc.assert(property, { seed: 7, numRuns: 300 });

beforeAll(loadGrammar);

const PIECES = [
  "$",
  "%",
  "1e3",
  '"',
  "\\",
  "{",
  "}",
  "${",
  "%{",
  "(",
  "]",
  "#",
  "//",
  "/*",
  "*/",
  "<<EOT\n",
  "\n",
  "\r\n",
  "\u2028",
  ",",
  "=",
  " ",
  "é",
  "a.b.c",
  'resource "x" "y" {',
];
const tricky = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((parts) => parts.join(""));

/** Each way to write text so that it is no code. */
const disguised = fc.oneof(
  tricky.map(text),
  tricky.map((it) => `"\${upper(${text(it)})}"`),
  tricky.map((it) => `<<-END\n${it.replace(/([$%])\{/g, "$1$1{")}\n  END`),
  tricky.map((it) => `1 # ${it.replaceAll("\n", "")}`),
  tricky.map((it) => `[ /* ${it.replaceAll("/", "")} */ ]`),
);

describe("the outline of a configuration", () => {
  const folder = tempFolder();
  const read = (name: string, content: string) => {
    writeFiles(folder, { [name]: content });
    return new ConfigFile(folder, name);
  };
  const gets = (it) => (it.kind === "get" ? [it] : it.operands.flatMap(gets));
  const referencesOf = (file: ConfigFile) =>
    file.items
      .flatMap(valuesIn)
      .flatMap(gets)
      .map((it) => file.textOf(it));

  test("sees through text and comments, and a removal keeps every other line in its place", () => {
    check(
      fc.property(fc.array(disguised, { minLength: 1, maxLength: 4 }), (values) => {
        const blocks = values.map(
          (value, index) => `resource "t" "n${index}" {\n  a = ${value}\n  b = var.x\n}\n`,
        );
        const file = read("main.tf", blocks.join(""));
        expect(file.items.map(({ words }) => words[2])).toEqual(values.map((_, index) => `n${index}`));
        expect(referencesOf(file)).toEqual(values.map(() => "var.x"));
        file.remove(file.items[0]);
        expect(file.edited()).toBe(blocks[0].replace(/[^\n]/g, " ") + blocks.slice(1).join(""));
      }),
    );
  });

  test("in JSON syntax, any removals leave valid JSON with the rest in it", () => {
    const local = fc.record({ value: tricky, remove: fc.boolean() });
    check(
      fc.property(fc.array(local, { minLength: 1 }), fc.constantFrom(0, 2), (locals, indent) => {
        const entries = locals.map(({ value }, index) => [`n${index}`, `\${f(${text(value)}, var.x)}`]);
        const source = JSON.stringify({ locals: Object.fromEntries(entries) }, null, indent);
        const file = read("main.tf.json", source);
        expect(referencesOf(file)).toEqual(locals.map(() => "var.x"));
        file.items[0].children.forEach((child, index) => locals[index].remove && file.remove(child));
        const kept = entries.filter((_, index) => !locals[index].remove);
        expect(JSON.parse(file.edited() ?? source)).toEqual({ locals: Object.fromEntries(kept) });
      }),
    );
  });

  test("gives a string's own text", () => {
    check(
      fc.property(tricky, (value) => {
        expect(literal(read("main.tf", `a {\n b = ${text(value)}\n}`).items[0], "b")).toBe(value);
      }),
    );
  });

  test.each([
    "1e3",
    "2.5E-3",
    "a.0.b",
    "a.*.b[0]",
    "a[*].b[0].c",
    "{ for k, v in a : k => v... if v }",
    "{\n a = b\n (c) = d\n}",
    "{\n a = b.c\n (c) = d\n}",
    "{ in = 1, if = 2, null = 3, format = 4 }",
    "<<EOT\nEOT",
    "<<EOT\nEOTX\nEO\nEOT",
    '"%{ for a in b ~} ${a} %{ endfor }"',
    "!a.b ? -c.d : (e).f",
    "provider::a::b(c...)",
  ])("takes %j", (value) => {
    const file = read("main.tf", `locals {\n a = ${value}\n b = var.x\n}\n`);
    expect(file.items[0].children.map(({ words }) => words)).toEqual([["a"], ["b"]]);
    expect(referencesOf(file).at(-1)).toBe("var.x");
  });

  test.each([
    ["main.tf has more than 4 million", "#".repeat(4_000_001)],
    ["main.tf:901: This nests", "a {\n".repeat(5000) + "}\n".repeat(5000)],
    ["main.tf:1: This nests", `a = ${"[".repeat(5000)}${"]".repeat(5000)}`],
  ])("past a limit says %j", (message, content) => {
    expect(() => referencesOf(read("main.tf", content))).toThrow(message);
  });

  test("of any text is a list, never a crash", () => {
    check(
      fc.property(fc.array(tricky), fc.constantFrom("main.tf", "main.tf.json"), (parts, name) => {
        expect(referencesOf(read(name, parts.join("")))).toEqual(expect.any(Array));
      }),
    );
  });
});
