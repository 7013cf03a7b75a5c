import picocolors from "picocolors";
import { estimate } from "../../../src/features/traffic/estimate";
import { limitErrors } from "../../../src/features/traffic/limits";
import { trafficJson } from "../../../src/features/traffic/render/json";
import { trafficHeadline, trafficSections } from "../../../src/features/traffic/render/markdown";
import { trafficParagraphs } from "../../../src/features/traffic/render/text";
import { replay } from "../../../src/features/traffic/replay";
import { LIST_PRICES } from "../../../src/judging/prices";
import { liveEvalOf } from "./support";

/** A thousand spans in half a day, each with a prompt of a thousand tokens. */
async function moving(from, to, { models = [], seconds = 43_200, ...more } = {}) {
  const rule = (model) => {
    const { after } = liveEvalOf({ prompt: "word".repeat(1000) });
    Object.assign(after.judges[0].config, { model });
    return after;
  };
  const counts = await replay(
    [liveEvalOf({ before: rule(from), after: rule(to), ...more })],
    async (visit) => {
      visit(
        {
          traceId: "t",
          spanId: "s",
          name: "",
          resourceAttributes: {},
          scopeAttributes: {},
          spanAttributes: {},
        },
        1000,
      );
      return { read: 1000, total: 1000, seconds };
    },
  );
  return estimate([counts], null, { table: LIST_PRICES, models: new Map([[null, models]]) });
}
const textOf = (traffic) => trafficParagraphs(traffic, picocolors.createColors(false)).join();
const markdownOf = (traffic) =>
  trafficSections(traffic)
    .map(({ frame, items }) => frame(items[0].full))
    .join();

test("a move to a larger model shows in dollars, although the calls stay the same", async () => {
  const traffic = await moving("mistral-small-latest", "mistral-large-latest");
  // A million tokens in and 100,000 out: 0.15 + 0.06, then 0.50 + 0.15.
  expect(trafficJson(traffic).traffic).toMatchObject([
    {
      cost: { before: 0.21, after: 0.65 },
      output_tokens: { after: 100_000 },
      per_day: { cost: { after: 1.3 } },
    },
  ]);
  expect(trafficHeadline(traffic)).toEqual([
    "Estimated judge calls a day: 2,000 (unchanged).",
    "Estimated cost: $0.42 → $1.30 a day, $12.60 → $39.00 a month (3.1 times as much).",
  ]);
  expect(markdownOf(traffic)).toMatch(/Bot.*\| \$0.42 → \$1.30 \|\n\n.*list prices of October 2026/);
});

test("a sum that differs by rounding alone is unchanged", async () => {
  const traffic = await moving("mistral-small-latest", "mistral-small-latest");
  traffic.total.cost = { before: 0.1 + 0.2 + 0.3, after: 0.3 + 0.2 + 0.1 };
  expect(trafficHeadline(traffic)[1]).toContain("a month (unchanged)");
});

test("an alias costs what the workspace says it stands for", async () => {
  const models = [{ id: "mistral-large-4", aliases: ["mistral-large-latest"] }];
  expect(
    (await moving("mistral-small-latest", "mistral-large-latest", { models })).total.cost.after,
  ).toBeCloseTo(1.778);
});

test("a model with no price has an unknown cost, which meets no limit", async () => {
  const traffic = await moving("mistral-small-latest", "ft:ours");
  expect(traffic.total.cost.after).toBeNull();
  expect(textOf(traffic)).toMatch(/\$0.42 → unknown a day[^]*No price is known for "ft:ours"/);
  expect(limitErrors(traffic, { maxCost: 1e6 })).toMatchObject([
    { code: "cost-limit", detail: expect.stringContaining("--prices") },
  ]);
});

test("a sensitive model is not named", async () => {
  const traffic = await moving("ft:secret", "ft:secret", { sensitive: true });
  expect(textOf(traffic) + markdownOf(traffic) + JSON.stringify(trafficJson(traffic))).not.toContain(
    "secret",
  );
});

test("--max-cost is for a day", async () => {
  const traffic = await moving("mistral-small-latest", "mistral-large-latest");
  expect(limitErrors(traffic, { maxCost: 1.3 })).toEqual([]);
  expect(limitErrors(traffic, { maxCost: 1 })[0].message).toBe(
    "This plan would cost about $1.30 a day, and the limit is $1.",
  );
  expect(limitErrors(traffic, { maxCost: 1.299 })[0].message).toContain(
    "$1.3 a day, and the limit is $1.299",
  );
  const timeless = await moving("mistral-small-latest", "mistral-small-latest", { seconds: null });
  expect(trafficHeadline(timeless)[1]).toBe("Estimated cost: $0.21 on these spans (unchanged).");
  expect(limitErrors(timeless, { maxCost: 1 })[0].message).toContain("cannot be checked");
});
