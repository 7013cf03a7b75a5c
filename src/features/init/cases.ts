// The first cases of a new repository, for its sample judge.
import type { Files } from "./project";

const CASES = `# Synthetic cases for the Helpfulness judge, written and labelled by a model. Replace them with your own:
#   evalform preview --since 24h --save-cases cases/helpfulness.csv
- id: hours
  input: When are you open on Saturday?
  output: From ten to four.
  expected: 5
- id: reset
  input: How do I reset my password?
  output: Choose "Forgot password" on the login page, and follow the link that we email you.
  expected: 5
- id: curt
  input: Do you ship to Norway?
  output: Obviously we do.
  expected: 5
  note: The tone must not count.
- id: price-only
  input: What does express delivery cost, and how long does it take?
  output: It costs 9 euros.
  expected: 3
- id: colour-only
  input: Which colours and sizes does the coat come in?
  output: It comes in black and green.
  expected: 3
- id: off-topic
  input: How do I cancel my order?
  output: Our summer sale starts next week.
  expected: 1
- id: only-polite
  input: Why was I charged twice?
  output: Thank you for your message. We value your feedback.
  expected: 1
- id: earlier-question
  messages:
    - { role: user, content: Is the lamp in stock? }
    - { role: assistant, content: It is. }
    - { role: user, content: Which bulb does it take? }
    - { role: assistant, content: The lamp is in stock. }
  expected: 1
`;

export const SAMPLE_CASES: Files = { "cases/helpfulness.yaml": CASES };
