import fc from "fast-check";
import { upgradeState } from "../../provider/framework/upgrade";
import type { ValueType } from "../../src/model/schema";
import { fromWire, pack, unpack } from "../../provider/protocol/values";
import { UNKNOWN } from "../../src/model/draft";

const type: ValueType = ["list", ["object", { text: "string", number: "number", map: ["map", "bool"] }]];
const maybe = (value: fc.Arbitrary<unknown>) => fc.oneof(value, fc.constantFrom(null, UNKNOWN));

test("any value survives the wire", () => {
  const member = fc.record(
    {
      text: maybe(fc.string({ unit: "binary", maxLength: 400, size: "max" }).map((text) => `\uFEFF${text}`)),
      number: maybe(
        fc
          .oneof(fc.maxSafeInteger(), fc.double({ noNaN: true, noDefaultInfinity: true }))
          .map((it) => it + 0),
      ),
      map: maybe(fc.dictionary(fc.stringMatching(/^[a-zé]+$/), maybe(fc.boolean()))),
    },
    { noNullPrototype: true },
  );
  const property = fc.property(fc.array(maybe(member)), (value) => {
    expect(fromWire(unpack(pack(value, type)), type)).toEqual(value);
  });
  fc.assert(property, { seed: 1 });
});

test("state passes through each migration from its version on", () => {
  const migrations = [(state: unknown) => [state, "first"], (state: unknown) => [state, "second"]];
  const upgraded = (version: number) =>
    Buffer.from(upgradeState(migrations, version, Buffer.from("0.10"))).toString();
  expect([0, 1, 2].map(upgraded)).toEqual(['[[0.1,"first"],"second"]', '[0.1,"second"]', "0.10"]);
  expect(() => upgraded(3)).toThrow("format 3");
});
