// Serves the protocol's methods over gRPC.
import {
  create,
  fromBinary,
  toBinary,
  type DescMethod,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import {
  Server,
  status,
  type ConnectionInjector,
  type handleUnaryCall,
  type ServerCredentials,
} from "@grpc/grpc-js";
import { Provider } from "./generated/plugin_pb";

type Methods = typeof Provider.method;

export type Handlers = {
  [Name in keyof Methods]: (
    request: MessageShape<Methods[Name]["input"]>,
  ) => Promise<MessageInitShape<Methods[Name]["output"]>>;
};

const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const nothing = (): Buffer => Buffer.alloc(0);

function register(
  server: Server,
  { name, input, output }: DescMethod,
  handler: (request: never) => Promise<object>,
): void {
  const call: handleUnaryCall<never, object> = ({ request }, reply) => {
    handler(request).then(
      (response) => reply(null, response),
      (error: Error) => reply({ code: status.INTERNAL, details: error.message }),
    );
  };
  const serialize = (response: object): Buffer =>
    Buffer.from(toBinary(output, create(output, response as never)));
  server.register(
    `/${Provider.typeName}/${name}`,
    call,
    serialize,
    (bytes) => fromBinary(input, bytes) as never,
    "unary",
  );
}

export function grpcServer(
  handlers: Handlers,
  credentials: ServerCredentials,
  onShutdown: () => void,
): ConnectionInjector {
  const server = new Server({
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
    "grpc.enable_channelz": 0,
  });
  for (const method of Provider.methods)
    register(server, method, handlers[method.localName as keyof Methods]);

  const shutdown: handleUnaryCall<Buffer, Buffer> = (_, reply) => {
    reply(null, nothing());
    onShutdown();
  };
  server.register("/plugin.GRPCController/Shutdown", shutdown, nothing, nothing, "unary");
  // Left open and silent. An engine with no open call drops an idle connection, and with it the session.
  server.register("/plugin.GRPCStdio/StreamStdio", () => undefined, nothing, nothing, "serverStream");
  return server.createConnectionInjector(credentials);
}
