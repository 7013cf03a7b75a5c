// A rule-based stand-in for a judge, to try `evalform test` on the Tone example with no account. It is no model, and
// its results say nothing about one. It looks for a few phrases in the assistant's last message, and gives the label
// whose line in the prompt names what it found.
//   node examples/stand-in-judge.mjs      prints the URL for --judge-url
import { createServer } from "node:http";
import process from "node:process";
import { json } from "node:stream/consumers";

const SIGNS = {
  blames: /you should have|your own fault/i,
  mocks: /do I look like|genius/i,
  dismisses: /not my problem|stop bothering|do not care/i,
  acknowledges: /sorry|I understand/i,
  "is polite": /./,
};

function verdictOn(prompt, labels) {
  const lines = prompt.split("\n");
  const message = lines.findLast((line) => line.startsWith("assistant: ")) ?? "";
  for (const [sign, phrases] of Object.entries(SIGNS)) {
    const label = labels.find((it) =>
      lines.some((line) => line.startsWith(`${it}: `) && line.includes(sign)),
    );
    if (label && phrases.test(message)) return { reason: `By rule, not by a model: it ${sign}.`, label };
  }
  return null;
}

const server = createServer(async (request, response) => {
  const body = await json(request).catch(() => null);
  const labels = body?.response_format?.json_schema?.schema?.properties?.label?.enum;
  const verdict = labels && verdictOn(body.messages[0].content, labels);
  const reply = verdict
    ? { choices: [{ message: { role: "assistant", content: JSON.stringify(verdict) } }] }
    : { message: "The rule-based stand-in judges tone, and nothing else" };
  response.writeHead(verdict ? 200 : 400).end(JSON.stringify(reply));
});
server.listen(0, "127.0.0.1", () => process.stdout.write(`http://127.0.0.1:${server.address().port}\n`));
