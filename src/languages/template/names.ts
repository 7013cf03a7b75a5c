// The names that mean something without a mapping.

/** Supplied by Mistral. They win over a mapped value of the same name. */
export const BUILT_INS: readonly string[] = [
  "transcript",
  "attr",
  "format_input_transcript",
  "format_output_transcript",
];

/** Supplied by Jinja2, which therefore never lists them as variables. */
export const GLOBALS: readonly string[] = ["range", "dict", "lipsum", "cycler", "joiner", "namespace"];

export const FILTER_NAMES: ReadonlySet<string> = new Set(
  `abs attr batch capitalize center count d default dictsort e escape filesizeformat first float forceescape
  format groupby indent int items join last length list lower map max min pprint random reject rejectattr replace
  reverse round safe select selectattr slice sort string striptags sum title tojson trim truncate unique upper
  urlencode urlize wordcount wordwrap xmlattr`.split(/\s+/),
);

export const TEST_NAMES: ReadonlySet<string> = new Set(
  `boolean callable defined divisibleby eq equalto escaped even false filter float ge greaterthan gt in integer
  iterable le lessthan lower lt mapping ne none number odd sameas sequence string test true undefined
  upper`.split(/\s+/),
);
