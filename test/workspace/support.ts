import { startWorkspace, type WorkspaceOptions } from "../../src/testing";

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export const afterTest = (cleanUp: () => unknown) => void cleanUps.push(cleanUp);

/** Paths without a leading slash are below /v1/observability. */
export function clientOf(url: string) {
  return async (method: string, path: string, body?: unknown, headers = {}) => {
    const response = await fetch(url + (path.startsWith("/") ? path : `/v1/observability/${path}`), {
      method,
      headers: { authorization: "Bearer evalform-local", "content-type": "application/json", ...headers },
      body: body instanceof Uint8Array || typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text && response.headers.get("content-type") === "application/json";
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
}

/** Takes the likely readings unless told otherwise, whatever EVALFORM_TEST_READING says. */
export async function open(options: WorkspaceOptions = {}) {
  const workspace = await startWorkspace({ readings: "likely", ...options });
  afterTest(workspace.close);
  return { ...workspace, call: clientOf(workspace.url) };
}

export const config = (prompt_template = "{{ policy }} {{ transcript }}", more = {}) => ({
  model: "mistral-small-latest",
  prompt_template,
  output_spec: { type: "numeric" as const, min: 1, max: 5 },
  ...more,
});

export const scorer = (name = "Refund accuracy", more = {}) => ({
  name,
  kind: "llm_judge" as const,
  config: config(),
  ...more,
});

export const liveEval = (slug: string, more = {}) => ({
  name: "Refund bot",
  selectors: [{ source_kind: "span" as const, filter: "service.name = 'refunds'" }],
  definitions: [{ slug }],
  ...more,
});
