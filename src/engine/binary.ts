// Finds Terraform or OpenTofu. We never download one.
import { resolve } from "node:path";
import which from "which";

const INSTALL =
  "Install OpenTofu (https://opentofu.org/docs/intro/install/) or Terraform (https://developer.hashicorp.com/terraform/install)";

export function findEngine(wanted: string | undefined): string {
  for (const name of wanted ? [wanted] : ["terraform", "tofu"]) {
    const path = which.sync(name, { nothrow: true });
    if (path) return resolve(path);
  }
  const missing = wanted ? `The engine "${wanted}" was not found` : "Neither terraform nor tofu is on PATH";
  throw new Error(`${missing}. ${INSTALL}, or name the program with --engine.`);
}
