// Puts our provider's problems into words, as far as the engine's plan allows.
import { group } from "d3-array";
import { diagnostic, isFailure } from "../../../engine/diagnostic";
import { objectKey, type News } from "../../../engine/plugin/hosting";
import { storedResources, type PlanJson } from "../../../engine/plan-json";
import type { ReadDiagnostic } from "../../../engine/read-diagnostics";
import { detailOf, quotesOf, type Problem } from "../../../model/problem";
import { textIn, type View } from "../../../model/words";
import { viewsOf, type Circumstances } from "./secrets";

const NOTHING: View = () => false;

export function needsPlan({ problem, diagnostic }: ReadDiagnostic): boolean {
  return problem !== undefined && diagnostic.address !== null && quotesOf(problem).length > 0;
}

/** An object has an old address only if the state holds it. Undefined says that this is not known. */
function oldAddress({ offer }: Problem, plan: PlanJson | null): string | null | undefined {
  if (!offer || !plan) return undefined;
  const stored = storedResources(plan).find(
    ({ mode, values }) => mode === "managed" && (values as { id?: string }).id === offer.id,
  );
  return stored?.address ?? null;
}

/** Adds the warnings that the engine was spared. They have no line, so none of their code keeps one: which did is chance. */
export function withUnplaced(
  read: ReadDiagnostic[],
  unplaced: News["unplaced"],
  plan: PlanJson | null,
): ReadDiagnostic[] {
  const owners = group(
    plan?.resource_changes?.filter(({ mode }) => mode === "managed") ?? [],
    ({ type, change }) => objectKey(type, change.after ?? change.before ?? {}),
  );
  const codes = new Set<string | null>(unplaced.map(({ problem }) => problem.code));
  return [
    ...read.map(({ problem, diagnostic }) => ({
      problem,
      diagnostic:
        codes.has(diagnostic.code) && !isFailure(diagnostic) ? { ...diagnostic, source: null } : diagnostic,
    })),
    ...unplaced.map(({ key, problem }) => {
      const [owner, rival] = owners.get(key) ?? [];
      const address = owner && !rival ? owner.address : null;
      const { code, deferred } = problem;
      return {
        problem,
        diagnostic: { ...diagnostic("warning", code, ""), address, ...(deferred && { deferred }) },
      };
    }),
  ];
}

export function worded(
  all: ReadDiagnostic[],
  plan: PlanJson | null,
  circumstances: Circumstances,
): ReadDiagnostic[] {
  const viewOf = plan && viewsOf(plan, circumstances);
  return all.map(({ problem, diagnostic }) => {
    if (!problem) return { diagnostic };
    const { address, source } = diagnostic;
    const view = viewOf && address !== null ? viewOf(address) : NOTHING;
    // The line is that of the attribute, or else the block's first.
    const from = problem.path.slice(0, 1);
    const showsLine = from.length === 0 || view({ text: "", standIn: "", from });
    return {
      problem,
      diagnostic: {
        ...diagnostic,
        message: textIn(view, problem.message),
        detail: detailOf(problem, view, address ?? undefined, oldAddress(problem, plan)).trimEnd(),
        source: source && { ...source, text: showsLine ? source.text : "" },
      },
    };
  });
}
