import fc from "fast-check";
import { addressesOf } from "../../src/engine/plugin/address";
import { sourcesIn } from "../../src/engine/plugin/sources";
import { tempFolder } from "../support/cli";

const requiring = (body: string) => `terraform {\n  required_providers {\n${body}\n  }\n}\n`;
const OURS = 'evalform = { source = "a.invalid/x/evalform" }';
const JSON_FORM = { terraform: [{ required_providers: { evalform: { source: "a.invalid/x/evalform" } } }] };

test.each<[string, Record<string, string>]>([
  ["one line", { "main.tofu": `terraform { required_providers { ${OURS} } }` }],
  ["CRLF and a BOM", { "main.tf": `\uFEFF${requiring(OURS).replaceAll("\n", "\r\n")}` }],
  ["JSON", { "cdk.tf.json": JSON.stringify(JSON_FORM) }],
  ["comments", { "main.tf": requiring(`# } "b.invalid/x/evalform"\n/* } */ ${OURS} // "c/evalform"`) }],
  ["other providers", { "main.tf": requiring(`aws = { source = "hashicorp/aws" }\n${OURS}`) }],
  ["a module of our name", { "a.tf": `${requiring(OURS)}module "m" { source = "github.com/x/evalform" }` }],
  [
    "local modules in a circle",
    {
      "a.tf": 'module "m" { source = "./m" }',
      "m/b.tf": `module "n" { source = "../" }\n${requiring(OURS)}`,
    },
  ],
  [
    "a fetched module",
    {
      ".terraform/modules/modules.json": '{"Modules":[{"Dir":"gone"},{"Dir":".terraform/modules/m"}]}',
      ".terraform/modules/m/main.tf": requiring(OURS),
    },
  ],
])("the source is found in a configuration with %s", (_, files) => {
  expect(sourcesIn(tempFolder(files))).toEqual(["a.invalid/x/evalform"]);
});

test.each([
  ["Registry.Example.invalid:443/Acme/evalform", ["registry.example.invalid/acme/evalform"]],
  ["localhost:8443/my-team/evalform", ["localhost:8443/my-team/evalform"]],
  ["acme/evalform", ["registry.terraform.io/acme/evalform", "registry.opentofu.org/acme/evalform"]],
  ["registry.terraform.io/hashicorp/evalform", []],
  ["acme/not-evalform", []],
])("%s stands for %j", (source, addresses) => {
  expect(addressesOf(source)).toEqual(addresses);
});

test("an address is always three plain folder names", () => {
  const part = fc.constantFrom("..", ".", "", "a", "a.b", "a:1", "A-b", "\n", '"', "evalform");
  fc.assert(
    fc.property(fc.array(part, { maxLength: 3 }), (parts) =>
      addressesOf([...parts, "evalform"].join("/")).every((it) => /^(\w[\w.:-]*\/){2}evalform$/.test(it)),
    ),
    { seed: 1, numRuns: 500 },
  );
});
