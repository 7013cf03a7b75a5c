// The provider's schema, as the engine reads it from the built bundle.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findEngine } from "../../src/engine/binary";
import { PROVIDER_NAME, PROVIDER_SOURCE } from "../../src/engine/plugin/identity";
import { installProvider } from "../../src/engine/plugin/install";

export type AttributeType =
  string | ["list" | "map", AttributeType] | ["object", Record<string, AttributeType>];

export interface Attribute {
  type?: AttributeType;
  nested_type?: { nesting_mode: "single" | "list"; attributes: Record<string, Attribute> };
  description?: string;
  required?: boolean;
  optional?: boolean;
  sensitive?: boolean;
}

export interface Schema {
  block: { description?: string; attributes: Record<string, Attribute> };
}

export interface ProviderSchema {
  provider: Schema;
  resource_schemas: Record<string, Schema>;
  data_source_schemas: Record<string, Schema>;
}

export function readSchema(): ProviderSchema {
  const engine = findEngine(process.env.EVALFORM_ENGINE);
  const cwd = mkdtempSync(join(tmpdir(), "evalform-schema-"));
  const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
  try {
    const terraform = { required_providers: { [PROVIDER_NAME]: { source: PROVIDER_SOURCE } } };
    writeFileSync(join(cwd, "main.tf.json"), JSON.stringify({ terraform }));
    installProvider(cwd);
    const run = (...args: string[]): string =>
      execFileSync(engine, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
    run("init");
    return JSON.parse(run("providers", "schema", "-json")).provider_schemas[PROVIDER_SOURCE];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
