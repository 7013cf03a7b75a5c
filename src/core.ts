// `evalform/core`: the two languages, for users' unit tests of their prompts and filters.
export { FilterError, parseFilter, type Filter, type FilterTerm } from "./languages/filter";
export { Float, parseTemplate, RenderError, TemplateError } from "./languages/template";
export type { Fault, Pitfall, Placeholder, RenderInput, Template, Use } from "./languages/template";
