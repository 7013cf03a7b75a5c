// Needs Debian's python3-jinja2.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

test("generated templates read and render as in Jinja2", () => {
  const cwd = join(__dirname, "../..");
  const { status, stdout, stderr } = spawnSync("npx", ["tsx", "scripts/compare-jinja.ts"], {
    cwd,
    encoding: "utf8",
  });
  expect(stdout + stderr).toMatch(/^0 differences from Jinja2 \S+ in 6000 templates/m);
  expect(status).toBe(0);
});
