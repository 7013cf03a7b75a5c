// Runs the judges of a preview on its spans, within a cap on calls.
import { group } from "d3-array";
import type { MistralApi } from "../../api/client";
import type { Connection } from "../../engine/plugin/hosting";
import { Comparison, type Matchup, type Version } from "../../judging/comparison";
import type { Judge } from "../../judging/judge";
import { compilePrompt } from "../../judging/prompt";
import type { JudgeRule } from "../../judging/rules";
import { mergeAttributes } from "../../judging/spans/span";
import { sameMapping } from "../../model/live-eval/normal";
import { configHash } from "../../model/scorer/hash";
import type { Caller } from "../shared/caller";
import { plural } from "../shared/words";
import { maskedModels, runComparison, withJudges, type JudgeOptions } from "../test/judges";
import type { JudgePreview, Sample } from "./preview";

export interface Work {
  preview: JudgePreview;
  connections: Connection[];
}

function versionOf({ config, mapping }: JudgeRule): Version<Sample> | null {
  if (!config) return null;
  const render = compilePrompt(config.prompt_template, mapping);
  return { config, prompt: ({ span }) => render(mergeAttributes(span)) };
}

/** Also notes the models in the preview. The deployed version runs only if it would be asked something else. */
function matchupOf(preview: JudgePreview, judge: Judge): Matchup<Sample> | null {
  const [before, proposed] = [preview.deployed && versionOf(preview.deployed), versionOf(preview.proposed)];
  if (!proposed) return null;
  const asked = ({ config }: Version<Sample>): string =>
    configHash({ ...config, model: judge.modelFor(config) });
  const alike =
    before &&
    asked(before) === asked(proposed) &&
    sameMapping(preview.deployed!.mapping, preview.proposed.mapping);
  const deployed = alike ? null : before;
  preview.models = {
    deployed: deployed && judge.modelFor(deployed.config),
    proposed: judge.modelFor(proposed.config),
    masked: before && maskedModels(judge, before.config, proposed.config),
  };
  return { judge, deployed, proposed };
}

/** Fills in the samples' verdicts. Judges that change come first, and take turns, so that a cap leaves each some spans. */
export function runJudges(
  work: Work[],
  options: JudgeOptions & { maxCalls: number; api?: MistralApi },
  caller: Caller,
): Promise<void> {
  return withJudges(options, async (judgeFor) => {
    const all = work.flatMap(({ preview, connections }) => {
      const matchup = matchupOf(preview, judgeFor(connections));
      const calls = matchup?.deployed ? 2 : 1;
      const unchanged = Number(preview.unchanged);
      return matchup
        ? preview.samples.map((sample, turn) => ({ matchup, sample, calls, unchanged, turn }))
        : [];
    });
    let left = options.maxCalls;
    const within = all
      .sort((a, b) => a.unchanged - b.unchanged || a.turn - b.turn)
      .filter(({ calls }) => (left -= calls) >= 0);
    if (left < 0) {
      const cut = `${all.length - within.length} of ${plural(all.length, "sample")}`;
      caller.note(
        `--max-calls ${options.maxCalls} leaves out ${cut}. All would take --max-calls ${options.maxCalls - left}.`,
      );
    }

    const comparison = new Comparison();
    const trials = [...group(within, ({ matchup }) => matchup)].flatMap(([matchup, some]) =>
      comparison.add(
        matchup,
        some.map(({ sample }) => sample),
      ),
    );
    await runComparison(comparison, options, caller);
    for (const { item, deployed, proposed } of trials)
      item.verdicts = { deployed: deployed[0]?.verdict, proposed: proposed[0]!.verdict! };
  });
}
