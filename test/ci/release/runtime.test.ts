// What the executable's runtime could do differently from Node. Signals are among the acceptance tests.
import { existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { writeFiles } from "../../support/cli";
import { scorer } from "../../support/hcl";
import { newStack } from "../../support/stack";
import { listen, serveHttps, unpackExecutable } from "./support";

const executable = unpackExecutable();
const CREATE = [["POST", "scorers", expect.anything()]];

async function behindHttps() {
  const stack = Object.assign(await newStack(), { executable }).write(scorer("s"));
  const { port, ca } = await serveHttps((incoming, response) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, host: "localhost" } };
    incoming.pipe(
      request(stack.workspace.url + incoming.url, options, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
      ),
    );
  });
  Object.assign(stack.env, { MISTRAL_SERVER_URL: `https://localhost:${port}`, NODE_EXTRA_CA_CERTS: "" });
  return { stack, port, ca };
}

test("a private CA is not trusted unasked", async () => {
  const { stack } = await behindHttps();
  expect((await stack.apply()).findings[0].text).toMatch(/certificate/);
  expect(stack.workspace.requests).toEqual([]);
});

test.each(["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"])("%s names a private CA", async (variable) => {
  const { stack, ca } = await behindHttps();
  stack.env[variable] = ca;
  await stack.converges(CREATE);
});

test("HTTPS goes through the proxy, which gets its own password and no key", async () => {
  const { stack, port, ca } = await behindHttps();
  const tunnels = new Set<string>();
  const proxy = createServer().on("connect", ({ url, headers }, socket) => {
    tunnels.add(`${url} ${headers["proxy-authorization"]} ${headers.authorization}`);
    const server = connect(port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const [from, to] of [
      [socket, server],
      [server, socket],
    ])
      from.on("error", () => to.destroy()).pipe(to);
  });
  Object.assign(stack.env, {
    MISTRAL_SERVER_URL: "https://mistral.invalid",
    HTTPS_PROXY: `http://me:secret@127.0.0.1:${await listen(proxy)}`,
    NODE_EXTRA_CA_CERTS: ca,
  });
  await stack.converges(CREATE);
  expect([...tunnels]).toEqual([`mistral.invalid:443 Basic ${btoa("me:secret")} undefined`]);
});

test("a .env or bunfig.toml in the folder is not read", async () => {
  const stack = Object.assign(await newStack(), { executable }).write(scorer("s"));
  writeFiles(stack.folder, {
    ".env": "EVALFORM_OVERRIDE=offline\n",
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": 'require("fs").writeFileSync("ran", "");',
  });
  await stack.converges(CREATE);
  expect(existsSync(join(stack.folder, "ran"))).toBe(false);
});
