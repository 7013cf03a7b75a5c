// A chat server that gives the top of the scale, the first label or true, after a fixed time.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface ScriptedJudge {
  url: string;
  /** Above this many calls at once it answers 429. */
  most: number;
  answered: number;
  refused: number;
  close(): void;
}

interface Call {
  response_format?: {
    json_schema: { schema: { properties: { score?: { maximum: number }; label?: { enum?: string[] } } } };
  };
}

function answerTo({ response_format }: Call): object {
  const { score, label } = response_format?.json_schema.schema.properties ?? {};
  return { reason: "Scripted.", ...(score ? { score: score.maximum } : { label: label?.enum?.[0] ?? true }) };
}

export async function startJudge(callMs: number): Promise<ScriptedJudge> {
  let inFlight = 0;
  const server = createServer(async (request, response) => {
    const content = JSON.stringify(answerTo((await json(request)) as Call));
    if (inFlight >= judge.most) {
      judge.refused++;
      response.writeHead(429).end("{}");
      return;
    }
    inFlight++;
    await sleep(callMs);
    inFlight--;
    judge.answered++;
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const judge: ScriptedJudge = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    most: Infinity,
    answered: 0,
    refused: 0,
    close: () => server.close().closeAllConnections(),
  };
  return judge;
}
