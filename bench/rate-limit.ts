// The same stack under a rate limit, where requests are the whole cost.
import { round, TOOLS, type Tool } from "./contenders";
import { printHead, printRow, type Measurement } from "./measure";

const PER_SECOND = 5;
const RESOURCES = 200;

const cells = ({ seconds, requests, refused }: Measurement): (string | number)[] => [
  seconds.toFixed(0),
  requests - refused,
  refused,
];

/** The rows mostly wait, so all run at once, each against a server of its own. */
export async function compareUnderLimit(
  engines: string[],
  tools: Tool[] = ["restapi", "cli"],
): Promise<void> {
  const rows = engines.flatMap((engine) =>
    tools.flatMap((tool) =>
      // The peer is told the limit, so the header means nothing to it.
      (TOOLS[tool].dialect === "evalform" ? [true, false] : [true]).map(async (retryAfter) => {
        const { apply, plan } = await round(tool, engine, RESOURCES, { perSecond: PER_SECOND, retryAfter });
        return [engine, TOOLS[tool].title, retryAfter ? "yes" : "no", ...cells(apply), ...cells(plan)];
      }),
    ),
  );
  const results = await Promise.all(rows);
  const title = `${RESOURCES} resources at ${PER_SECOND} requests a second`;
  printHead(
    title,
    "Tool",
    "Retry-After",
    "Apply (s)",
    "Accepted",
    "Refused",
    "No-op plan (s)",
    "Accepted",
    "Refused",
  );
  for (const row of results) printRow(...row);
}
