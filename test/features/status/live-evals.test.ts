import { liveEvalOf } from "../../../src/features/status/live-evals";
import { studioLiveEval, studioScorer } from "../../support/hcl";
import { newWorkspace } from "../../support/project";

test.each([
  ["sampling", (config) => (config.sampling = { type: "tail" })],
  ["output", (config) => (config.definition.result_spec = { type: "rubric" })],
])("a live eval with an unknown type of %s gets no figures", async (_, spoil) => {
  const workspace = await newWorkspace();
  studioLiveEval(workspace, "Bot", studioScorer(workspace, "Tone"));
  const [row] = structuredClone(workspace.studio.liveEvals());
  expect(liveEvalOf(row, 0).judges).toHaveLength(1);
  spoil(row.pipeline_configs[0]);
  expect(liveEvalOf(row, 0).pipeline).toBeNull();
});
