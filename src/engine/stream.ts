// What the engine says while it plans or applies with `-json`: one message a line.
import type { EngineDiagnostic } from "./read-diagnostics";

interface Resource {
  addr: string;
  resource_type: string;
}

export interface Output {
  sensitive: boolean;
  action?: string;
  value?: unknown;
}

interface Message {
  type?: string;
  diagnostic?: EngineDiagnostic;
  hook?: { resource: Resource; action?: string; id_value?: string };
  outputs?: Record<string, Output>;
  state?: unknown;
}

/** The messages that ask for nothing beyond what we read of them. */
const FAMILIAR =
  /^(version|log|diagnostic|outputs|change_summary|planned_change|resource_drift|(apply|refresh|ephemeral_op)_\w+)$/;

export class Stream {
  diagnostics: EngineDiagnostic[] = [];
  /** Lines that are not JSON, such as those of a crash. */
  readonly stray: string[] = [];
  /** The data sources that were read. */
  readonly reads: { address: string; type: string; id: string | undefined }[] = [];
  /** The addresses of the resources that were applied. */
  readonly applied = new Set<string>();
  outputs: Record<string, Output> = {};
  refreshed = 0;
  /** Whether any resource changes, drifts, moves or is imported. */
  touchesResources = false;
  /** Whether the engine spoke of anything else, such as an action. */
  saysMore = false;
  /** The state, where the engine could write it neither to its backend nor to a file. */
  unsavedState: string | null = null;

  get changesOutputs(): boolean {
    return Object.values(this.outputs).some(({ action }) => action !== "noop");
  }

  take(line: string): void {
    let message: Message;
    try {
      message = JSON.parse(line) as Message;
    } catch {
      this.stray.push(line);
      return;
    }
    const { type, diagnostic, hook, outputs, state } = message;
    if (state) this.unsavedState = JSON.stringify(state);
    if (diagnostic) this.diagnostics.push(diagnostic);
    if (outputs) this.outputs = outputs;
    if (type === "planned_change" || type === "resource_drift") this.touchesResources = true;
    if (!FAMILIAR.test(type ?? "")) this.saysMore = true;
    if (type === "refresh_complete") this.refreshed++;
    if (type !== "apply_complete" || !hook) return;
    const { addr: address, resource_type } = hook.resource;
    if (hook.action === "read") this.reads.push({ address, type: resource_type, id: hook.id_value });
    else this.applied.add(address);
  }
}
