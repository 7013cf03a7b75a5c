import { findingsOf } from "../../../src/features/traffic/findings";
import { replay } from "../../../src/features/traffic/replay";
import { ABSENT } from "../../../src/judging/rules";

/** One new live eval with one judge. */
export const liveEvalOf = ({
  filter = "",
  prompt = "{{ transcript }}",
  mapping = {},
  sampling = null,
  ...more
}) => ({
  stack: null,
  address: "evalform_live_eval.bot",
  name: "Bot",
  before: ABSENT,
  after: {
    running: true,
    filters: [filter].flat(),
    judges: [
      {
        id: "tone",
        name: "Tone",
        version: 1,
        config: { model: "m", prompt_template: prompt, output_spec: { type: "boolean" } },
        mapping,
        sampling,
      },
    ],
  },
  ...more,
});

export const findingsFor = async (code, source) => findingsOf(await replay([liveEvalOf(code)], source));

/** Does to the code what the findings say, word for word. */
export function following(findings, code) {
  const next = { prompt: "{{ transcript }}", ...code, mapping: { ...code.mapping } };
  const steps = findings.flatMap(({ detail }) => [
    ...detail.matchAll(/(Set the filter|Add to the prompt|Set in the mapping).*:((?:\n {2}.*)+)/g),
  ]);
  for (const [, step, block] of steps) {
    if (step === "Set the filter") next.filter = block.trim();
    else if (step === "Add to the prompt") next.prompt += block;
    else
      for (const [, variable, source] of block.matchAll(/(\w+) = "(.*)"/g)) next.mapping[variable] = source;
  }
  return next;
}
