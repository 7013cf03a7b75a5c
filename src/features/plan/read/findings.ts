// Puts our provider's problems into words, as far as the engine's plan allows.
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
