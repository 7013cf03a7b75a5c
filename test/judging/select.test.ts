import { compilePrompt } from "../../src/judging/prompt";
import { Reservoir, seededRandom } from "../../src/judging/spans/reservoir";
import { compileSelectors, isSampled } from "../../src/judging/spans/select";
import { messages } from "../support/spans";

const DRAWS = 20_000;
const users = Array.from({ length: DRAWS }, (_, id) => ({ "user.id": `user-${id}` }));
const byUser = (percentage) => ({ type: "attribute_hash", attribute: "user.id", percentage });

/** Within four standard deviations of the binomial's mean. */
function expectShare(count, share, draws = DRAWS) {
  expect(Math.abs(count - draws * share)).toBeLessThanOrEqual(4 * Math.sqrt(draws * share * (1 - share)));
}

test("selectors are ORed, and one without a filter selects all", () => {
  const selects = compileSelectors([{ filter: "a = 1" }, { filter: "b = 1" }]);
  expect([{ a: 1 }, { b: 1 }, {}].map(selects)).toEqual([true, true, false]);
  expect(compileSelectors([{ filter: "a = 1" }, { filter: null }])({})).toBe(true);
});

test.each([0.5, 10, 100 / 3, 100])("both kinds of sampling keep %d in a hundred", (percentage) => {
  const random = seededRandom(11);
  expectShare(
    users.filter((user) => isSampled({ type: "probabilistic", percentage }, user, random)).length,
    percentage / 100,
  );
  expectShare(users.filter((user) => isSampled(byUser(percentage), user)).length, percentage / 100);
});

test("a hash keeps its users when the rate rises, and never takes a span without the attribute", () => {
  const cohort = users.filter((user) => isSampled(byUser(10), user));
  expect(cohort.filter((user) => isSampled(byUser(20), user))).toEqual(cohort);
  expect(isSampled(byUser(100), {})).toBe(false);
  expect(isSampled(byUser(100), { "user.id": 0 })).toBe(true);
});

test("a reservoir is as likely to keep a late span as an early one", () => {
  const reservoir = new Reservoir(1000);
  const random = seededRandom();
  for (let item = 0; item < DRAWS; item++) {
    const place = reservoir.placeFor(random());
    if (place >= 0) reservoir.items[place] = item;
  }
  expectShare(reservoir.items.filter((item) => item < DRAWS / 4).length, 0.25, 1000);
});

describe("a prompt", () => {
  const span = {
    "gen_ai.input.messages": messages("user", "Hi"),
    "gen_ai.output.messages": messages("assistant", "Hello"),
    "app.name": "{{ 7 }}",
  };

  test("is filled from each kind of source", () => {
    const mapping = {
      a: "transcript",
      b: "input_messages",
      c: "output_messages",
      d: "app.name",
      e: "missing",
      f: "constructor",
    };
    expect(compilePrompt("{{ a }}|{{ b }}|{{ c }}|{{ d }}|{{ e }}|{{ f is defined }}", mapping)(span)).toBe(
      "user: Hi\nassistant: Hello|user: Hi|assistant: Hello|{{ 7 }}||False",
    );
  });

  test("keeps its built-ins, whatever is mapped", () => {
    expect(compilePrompt("{{ transcript }}", { transcript: "app.name" })(span)).toBe(
      "user: Hi\nassistant: Hello",
    );
  });
});
