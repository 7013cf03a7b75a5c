// What a plan shows of provisioners, and what of the code its digest takes with them.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readProvisioners } from "../../src/engine/provisioners";
import { writeFiles } from "../support/cli";

async function read(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "provisioners-"));
  writeFiles(folder, files);
  const modules = new Map([
    ["a", "m"],
    ["b", "m"],
  ]);
  return readProvisioners(folder, modules).finally(() => rmSync(folder, { recursive: true }));
}

const running = (command: string, more = "") =>
  `resource "x" "y" {\n${more}\nprovisioner "local-exec" { command = ${command} }\n}\n`;
const call = (name: string, value: string) => `module "${name}" {\nsource = "./m"\nc = "${value}"\n}\n`;
const inJson = (provisioner: unknown, more = {}) =>
  JSON.stringify({ resource: { x: { y: { provisioner } } }, ...more });

test.each<[string, (value: string, other: string) => Record<string, string>]>([
  ["for_each", (v) => ({ "main.tf": running("each.value", `for_each = { k = "${v}" }`) })],
  ["a file whose name starts with #", (v) => ({ "#main.tf": running(`"${v}"`) })],
  ["a module's default", (v) => ({ "m/main.tf": `variable "c" { default = "${v}" }\n${running("var.c")}` })],
  [
    "a module's output",
    (v) => ({ "main.tf": running("module.a.c"), "m/main.tf": `output "c" { value = "${v}" }\n` }),
  ],
  [
    "swapped arguments",
    (v, w) => ({ "main.tf": call("a", v) + call("b", w), "m/main.tf": running("var.c") }),
  ],
  ["a file", (v) => ({ "m/main.tf": running('file("${path.module}/c")'), "m/c": v })],
  [
    "a template in a local, in JSON",
    (v) => ({
      "main.tf.json": inJson([{ "local-exec": { command: "${local.l}" } }], {
        locals: { l: '${templatefile("c", {})}' },
      }),
      c: v,
    }),
  ],
])("follows a command that comes through %s", async (_, files) => {
  const texts = async (value: string, other: string) =>
    (await read(files(value, other))).map((it) => it.texts);
  expect(await texts("one", "two")).toEqual(await texts("one", "two"));
  expect(await texts("one", "two")).not.toEqual(await texts("two", "one"));
});

test("takes nothing that the command does not read", async () => {
  const [{ names, texts }] = await read({
    "main.tf": `locals {\na = var.a\nb = var.b\n}\n${running("local.a")}`,
  });
  expect([names.has("var.a"), names.has("var.b"), texts.length]).toEqual([true, false, 2]);
});

test("shows each one in JSON by itself, with when it runs and whether it overrides", async () => {
  const both = [{ "local-exec": { command: "a" } }, { "local-exec": { command: "b", when: "destroy" } }];
  expect(await read({ "a_override.tf.json": inJson(both) })).toMatchObject([
    { runsOn: "create", isOverride: true, shown: 'provisioner "local-exec" { command = "a" }' },
    { runsOn: "delete" },
  ]);
});

test("hides a connection, and nothing after it", async () => {
  const code =
    'resource "x" "y" {\nprovisioner "remote-exec" {\nconnection { password = "p" }\ninline = ["rm"]\n}\n}\n';
  expect(await read({ "main.tf": code })).toMatchObject([
    { shown: 'provisioner "remote-exec" { connection …, inline = ["rm"] }' },
  ]);
});

test("hides what the code calls sensitive", async () => {
  const [{ shown }] = await read({ "main.tf": running('sensitive("login hunter2")') });
  expect(shown).toBe('provisioner "local-exec" { command … }');
});
