// Every bound on a template. Jinja2 has none of its own, but Python gives up at about the same depths.

/** Ten times what the API takes. */
export const MAX_SOURCE_LENGTH = 200_000;
/** Brackets and blocks inside one another. */
export const MAX_NESTING = 100;
/** Depth of the tree, which a chain such as `a + b + c` adds to without any bracket. */
export const MAX_DEPTH = 250;
/** Python's own bound on an integer that is read or printed. */
export const MAX_DIGITS = 4300;
/** Of any text while rendering, the result included: about 500,000 tokens. */
export const MAX_TEXT_LENGTH = 2_000_000;
export const MAX_ITEMS = 500_000;
/** Characters read or written in one render, which also bounds its memory. */
export const MAX_WORK = 30_000_000;
/** Processor time: a backstop for work that is slow for its size, and one that a busy machine does not trip. */
export const MAX_MILLISECONDS = 400;
