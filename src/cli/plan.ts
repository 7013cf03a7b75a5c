export async function plan(stacks: string[], options: object): Promise<void> {
  throw new Error(`plan is not built yet: ${JSON.stringify([stacks, options])}`);
}
