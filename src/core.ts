// `evalform/core`: the two languages, for users' unit tests of their prompts and filters.
export { FilterError, parseFilter, type Filter } from "./filter";
export { parseTemplate, RenderError, TemplateError, type Template } from "./template";
