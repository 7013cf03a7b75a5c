// The blocks that take an object out of a state and leave it in the workspace.

/** `removed` takes no index, so one instance of several is first given an address of its own. */
export function forgetBlocks(address: string): string {
  const removed = (from: string): string =>
    `  removed {\n    from = ${from}\n    lifecycle {\n      destroy = false\n    }\n  }`;
  const type = /(evalform_\w+)\.[\w-]+(\[.*\])?$/.exec(address)?.[1];
  if (!type)
    return `  # It takes no [key]. First give one instance of several a spare address, with a moved block.\n${removed(address)}`;
  if (!address.includes("[")) return removed(address);
  const spare = `${type}.${address.replace(`${type}.`, "").replace(/[^\w-]+/g, "_")}left`;
  return `  moved {\n    from = ${address}\n    to   = ${spare}\n  }\n${removed(spare)}`;
}
