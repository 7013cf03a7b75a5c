// data "evalform_scorer"
import { UNKNOWN, type Fields } from "../../../src/model/draft";
import { error, leftToPlan, type Problem } from "../../../src/model/problem";
import type { Scorer } from "../../../src/model/responses";
import { digestOf } from "../../../src/model/digest";
import { allComputed, defaulted, STRING, type Schema } from "../../../src/model/schema";
import { observedScorer } from "../../../src/model/scorer/state";
import { scorerSchema, UNREAD } from "../../../src/model/scorer/declaration";
import { quoted } from "../../../src/model/text";
import { quote, say } from "../../../src/model/words";
import { Failure, type DataSource } from "../../framework/resource";
import type { Session } from "../../session/session";
import { prompts } from "../prompts";
import { noSuchScorer, scorerByName, scorerBySlug } from "./read";

const { allow, unmanaged, workspace_id, ...shown } = scorerSchema.attributes;

const schema: Schema = {
  description: "The latest version of a scorer that is managed elsewhere, or built in.",
  attributes: {
    ...allComputed(shown),
    name: defaulted(STRING, "The scorer's exact name. Give this or `slug`."),
    slug: defaulted(STRING, "The scorer's identifier in the API. Give this or `name`."),
  },
};

interface Query {
  name: string | null;
  slug: string | null;
}

function check({ name, slug }: Fields<Query>): Problem[] {
  if (name === UNKNOWN || slug === UNKNOWN || (name === null) !== (slug === null)) return [];
  return [
    error(
      "invalid-value",
      [],
      "A scorer's data source takes either name or slug.",
      "Give exactly one of them.",
    ),
  ];
}

/** Stands in while offline. A data source may not answer with unknown values. */
function placeholder(query: Query): Scorer {
  const config = { model: "", prompt_template: "", output_spec: { type: "boolean" as const } };
  const slug = query.slug ?? `unread-${digestOf(query.name).slice(0, 8)}`;
  return { slug, name: query.name ?? slug, latest_version: { version: 1, config, variables: [] } };
}

export const scorerDataSource: DataSource<Session, Query> = {
  schema,
  check,

  async read({ session, report }, { name, slug }) {
    const [problem] = check({ name, slug });
    if (problem) throw new Failure(problem);
    const remote = session.remoteIfOnline;
    if (!remote) {
      report(
        leftToPlan(
          say`${quote(`Scorer ${quoted(name ?? slug!)}`, "This scorer")} is a data source: its mappings were not checked.`,
        ),
      );
      const state = observedScorer(placeholder({ name, slug }), null);
      return { ...state, ref: { ...state.ref, config_hash: UNREAD } };
    }
    const scorer = name === null ? await scorerBySlug(remote, slug!) : await scorerByName(remote, name);
    if (!scorer) throw noSuchScorer(remote, slug!);
    const state = observedScorer(scorer, null);
    if (!session.latest.has(state.slug))
      session.latest.set(state.slug, { version: state.version, isOurs: false });
    prompts.set(state.config_hash, state.prompt_template);
    return { ...state, name: name ?? state.name };
  },
};
