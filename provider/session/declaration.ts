// The provider block.
import { optional, STRING, type InputOf, type Schema } from "../../src/model/schema";

const attributes = {
  api_key: {
    ...optional(STRING, "The workspace's API key. Defaults to `MISTRAL_API_KEY`."),
    sensitive: true,
  },
  server_url: optional(
    STRING,
    "Defaults to `MISTRAL_SERVER_URL`, else `https://api.mistral.ai`. Plain HTTP is for loopback only.",
  ),
  workspace: optional(STRING, "The workspace's name or id. A key of any other is refused before any write."),
};

export const providerSchema: Schema = {
  description: "Manages the scorers and live evals of one Mistral workspace.",
  attributes,
};

export type ProviderConfig = InputOf<typeof attributes>;
