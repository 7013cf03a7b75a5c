// The engine's plan has no entry for a resource that failed, and so does not say which of its values are sensitive.
// To learn that, the CLI plans once more with these handlers, under which nothing fails and nothing is written.
import type { Handlers } from "../protocol/grpc";

export function marksOnly(handlers: Handlers): Handlers {
  return {
    ...handlers,
    planResourceChange: async (request) => {
      const reply = await handlers.planResourceChange(request);
      const isPlanned = !reply.diagnostics?.some(({ severity }) => severity === 1);
      return isPlanned ? { ...reply, diagnostics: [] } : { planned: request.config };
    },
    readDataSource: async (request) => ({
      state: (await handlers.readDataSource(request)).state ?? request.config,
    }),
    applyResourceChange: async ({ prior }) => ({
      state: prior,
      diagnostics: [{ severity: 1, summary: "This plan was made to be read, and cannot be applied." }],
    }),
  };
}
