// The plan's advice on each instrumentation's spans, pasted into HCL. The offline checks must accept it too.
import { join } from "node:path";
import { following } from "../features/traffic/support";
import { PROVIDER_HCL, runCli, tempFolder, writeFiles } from "../support/cli";
import { attach, liveEval, prompted, selectors } from "../support/hcl";

const START = {
  filter: "service.name = 'my-service' AND gen_ai.operation.name = 'chat'",
  prompt: "Question: {{ question }}\nAnswer: {{ answer }}",
  mapping: { question: "input_messages", answer: "output_messages" },
};

function project(name) {
  const folder = tempFolder();
  const spans = join(__dirname, "../features/traffic/instrumentations", `${name}.jsonl`);
  return async (command, { filter, prompt, mapping }) => {
    const attached = attach("s", { mapping: JSON.stringify(mapping) });
    const blocks = [prompted("s", prompt), liveEval("l", [attached], { selectors: selectors(filter) })];
    writeFiles(folder, { "main.tf": [PROVIDER_HCL, ...blocks].join("\n") });
    const { code, stdout, stderr } = await runCli(folder, [
      ...command.split(" "),
      "--local",
      "--spans",
      spans,
    ]);
    expect({ code, stdout, stderr }).toMatchObject({ code: 0 });
    return stdout;
  };
}

test.each(["mistral-sdk", "openllmetry", "openinference", "vercel6", "vercel7"])(
  "on %s it ends in a clean plan, and a preview that shows the conversation",
  async (name) => {
    const run = project(name);
    let code = START;
    for (let round = 0; ; round++) {
      const { diagnostics } = JSON.parse(await run("plan --format json", code));
      if (diagnostics.length === 0) break;
      if (round === 3) expect(diagnostics).toEqual([]);
      code = following(diagnostics, code);
    }
    const preview = await run("preview --samples 10", code);
    for (const words of [
      "You are the refund bot",
      "Can I return order A17?",
      "age_days",
      "I am sorry about that",
    ])
      expect(preview).toContain(words);
  },
  120_000,
);

test("on otel-openai it says that the spans hold no conversation", async () => {
  expect(await project("otel-openai")("plan", START)).toContain("The spans hold no conversation");
});
