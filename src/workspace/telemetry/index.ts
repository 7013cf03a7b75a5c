// Spans in, scores out. It is loaded by the first request that needs it, which a plan or an apply never sends.
import type { Span } from "../../scoring/span";
import { Judge } from "../../scoring/judge";
import type { Call, Reply } from "../http";
import type { Settings } from "../settings";
import type { Store } from "../store";
import { aggregate } from "./aggregate";
import { exportReply, readBatch } from "./ingest";
import { Retained } from "./retained";
import { EVALUATION_FIELDS, ownerIds, savedEvaluation, savedSpan, SPAN_FIELDS, spanEntry } from "./rows";
import { feed, type Table } from "./search";
import { Worker } from "./worker";

export type TableName = "spans" | "span_evaluations";

export class Telemetry {
  readonly worker: Worker;
  private readonly spans: Retained<Span>;
  private readonly tables: Record<TableName, Table>;

  constructor(
    store: Store,
    private readonly settings: Settings,
  ) {
    const owner = ownerIds(store.workspaceId);
    const beside = (name: string): string | undefined =>
      settings.file?.replace(/(\.jsonl?)?$/, `.${name}.jsonl`);
    this.spans = new Retained(beside("spans"), savedSpan, (span) => spanEntry(span, owner));
    const scores = new Retained(beside("scores"), savedEvaluation, (score) => ({
      time: Date.parse(score.timestamp),
      row: { ...owner, ...score },
    }));
    this.tables = {
      spans: { fields: SPAN_FIELDS, entries: () => this.spans.entries() },
      span_evaluations: { fields: EVALUATION_FIELDS, entries: () => scores.entries() },
    };
    this.worker = new Worker(
      store,
      settings.judge ? new Judge(settings.judge) : null,
      (record) => scores.add([{ record, line: JSON.stringify(record) }]),
      settings.onScoringFailure,
    );
  }

  async ingest(call: Call): Promise<Reply> {
    const { accepted, rejected } = await readBatch(call);
    this.spans.add(accepted);
    const warning = this.worker.take(accepted);
    return exportReply(call, rejected.length, rejected[0] ?? warning ?? "");
  }

  search(name: TableName, call: Call): Reply {
    return { status: 200, body: { [name]: feed(this.tables[name], call, this.settings.readings) } };
  }

  aggregate(name: TableName, call: Call): Reply {
    return { status: 200, body: aggregate(this.tables[name], call, this.settings.readings) };
  }
}
