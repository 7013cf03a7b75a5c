// Each way in which an engine gets the executable.
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { assetName, sign } from "../../../scripts/release/assets";
import { sha256 } from "../../../src/engine/plugin/hashes";
import { PROVIDER_SOURCE, VERSION } from "../../../src/engine/plugin/identity";
import { LOCK_FILE, readLocks } from "../../../src/engine/plugin/lock-file";
import { sh } from "../../package/support";
import { CLI, PROVIDER_HCL, tempFolder, writeFiles } from "../../support/cli";
import { scorer } from "../../support/hcl";
import { newStack, PLATFORM } from "../../support/stack";
import { ENGINES, machine, RELEASE, serveHttps, ZIP } from "./support";

const MIRROR = join(RELEASE, "mirror");
const SUMS = assetName("SHA256SUMS");
const [os, arch] = PLATFORM.split("_");
const { hashes } = JSON.parse(readFileSync(join(MIRROR, PROVIDER_SOURCE, `${VERSION}.json`), "utf8"))
  .archives[PLATFORM];
const tampered = join(tempFolder(), ZIP);
const signed = tempFolder();
let publicKey: string;

beforeAll(async () => {
  // A valid zip, with one more file.
  cpSync(join(RELEASE, ZIP), tampered);
  await sh(tempFolder({ extra: "" }), `zip -q -g "${tampered}" extra`);

  const env = { GNUPGHOME: tempFolder(), GPG_PASSPHRASE: "throwaway" };
  const create = '--batch --passphrase throwaway --quick-generate-key "test@example.invalid" rsa2048 sign';
  cpSync(join(RELEASE, SUMS), join(signed, SUMS));
  try {
    publicKey = await sh(signed, `gpg ${create}\ngpgconf --reload gpg-agent\ngpg --armor --export`, env);
    sign(signed, "test@example.invalid", { ...process.env, ...env });
  } finally {
    await sh(signed, "gpgconf --kill gpg-agent", env);
  }
});

/** Serves the mirror under /mirror/, and the assets as a registry does. `files` replace those of their name. */
async function serve(files: Record<string, string> = {}) {
  const registry = () => ({
    "/.well-known/terraform.json": { "providers.v1": "/v1/" },
    "/v1/acme/evalform/versions": {
      versions: [{ version: VERSION, protocols, platforms: [{ os, arch }] }],
    },
    [`/v1/acme/evalform/${VERSION}/download/${os}/${arch}`]: {
      ...{ protocols, os, arch, filename: ZIP, download_url: `/${ZIP}` },
      shasum: sha256(readFileSync(files[ZIP] ?? join(RELEASE, ZIP))),
      ...{ shasums_url: `/${SUMS}`, shasums_signature_url: `/${SUMS}.sig` },
      signing_keys: { gpg_public_keys: [{ ascii_armor: publicKey }] },
    },
  });
  const manifest = JSON.parse(readFileSync(join(RELEASE, assetName("manifest.json")), "utf8"));
  const protocols = manifest.metadata.protocol_versions;
  const answers = registry();
  const { port, ca } = await serveHttps(({ url }, response) => {
    const path = files[basename(url!)] ?? join(url!.endsWith(".sig") ? signed : RELEASE, url!);
    const body = answers[url!] ? JSON.stringify(answers[url!]) : existsSync(path) ? readFileSync(path) : null;
    response.writeHead(body ? 200 : 404, { "content-type": "application/json" }).end(body);
  });
  const mirror = `https://localhost:${port}/mirror/`;
  const config = `provider_installation {\n  network_mirror {\n    url = "${mirror}"\n  }\n}\n`;
  return { mirror, config, source: `localhost:${port}/acme/evalform`, env: { SSL_CERT_FILE: ca } };
}

async function project(source = PROVIDER_SOURCE) {
  const stack = await newStack();
  const use = (it: string) =>
    writeFiles(stack.folder, { "main.tf": PROVIDER_HCL.replace(PROVIDER_SOURCE, it) + scorer("s") });
  use(source);
  const run = (script: string, ...envs: object[]) =>
    sh(stack.folder, script, Object.assign({}, stack.env, ...envs));
  return { stack, use, run };
}

