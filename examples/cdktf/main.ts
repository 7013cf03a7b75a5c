// Three judges on the traffic of two support bots. examples/hcl declares the same in HCL.
import { App, TerraformOutput, TerraformStack } from "cdktf";
import { EvalformProvider, LiveEval, Output, Prompt, Sampling, Scorer } from "evalform";
import { join } from "node:path";

const app = new App();
const stack = new TerraformStack(app, "support");
new EvalformProvider(stack, "mistral");

const accuracy = new Scorer(stack, "accuracy", {
  name: "Refund accuracy",
  description: "Does the refund advice agree with the policy?",
  model: "mistral-medium-latest",
  prompt: Prompt.fromFile(join(__dirname, "prompts/refund-accuracy.j2")),
  output: Output.numeric(1, 5),
  params: { temperature: 0, topP: 1, randomSeed: 7 },
});

const tone = new Scorer(stack, "tone", {
  name: "Tone",
  model: "mistral-small-latest",
  prompt: Prompt.fromFile(join(__dirname, "prompts/tone.j2")),
  output: Output.categorical(["friendly", "neutral", "rude"]),
});

const personalData = new Scorer(stack, "personal_data", {
  name: "Personal data leak",
  model: "mistral-small-latest",
  prompt: Prompt.fromFile(join(__dirname, "prompts/personal-data.j2")),
  output: Output.boolean(),
});

const refunds = new LiveEval(stack, "refunds", {
  name: "Refund bot",
  description: "Accuracy and tone of refund conversations.",
  filter: "service.name = 'refunds' AND gen_ai.operation.name = 'chat'",
  scorers: [
    {
      scorer: accuracy,
      mapping: { policy: "app.refund_policy", order_total: "app.order_total" },
      sampling: Sampling.probabilistic(20),
    },
    // The same tenth of the users every time, so that their whole sessions are judged.
    { scorer: tone, sampling: Sampling.attributeHash("user.id", 10) },
  ],
});

new LiveEval(stack, "helpdesk", {
  name: "Help desk",
  filter: "service.name = 'helpdesk' AND gen_ai.operation.name = 'chat'",
  scorers: [
    { scorer: tone, sampling: Sampling.probabilistic(5) },
    { scorer: personalData, mapping: { answer: "output_messages" } },
  ],
});

// The name under which dashboards find the scores.
new TerraformOutput(stack, "accuracy_results", { value: refunds.evaluationName(accuracy) });

app.synth();
