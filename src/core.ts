// `evalform/core`: the two languages, for users' unit tests of their prompts and filters.
export { FilterError, parseFilter, type Filter, type FilterTerm } from "./filter";
export { Float, parseTemplate, RenderError, TemplateError } from "./template";
export type { Pitfall, RenderInput, Template, Use } from "./template";
