// The provider's bundle, which is run by Node as it is, and compiled into the executables.
import { build, type BuildOptions } from "esbuild";
import { bundledIn, type Bundled } from "./bundled";

const NO_NODE =
  "This copy of the evalform provider is a script and needs Node 20 or later on PATH. Install Node, or use the executable of a release.";

export const provider: BuildOptions = {
  entryPoints: ["provider/main.ts"],
  outfile: "dist/provider/main.js",
  // gRPC loads it for channelz and load reports alone, which we do not serve.
  external: ["@grpc/proto-loader"],
  minify: true,
  // The second line is code to the shell and a comment to Node. Of a failed start the engine shows stdout alone.
  banner: {
    js: `#!/bin/sh\n":" //; command -v node >/dev/null && exec node "$0" "$@"; echo "${NO_NODE}"; exit 1`,
  },
};

export async function providerPackages(): Promise<Bundled[]> {
  const { metafile } = await build({
    ...provider,
    bundle: true,
    platform: "node",
    write: false,
    metafile: true,
  });
  return bundledIn(Object.keys(metafile.inputs));
}