describe.each(ENGINES)("%s", (engine) => {
  const APPLY = `${engine} init\n${engine} apply -auto-approve`;
  const SETTLED = `${engine} init\n${engine} plan -detailed-exitcode`;

  test("installs from a network mirror, through a plugin cache, after `providers lock`", async () => {
    const { mirror, config, env } = await serve();
    const { stack, run } = await project();
    const user = { ...machine({ ".terraformrc": config }), ...env, TF_PLUGIN_CACHE_DIR: tempFolder() };
    await run(`${engine} providers lock -net-mirror=${mirror}`, user);
    expect(readLocks(stack.folder)).toContain(hashes[0]);
    await run(APPLY, user);
    expect(stack.writes()).toHaveLength(1);
  });

  test("installs from a registry with its signature checked, and the state moves to that address", async () => {
    const { source, env } = await serve();
    const { stack, use, run } = await project();
    await run(`node "${CLI}" install-provider\n"$ENGINE" init\n"$ENGINE" apply -auto-approve`, {
      ENGINE: engine,
    });
    use(source);
    const move = `${engine} state replace-provider -auto-approve ${PROVIDER_SOURCE} ${source}`;
    const output = await run(`${move}\n${engine} providers lock\n${SETTLED}`, machine(), env);
    expect(output).toMatch(/signed, key ID/);
    for (const hash of hashes) expect(readLocks(stack.folder)).toContain(hash);
    expect(stack.writes()).toHaveLength(1);
  });

  test("refuses a tampered zip, from a mirror and from a registry, and checksums that are not the signed ones", async () => {
    const { config, source, env } = await serve({ [ZIP]: tampered });
    const init = async (source: string, ...envs: object[]) =>
      (await project(source)).run(`${engine} init -no-color`, ...envs);
    await expect(init(PROVIDER_SOURCE, machine({ ".terraformrc": config }), env)).rejects.toThrow(
      /match.*\s.*checksum/,
    );
    await expect(init(source, machine(), env)).rejects.toThrow(/checksum\s+list\s+has\s+unexpected/);

    const sums = join(tempFolder({ [SUMS]: `${sha256(readFileSync(tampered))}  ${ZIP}\n` }), SUMS);
    const forged = await serve({ [ZIP]: tampered, [SUMS]: sums });
    await expect(init(forged.source, machine(), forged.env)).rejects.toThrow(/signature/);
  });

  test("one lock file serves the script and the executable, whoever starts it", async () => {
    const cli = join(tempFolder(), "package/dist/cli/main.mjs");
    await sh(join(cli, "../../../.."), `tar -xzf "${RELEASE}/evalform-${VERSION}.tgz"`);
    const withScript = `node "${cli}" install-provider\n${engine} init -lockfile=readonly\n${engine} validate`;
    const withExecutable = machine({
      ".terraformrc": `provider_installation {\n  filesystem_mirror {\n    path = "${MIRROR}"\n  }\n}\n`,
    });
    const { stack, run } = await project();
    const clean = (...names: string[]) =>
      names.forEach((name) => rmSync(join(stack.folder, name), { recursive: true }));

    await run(withScript);
    const locks = readLocks(stack.folder);
    clean(".terraform", "terraform.d");
    await run(`${engine} init -lockfile=readonly\n${engine} validate`, withExecutable);

    clean(".terraform", LOCK_FILE);
    await run(`${engine} init`, withExecutable);
    clean(".terraform");
    await run(withScript);
    expect(readLocks(stack.folder)).toContain(locks);
  });

  test.each(["executable", "script"])("Terragrunt plans with the %s", async (kind) => {
    const { stack } = await project();
    const unit = tempFolder({ "terragrunt.hcl": `terraform {\n  source = "${stack.folder}"\n}\n` });
    const user = machine();
    if (kind === "executable") cpSync(MIRROR, join(user.HOME, ".terraform.d/plugins"), { recursive: true });
    else {
      symlinkSync(process.execPath, join(user.PATH!, "node"));
      await sh(unit, `node "${CLI}" install-provider --global`, user);
    }
    const output = await sh(unit, "terragrunt plan -no-color", { ...stack.env, ...user, TG_TF_PATH: engine });
    expect(output).toContain("1 to add, 0 to change, 0 to destroy");
  });
});
