/** With these, `npm test` would take far over five minutes. .ci/run sets EVALFORM_SLOW_TESTS, and runs them too. */
const SLOW = [
  "acceptance/(access|checks|drift|interruption|ownership)",
  "constructs/examples",
  "features/comment/(action|story)",
  "features/export/(command|managed|round-trip)",
].map((files) => `<rootDir>/test/${files}\\.test`);

/** @type {import("jest").Config} */
module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  // These need more than npm packages and one engine. .ci/run installs that, and runs them.
  testPathIgnorePatterns: ["<rootDir>/test/ci/", ...(process.env.EVALFORM_SLOW_TESTS ? [] : SLOW)],
  // The tests mostly wait for the engine, so every core gets a worker.
  maxWorkers: "100%",
  setupFiles: ["<rootDir>/test/support/environment.ts"],
  transform: { "^.+\\.(ts|m?js)$": ["@swc/jest", { jsc: { target: "es2022" } }] },
  // Jest loads CommonJS, so the dependencies that ship as ES modules alone are transformed too.
  transformIgnorePatterns: [
    "/node_modules/(?!(jsonc-parser|d3-array|internmap|p-queue|p-retry|p-timeout|is-network-error|@actions|@octokit|before-after-hook|universal-user-agent|json-with-bigint|micromark[^/]*|decode-named-character-reference|character-entities|devlop|parse5|entities)/)",
    "<rootDir>/dist/",
  ],
  // It exports itself to ES modules alone.
  moduleNameMapper: { "^@actions/expressions$": "<rootDir>/node_modules/@actions/expressions/dist/index.js" },
  testTimeout: 180_000,
};
