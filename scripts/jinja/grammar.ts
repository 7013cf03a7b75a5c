// What generated templates are made of. `«name»` stands for one of that rule's choices, and a rule's first
// choice must lead to an end.

const choices = (text: string): string[] => text.trim().split(/ {2,}|\n */);

export const VARIABLES = {
  s: "  Don't re-use <b>well-known</b> words,\nÉlan & 😀 straße  ",
  t: "refund",
  digits: "42",
  empty: "",
  n: 7,
  z: 0,
  f: 2.675,
  yes: true,
  nothing: null,
  l: ["pear", "Apple", "fig", "apple"],
  ns: [3, 1, 2.5],
  d: { b: 1, a: "x<y", items: [1], nested: { k: null } },
  rows: [{ name: "b", score: 2 }, { name: "A", score: 0 }, { name: "c" }],
  transcript: "user: Hi\nassistant: Hello, how can I help?",
};

export const ATTRIBUTES = { "app.tier": "Gold", "app.tokens": 1873, "app.cached": false };

export const RULES: Record<string, string[]> = {
  template: choices(
    "«part»  «part»«part»  «part»«text»«part»«part»  {{ «typed» }}  {{ «typed» }}  «scoped»«scoped»«scoped»",
  ),
  body: choices("«text»  «part»  «text»«part»«text»"),
  text: ["a", " ", "\n", " \n ", "<p>", "é😀", "\r\n", "}} ", "{ ", "%}", "\u00a0", "\x1c", "\ufeff", "\t"],
  o: ["{% ", "{% ", "{%- ", "{%+ ", "{%", "{%\n"],
  c: [" %}", " %}", " -%}", " +%}", "%}"],
  part: choices(`
    {{ «any» }}  {{ «any» }}  {{- «typed» -}}  {{«any»}}  {{ «any», «any» }}  {#«text»#}  {#- «any» -#}
    «o»if «any»«c»«body»«o»endif«c»  «o»if «typed»«c»«body»«o»elif «any»«c»«body»«o»else«c»«body»«o»endif«c»
    «o»set «target» = «any»«c»  «o»set «local»«c»«body»«o»endset«c»{{ «local» }}
    «o»set «local» | «textFilter»«c»«body»«o»endset«c»  «o»filter «textFilter»«c»«body»«o»endfilter«c»
    «o»with «target» = «any»«c»«body»«o»endwith«c»  «o»raw«c»«body»«o»endraw«c»
    «o»autoescape «flag»«c»«body»«o»endautoescape«c»  {% autoescape true %}{{ «str» }}{% endautoescape %}  «rare»`),
  rare: choices(`
    {% include «any» %}  {% for «target» in «any» %}«body»{% else %}«body»{% endfor %}  {% print «any» %}
    {% macro m(p, q=1) %}«body»{% endmacro %}  {% from «str» import p as q with context %}  {% import «str» as m %}
    {% set box = namespace(v=«any») %}{% with %}{% set box.v = «any» %}{% endwith %}{{ box.v }}
    {% set _ = l.append(«any») %}{{ l }}  {% set _ = d.update(k=«any») %}{{ d }}  {% do «any» %}
    {% if «any»: %}«body»{% endif %}  {{ «flag» and «any» | nope }}  {{ «flag» or «any» is nope }}`),
  scoped: choices(`
    {{ «local» }}  {% set «local» = «local» %}  {% set «local» = 1 %}  {% if «local» %}«scoped»«scoped»{% endif %}
    {% if z %}«scoped»{% elif «local» %}«scoped»{% else %}«scoped»{% endif %}  {% with %}«scoped»«scoped»{% endwith %}
    {% with «local» = «local», «local» = 2 %}«scoped»{% endwith %}  {% set «local» %}«scoped»{% endset %}
    {% filter replace('1', «local») %}«scoped»{% endfilter %}  {% set «local» | d(«local») %}«scoped»{% endset %}
    {% autoescape «local» %}«scoped»{% endautoescape %}  {% if z %}«scoped»{{ t | nope }}{% endif %}`),
  local: choices("t  n  x  y  t  n  x  self  range  été"),
  target: choices("«local»  «local»  «local», «local»  («local», («local», «local»))  «local».v  ()"),
  flag: choices("true  false  true  yes  z  1 > 2"),
  any: choices(`
    «name»  «name»  «typed»  «typed»  «typed»  «literal»  («any»)  «any» «operator» «any»  not «any»  -«any»
    «any» if «any» else «any»  «any» if «any»  «any» | «filter»  «any» is «test»  «any» is not «test»
    «name».«key»  «name»[«any»]  «name»[«small»:«small»]  «name».«method»  [«any», «any»]  («any»,)  {'k': «any»}
    «name»(«any», k=«any»)  «name» | d(*«list»)  dict(**«name»)`),
  name: [...Object.keys(VARIABLES), "unset", "x"],
  key: choices("a  b  nested.k  0  1  name  missing  _private  __class__  constructor  length"),
  operator: choices("+  -  *  /  //  %  ~  ==  !=  <  <=  >  >=  in  not in  and  or"),
  literal: choices(
    `«small»  «float»  «quoted»  true  False  none  []  {}  ()  0x1F  0b11  0o17  1_000  'a' "b"`,
  ),
  small: choices("1  0  2  3  -1  -2  5  10"),
  float: choices("0.5  1.0  2.5  1e3  1.5e-7  0.1  1234567.891  1e16  -0.0  0.125  99.995"),
  quoted: choices(
    String.raw`'a'  'e'  ''  ' '  ', '  "it's"  '<i>'  'a\nb'  '\u00e9\x41\101'  '\d\é'  '😀'  '3.7'  '}}'  'A b-c'  ' 1_0 '`,
  ),
  typed: choices("«str»  «str»  «number»  «list»  «bool»"),
  str: choices(`
    s  t  transcript  «quoted»  attr('app.tier')  «str» | «textFilter»  «str» | «textFilter»  («str»).«textMethod»
    («str» ~ «typed»)  («str» + «str»)  («str» * «small»)  («str»)[«small»:]  («str»)[«small»:«small»:«small»]
    «list» | join(«quoted»)  («quoted»).join(«list»)  «name» | tojson  «list» | tojson(indent=2)  «name» | pprint
    ('%«percent»|' % («number»))  '%s and %-5r' | format(«typed», «name»)  '%(a)s 100%%' | format(a=«typed»)
    '{:«spec»}'.format(«number»)  '{0!r:>9} {k[a]} {{}}'.format(«typed», k=d)  '{:«align»{}}'.format(«str», 12)
    «number» | filesizeformat  «number» | string  d | urlencode  s.casefold()  t.removeprefix('re').removesuffix('d')`),
  percent: choices("s  d  5d  -5d  05d  +d  .2f  8.3f  e  .3g  #x  r  .0f  G  .3d"),
  align: choices("<  >  ^  *^  0>"),
  spec: choices(
    ".2f  ,  ,.1f  >8  08.2f  +  .1%  e  .3  g  _x  #b  010,d  ^9.0f  =+7  #.0f  n  .10g  012,.2f",
  ),
  textFilter: choices(`
    upper  lower  title  capitalize  trim  trim(«quoted»)  e  safe  forceescape  string  striptags  urlencode  reverse
    center(«small» + 20)  indent  indent(«small», true, blank=«flag»)  truncate(9)  truncate(12, true, '…', 0)
    replace(«quoted», «quoted»)  replace('e', «quoted», «small»)  wordwrap(«small» + 4)  wordwrap(9, false)
    default(«quoted», true)  tojson  first  last`),
  textMethod: choices(`
    upper()  lower()  title()  capitalize()  swapcase()  strip()  lstrip('a ')  rstrip()  zfill(9)
    ljust(9, '.')  rjust(9)  center(«small» + 9, '*')  replace('e', «quoted»)`),
  method: choices(
    "«textMethod»  keys()  values()  get('a')  get(«quoted», 1)  count(«quoted»)  index(«quoted»)  split()  copy()",
  ),
  number: choices(`
    n  f  «small»  «float»  attr('app.tokens')  («number» «arithmetic» «number»)  («number» «arithmetic» «number»)
    (n ** «small»)  (f ** «small»)  «number» | round  «number» | round(«small»)  «number» | round(1, 'ceil')
    «number» | abs  «number» | int  «str» | int  «str» | float  digits | int(base=16)  «str» | length  «str» | wordcount
    «list» | count  ns | sum  ns | max  («str»).find(«quoted», «small»)  («str»).rfind(«quoted»)  («str»).count(«quoted»)`),
  arithmetic: choices("+  -  *  /  //  %"),
  list: choices(`
    l  ns  [«typed», «typed»]  «str» | list  («str»).split()  («str»).split(«quoted», «small»)  («str»).rsplit(none, 1)
    («str»).splitlines(«flag»)  («str»).partition(«quoted»)  («str»).rpartition('e')  «list» | sort  «list» | sort(true, true)
    «list» | «lazy» | list  «list» | «lazy» | list  («list» + «list»)  («list»)[::«small»]  range(«small», 9, «small»)
    d | dictsort  d.items()  d | items | list  rows | map(attribute='score', default=9) | list
    rows | selectattr('score') | list  rows | rejectattr('name', 'eq', 'b') | list  rows | sort(attribute='name')`),
  lazy: choices(
    "unique  reverse  select  reject('«plainTest»')  select('>', 1)  map('upper')  map('int')  batch(2)  batch(3, 0)",
  ),
  filter: choices(
    "«textFilter»  «textFilter»  «lazy» | list  length  int  float  abs  round  sum  min  max  sort  list  join  d  nope",
  ),
  bool: choices(`
    yes  («number» < «number» <= «number»)  («str» > «str»)  («typed» == «typed»)  («str» in «str»)  («typed» in «list»)
    («name» is «test»)  («str»).startswith((«quoted», 'r'))  («str»).endswith(«quoted»)  («str»).«question»()`),
  question: choices("isdigit  isalpha  isalnum  isspace  islower  isupper  istitle  isascii"),
  plainTest: choices(
    "defined  undefined  none  string  number  integer  float  boolean  mapping  sequence  iterable  odd  even  lower  upper  escaped  true  false  callable",
  ),
  test: choices("«plainTest»  «plainTest»  divisibleby 2  in l  eq(«any»)  gt «small»  sameas none  nope"),
};

/** What a mutation puts into a template. */
export const SPLINTERS = [
  ..."{}%#-+|.,:=()[]'\"\\ \n~*!;?$01_e\r“é٣²\u200d",
  ...choices(
    String.raw`{{  }}  {%  %}  {#  #}  **  \x  \u12  {% endif %}  {% else %}  {% raw %}  {% endraw %}  {% endset %}`,
  ),
  ...[" if ", " else ", " is ", " not ", " in ", " and "],
];
