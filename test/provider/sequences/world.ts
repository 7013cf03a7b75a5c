// One stack's code and its workspace, and how each kind of edit changes them.
import type { Workspace } from "../../../src/workspace";
import { CONFIG, studioEdit, studioScorer } from "../../support/hcl";
import { THEIRS, type Code, type Engine, type Refs } from "./engine";
import { LIVE_EVALS, SCORERS, type CodeEdit, type StudioEdit } from "./steps";

export const promptOf = (variant: number) => `Version ${variant}: {{ transcript }}`;
export const filterOf = (variant: number) => `app.tier = ${variant}`;

export class World {
  readonly blocks = Object.fromEntries(
    [...SCORERS, ...LIVE_EVALS].map((address) => [
      address,
      {
        present: true,
        name: address,
        /** Of the prompt, or of the filter. */
        variant: 1,
        percentage: 1,
        enabled: null as boolean | null,
        attached: address === "l1" ? ["s1", THEIRS] : ["s1", "s2"],
        holds: {} as Record<string, number>,
      },
    ]),
  );
  /** Of each version that was seen running, by "slug version". */
  readonly prompts = new Map<string, string>();
  private edits = 0;

  constructor(
    readonly workspace: Workspace,
    private readonly engine: Engine,
  ) {
    studioScorer(workspace, THEIRS);
    workspace.catchUp();
  }

  attachedTo(address: string): string[] {
    const attached = this.blocks[address]!.attached.filter((scorer) => this.blocks[scorer]?.present ?? true);
    return attached.length > 0 ? attached : [THEIRS];
  }

  code(): Code {
    const present = Object.entries(structuredClone(this.blocks)).filter(([, block]) => block.present);
    return new Map(
      present.map(([address, { name, variant, percentage, enabled, holds }]) => {
        const common = { name, description: null, allow: null };
        const attached = this.attachedTo(address);
        const evaluate = (refs: Refs) =>
          SCORERS.includes(address)
            ? { ...common, ...CONFIG, prompt_template: promptOf(variant), params: null }
            : {
                ...common,
                enabled,
                selectors: [{ source_kind: null, filter: filterOf(variant) }],
                definitions: attached.map((scorer) => ({
                  scorer: refs.get(scorer),
                  mapping: null,
                  sampling: { type: "probabilistic", percentage },
                  hold_version: holds[scorer] ?? null,
                })),
              };
        return [address, evaluate];
      }),
    );
  }

  editCode(edit: CodeEdit): void {
    const address = "resource" in edit ? edit.resource : "liveEval" in edit ? edit.liveEval : edit.scorer;
    const block = this.blocks[address]!;
    if (edit.kind === "prompt" || edit.kind === "filter") block.variant = edit.variant;
    if (edit.kind === "rename") block.name = `${address} ${++this.edits}`;
    if (edit.kind === "toggle") block.present = !block.present;
    if (edit.kind === "sample") block.percentage = edit.variant;
    if (edit.kind === "enable") block.enabled = edit.enabled;
    if (edit.kind === "attach") {
      const others = block.attached.filter((scorer) => scorer !== edit.scorer);
      block.attached = others.length < block.attached.length ? others : [edit.scorer, ...others];
    }
    if (edit.kind === "hold") {
      const running = this.engine.state.get(address)?.state.pins[0]?.scorer_version;
      block.holds =
        running && Object.keys(block.holds).length === 0 ? { [this.attachedTo(address)[0]!]: running } : {};
    }
  }

  /** Reads show it at once: no client can allow for another's write that it cannot see. */
  editInStudio(edit: StudioEdit): void {
    this.edit(edit);
    this.workspace.catchUp();
  }

  private edit(edit: StudioEdit): void {
    const { studio } = this.workspace;
    const address = "resource" in edit ? edit.resource : "liveEval" in edit ? edit.liveEval : edit.scorer;
    const scorer = studio.scorers().findLast(({ name }) => name.startsWith(address));
    const liveEval = studio.liveEvals().findLast(({ name }) => name.startsWith(address));
    const description = `Edit ${++this.edits}`;
    if (scorer && edit.kind === "prompt") studioEdit(this.workspace, scorer.slug, promptOf(edit.variant));
    if (scorer && edit.kind === "describe") studio.editScorer(scorer.slug, { description });
    if (!liveEval) return;
    if (edit.kind === "describe") studio.updateLiveEval(liveEval.id, { description });
    if (edit.kind === "pause") studio.updateLiveEval(liveEval.id, { enabled: !liveEval.enabled });
    if (edit.kind === "delete") studio.deleteLiveEval(liveEval.id);
    if (edit.kind === "recopy") {
      studio.updateLiveEval(liveEval.id, {
        definitions: liveEval.pipeline_configs.map((it) => ({ slug: it.scorer_slug })),
      });
    }
  }

  /** Each entry reads "live eval's id, scorer's slug, version". */
  running(): string[] {
    return this.workspace.studio.liveEvals().flatMap(({ id, pipeline_configs }) =>
      pipeline_configs.map((it) => {
        this.prompts.set(`${it.scorer_slug} ${it.scorer_version}`, it.definition.prompt);
        return `${id} ${it.scorer_slug} ${it.scorer_version}`;
      }),
    );
  }
}
