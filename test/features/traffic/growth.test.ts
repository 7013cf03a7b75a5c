import { findingsFor } from "./support";

/** Each of 50 services has 20 spans, half of them in a form that `transcript` does not read. */
async function manyServices(visit) {
  for (let number = 0; number < 1000; number++) {
    const spanAttributes =
      number % 2 ? { "input.value": "Hi", "output.value": "Yes" } : { "gen_ai.input.messages": "Hi" };
    const resourceAttributes = { "service.name": `service-${Math.floor(number / 20)}` };
    visit(
      { traceId: "", spanId: "", name: "chat", resourceAttributes, scopeAttributes: {}, spanAttributes },
      1,
    );
  }
  return { read: 1000, total: 1000, seconds: 60 };
}

test("under an advised filter, a prompt is tried on a fair sample of 100, however many services there are", async () => {
  const findings = await findingsFor({ filter: "service.name = 'absent'" }, manyServices);
  const { message } = findings.find(({ code }) => code === "unread-content");
  expect(message).toMatch(
    /no-match advises, Tone misses what [3-6]\d of 100 spans tried hold in .*input\.value/,
  );
});
