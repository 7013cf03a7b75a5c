// A workspace is shared, and Mistral may add kinds of live eval that evalform does not know.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { attach, liveEval, scorer, studioLiveEval, studioScorer } from "../support/hcl";
import { runCli } from "../support/cli";
import { newStack } from "../support/stack";

/** Passes everything on, and gives the live eval of this name a sampling from the future. */
function gateway(target, name) {
  const spoil = (_, value) =>
    value?.name === name && value.pipeline_configs
      ? { ...value, pipeline_configs: [{ ...value.pipeline_configs[0], sampling: { type: "reservoir" } }] }
      : value;
  return createServer(async (request, response) => {
    const body = await buffer(request);
    const reply = await fetch(target + request.url, {
      method: request.method,
      headers: { authorization: request.headers.authorization, "content-type": "application/json" },
      body: body.length > 0 ? body : undefined,
    });
    response.writeHead(reply.status, { "content-type": "application/json" });
    response.end(JSON.stringify(await reply.json(), spoil));
  });
}

test("another team's live eval of an unknown form stops neither apply nor status, and keeps its name", async () => {
  const stack = await newStack();
  studioLiveEval(stack.workspace, "bot2", studioScorer(stack.workspace, "Theirs"));
  const server = gateway(stack.workspace.url, "bot2");
  await once(server.listen(0, "127.0.0.1"), "listening");
  stack.env.MISTRAL_SERVER_URL = `http://127.0.0.1:${server.address().port}`;
  try {
    const blocks = [scorer("s"), liveEval("bot", [attach("s")])];
    await stack.given(...blocks);
    await stack.isSettled();

    const status = await runCli(stack.folder, ["status", "--format", "json"], stack.env);
    expect(JSON.parse(status.stdout)).toMatchObject({
      live_evals: [{ name: "bot" }],
      notes: [expect.stringContaining('"bot2" is left out')],
    });

    await stack.write(...blocks, liveEval("bot2", [attach("s")])).refuses(["name-taken"]);
  } finally {
    server.close().closeAllConnections();
  }
});
