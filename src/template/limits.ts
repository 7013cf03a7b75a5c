// Every bound on a template. Jinja2 has none of its own, but Python gives up at about the same depths.

/** Ten times what the API takes. */
export const MAX_SOURCE_LENGTH = 200_000;
/** Brackets and blocks inside one another. */
export const MAX_NESTING = 100;
/** Depth of the tree, which a chain such as `a + b + c` adds to without any bracket. */
export const MAX_DEPTH = 250;
/** Python's own bound on an integer that is read or printed. */
export const MAX_DIGITS = 4300;
