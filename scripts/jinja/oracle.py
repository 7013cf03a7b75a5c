"""Answers for real Jinja2. Reads one case a line as JSON, and writes one verdict a line."""

import json
import resource
import sys
import warnings

import jinja2
from jinja2 import idtracking, meta, nodes
from jinja2.sandbox import SandboxedEnvironment

BUILT_INS = {"transcript", "attr", "format_input_transcript", "format_output_transcript"}
FORBIDDEN = (
    nodes.For, nodes.Macro, nodes.CallBlock, nodes.Block,
    nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport,
)
VERSION = tuple(int(part) for part in jinja2.__version__.split(".")[:3])

warnings.simplefilter("ignore")
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

if VERSION < (3, 1, 6):
    # In 3.1.6 a name that `if`, `elif` and `else` all assign is a variable. One more branch, which
    # assigns nothing, makes Debian 12's older release say the same.
    update = idtracking.Symbols.branch_update
    idtracking.Symbols.branch_update = lambda self, branches: update(self, [self.copy(), *branches])

environment = SandboxedEnvironment()


def forbidden_lines(source, tree):
    lines = [node.lineno for node in tree.find_all(FORBIDDEN)]
    # `print` leaves no node of its own.
    tokens = [token for token in environment.lex(source) if token[1] != "whitespace"]
    pairs = zip(tokens, tokens[1:])
    return lines + [line for (_, kind, _), (line, _, text) in pairs if (kind, text) == ("block_begin", "print")]


def judge(source, variables, attributes):
    try:
        template = environment.from_string(source)
        names = meta.find_undeclared_variables(environment.parse(source))
    except jinja2.TemplateSyntaxError as error:
        return {"refused": "syntax", "line": error.lineno}
    except Exception:
        # Python refused the code that Jinja2 made, or Jinja2 crashed.
        return {"refused": "crash"}
    lines = forbidden_lines(source, environment.parse(source))
    if lines:
        return {"refused": "forbidden", "line": min(lines)}
    verdict = {"variables": sorted(names - BUILT_INS)}
    try:
        verdict["rendered"] = template.render(variables, attr=lambda key: read(attributes, key))
    except Exception:
        pass
    return verdict


def read(attributes, key):
    return attributes[key] if isinstance(key, str) and key in attributes else jinja2.Undefined()


print(json.dumps(jinja2.__version__))
for line in sys.stdin:
    print(json.dumps(judge(**json.loads(line))))
