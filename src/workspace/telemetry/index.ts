// Spans in, scores out. It is loaded by the first request that needs it, which a plan or an apply never sends.
import * as z from "zod";
import { Judge } from "../../judging/judge";
import type { Call, Reply } from "../http";
import type { Settings } from "../settings";
import type { Store } from "../store";
import { aggregate } from "./aggregate";
import { exportReply, readBatch } from "./ingest";
import { Retained, type Indexed, type Row } from "./retained";
import { EVALUATION_FIELDS, ownerIds, savedEvaluation, savedSpan, SPAN_FIELDS, spanEntry } from "./rows";
import { feed, type Table } from "./search";
import { Worker } from "./worker";

export type TableName = "spans" | "span_evaluations";

// Spans and scores are let go together, or coverage would compare the scores of a week with the spans of a day.
const savedRecord = z.union([savedSpan, savedEvaluation]);
type SavedRecord = z.infer<typeof savedRecord>;

function indexed(record: SavedRecord, owner: Row): Indexed {
  if ("traceId" in record) return { ...spanEntry(record, owner), shelves: ["spans"] };
  const shelves = ["scores", record.evaluation_name];
  return { time: Date.parse(record.timestamp), row: { ...owner, ...record }, shelves };
}

/** `evalform status` asks about each judge in turn, and should not read all scores each time. */
function shelfOfScores(conjuncts: string[]): string {
  const names = conjuncts.map((term) => /^evaluation_name = ["'](judge:[\w-]+)["']$/.exec(term)?.[1]);
  return names.find(Boolean) ?? "scores";
}

export class Telemetry {
  readonly worker: Worker;
  private readonly records: Retained<SavedRecord>;
  private readonly tables: Record<TableName, Table>;

  constructor(
    store: Store,
    private readonly settings: Settings,
  ) {
    const owner = ownerIds(store.workspaceId);
    const file = settings.file?.replace(/(\.jsonl?)?$/, ".telemetry.jsonl");
    this.records = new Retained(file, savedRecord, (record) => indexed(record, owner));
    this.tables = {
      spans: { fields: SPAN_FIELDS, entries: () => this.records.entries("spans") },
      span_evaluations: {
        fields: EVALUATION_FIELDS,
        entries: (conjuncts) => this.records.entries(shelfOfScores(conjuncts)),
      },
    };
    this.worker = new Worker(
      store,
      settings.judge ? new Judge(settings.judge) : null,
      (record) => this.records.add([{ record, line: JSON.stringify(record) }]),
      settings.onScoringFailure,
    );
  }

  async ingest(call: Call): Promise<Reply> {
    const { accepted, rejected } = await readBatch(call);
    this.records.add(accepted);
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
