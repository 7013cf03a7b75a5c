import { Pace } from "../../src/api/http/pace";

/** Sends requests one by one, on a clock of its own, to a server that lets `limit` through in each window. */
function simulate(requests: number, refuses: (now: number) => number | undefined) {
  let [now, refused] = [0, 0];
  const pace = new Pace(1000, () => now);
  for (let passed = 0; passed < requests;) {
    const gapMs = Math.max(pace.send(), 1);
    const waitMs = refuses(now);
    if (waitMs === undefined) {
      pace.passed(now);
      passed++;
    } else {
      pace.refused();
      refused++;
    }
    now += Math.max(gapMs, waitMs ?? 0);
  }
  return { seconds: now / 1000, refused };
}

function windows(limit: number, windowMs: number, saysWhen: boolean) {
  let [end, used] = [0, 0];
  return (now: number) => {
    if (now >= end) [end, used] = [now + windowMs, 0];
    if (++used <= limit) return undefined;
    return saysWhen ? Math.ceil((end - now) / 1000) * 1000 : 300;
  };
}

test.each([
  [5, 1000, true],
  [5, 1000, false],
  [60, 1000, true],
  [100, 60_000, true],
])(
  "at %i in %i ms (Retry-After: %s), few requests are refused and little time is lost",
  (limit, ms, saysWhen) => {
    const requests = limit * 100;
    const { seconds, refused } = simulate(requests, windows(limit, ms, saysWhen));
    expect(refused).toBeLessThan(requests / (ms > 1000 ? 50 : 25));
    expect(seconds).toBeLessThan(1.35 * 100 * (ms / 1000));
  },
);

test("a stray refusal is soon forgotten", () => {
  for (const seconds of [0.3, 40]) {
    let count = 0;
    const run = simulate(1000, () => (++count === 3 ? seconds * 1000 : undefined));
    expect(run.seconds - seconds).toBeLessThan(10);
  }
});
