import { CallLimiter } from "../../src/judging/call-limiter";

const timing = { backoffMs: 250, rateLimitMs: 300_000 };
const CALL_MS = 200;

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** 400 calls, 32 at once, in simulated time. `admits` is told how many are being served. */
async function simulate(limiter, admits, retryAfterMs = 0) {
  const tally = { answered: 0, refused: 0, lost: 0, ms: 0 };
  let [left, serving] = [400, 0];
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const attempt = async () => {
    limiter.sending();
    const sentAt = performance.now();
    if (!admits(serving)) {
      await wait(5);
      tally.refused++;
      return limiter.refused("read", sentAt, retryAfterMs) ? "again" : "lost";
    }
    serving++;
    await wait(CALL_MS);
    serving--;
    limiter.passed("read", sentAt);
    return "answered";
  };
  const start = performance.now();
  const worker = async () => {
    while (left-- > 0) {
      let outcome = "again";
      while (outcome === "again") outcome = await limiter.run("read", attempt);
      tally[outcome]++;
      tally.ms = performance.now() - start;
    }
  };
  await Promise.all([...Array.from({ length: 32 }, worker), jest.runAllTimersAsync()]);
  return tally;
}

test.each([1, 4, 16])("a server that takes %i calls at once is kept busy", async (most) => {
  const { answered, ms } = await simulate(new CallLimiter(timing), (serving) => serving < most);
  expect(answered).toBe(400);
  expect(ms).toBeLessThan((1.1 * 400 * CALL_MS) / most);
});

test("stray refusals cost little", async () => {
  let calls = 0;
  const { answered, ms } = await simulate(new CallLimiter(timing), () => ++calls % 40 !== 0);
  expect(answered).toBe(400);
  expect(ms).toBeLessThan((1.3 * 400 * CALL_MS) / 32);
});

test("a limit a second is kept to, with few refusals", async () => {
  const used = new Map();
  const admits = () => {
    const second = Math.floor(performance.now() / 1000);
    return used.set(second, (used.get(second) ?? 0) + 1).get(second) <= 10;
  };
  const { answered, refused, ms } = await simulate(new CallLimiter(timing), admits);
  expect(answered).toBe(400);
  expect(refused).toBeLessThan(120);
  expect(ms).toBeLessThan(1.3 * 40_000);
});

test("Retry-After is obeyed while other calls are being served", async () => {
  const arrivals = [];
  await simulate(new CallLimiter(timing), () => arrivals.push(performance.now()) !== 32, 3000);
  expect(arrivals[32] - arrivals[31]).toBeGreaterThanOrEqual(3000);
});

test("a server that refuses every call is given up", async () => {
  expect(await simulate(new CallLimiter(timing), () => false)).toMatchObject({ answered: 0, lost: 400 });
});
