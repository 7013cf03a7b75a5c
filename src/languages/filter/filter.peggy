// The language of selectors and search expressions. `npm run generate:filter` writes generated/ from it.
// A rule that has seen enough to know what must follow fails on the spot, so nothing is parsed twice.

{
  let depth = 0;
  const fail = (message, at = peg$currPos, reason = "syntax") => options.fail(message, at, reason);
  const expect = (what) => options.expect(what, peg$currPos);
  const join = (kind, operands) =>
    operands.length === 1 ? operands[0] : { kind, operands: operands.flatMap((node) => (node.kind === kind ? node.operands : node)) };
}

Filter
  = _ !. { fail("The filter is empty. Leave it out to select every span.", 0); }
  / _ @Or _ (!. / ")" { fail('This ")" closes nothing.', offset()); } / "" { expect("AND, OR or another condition"); })

Or = operands:And|1.., _ OR _| { return join("or", operands); }

And = head:Unary tail:(_ AND _ @Unary / _ !OR &(Word / [("']) @Unary)* { return join("and", [head, ...tail]); }

Unary
  = NOT _ operand:Primary { return { kind: "not", operand }; }
  / Primary

Primary
  = at:Open _ inner:Or _ closed:")"? {
      if (!closed && peg$currPos === input.length) fail('This "(" is never closed.', at);
      if (!closed) expect('AND, OR or ")"');
      depth--;
      return inner;
    }
  / Call
  / Comparison
  / text:(value:String { return value.text; } / !Keyword @Word) { return { kind: "text", text, offset: offset() }; }
  / &{ expect("a condition, such as service.name = 'api'"); } .

Open = "(" {
  if (++depth > options.maxDepth) fail(`Parentheses nest more than ${options.maxDepth} deep.`, offset(), "limit");
  return offset();
}

// `word (a = 1)` is free text beside a group, so only the known functions may stand apart from their bracket.
Call = name:(@$(("hasany"i / "hasall"i / "hastoken"i / "has"i) !WordCharacter) _ / !Keyword @Word) "(" _
    args:Argument|.., _ "," _| _ (")" / "" { expect('"," or ")" in this call'); }) {
  return { kind: "call", name, args, offset: offset() };
}

Argument
  = "[" _ values:Values _ ("]" / "" { expect('"," or "]"'); }) { return { type: "list", values }; }
  / key:Key &{ return key.member !== null; } { return { type: "key", key }; }
  / Literal

Comparison = key:Key _ test:Test {
  if (!options.isKey(key.name)) fail(`"${key.name}" is not an attribute name.`, offset());
  return { kind: "comparison", key, negated: false, ...test, offset: offset() };
}

Key = !Keyword name:Word member:("[" _ @(String / "" { expect("a key in quotes"); }) _ ("]" / "" { expect('"]"'); }))? {
  return { name, member: member && member.text };
}

Test
  = ("!=" / "<>") _ value:Value { return { operator: "=", negated: true, values: [value] }; }
  / operator:("==" { return "="; } / "<=" / ">=" / "=" / "<" / ">") _ value:Value { return { operator, values: [value] }; }
  / not:(NOT _)? test:WordTest { return { ...test, negated: not !== null }; }

WordTest
  = EXISTS { return { operator: "EXISTS", values: [] }; }
  / operator:TextOperator _ value:Value { return { operator, values: [value] }; }
  / BETWEEN _ low:Value _ (AND / "" { expect("AND between the two ends of the range"); }) _ high:Value {
      return { operator: "BETWEEN", values: [low, high] };
    }
  / IN _ values:Set { return { operator: "IN", values }; }

Set
  = "(" _ @Values _ (")" / "" { expect('"," or ")"'); })
  / "[" _ @Values _ ("]" / "" { expect('"," or "]"'); })
  / value:Value { return [value]; }

Values = Value|1.., _ "," _|

Value = Literal / "" { expect("a value"); }

Literal
  = String
  / !Keyword word:Word {
      const literal = { text: word, spelling: word, offset: offset() };
      if (options.isNumber(word)) return { ...literal, type: "number" };
      if (/^(true|false)$/i.test(word)) return { ...literal, type: "boolean", text: word.toLowerCase(), spelling: word.toLowerCase() };
      if (!options.isKey(word)) fail("Put this value between straight quotes (' or \").", offset());
      return { ...literal, type: "word" };
    }

String
  = body:('"' @$([^"\\] / "\\" .)* '"' / "'" @$([^'\\] / "\\" .)* "'") {
      // Only a quote and a backslash are unescaped, so that `\d` reaches a pattern as written.
      const text = body.replace(/\\(["'\\])/g, "$1");
      const spelling = body.replace(/\\[^]|'/g, (part) => (part === '\\"' ? '"' : part === "'" ? "\\'" : part));
      return { type: "string", text, spelling: `'${spelling}'`, offset: offset() };
    }
  / ["'] { fail("This quote is never closed.", offset()); }

TextOperator
  = word:("LIKE"i / "ILIKE"i / "REGEXP"i) !WordCharacter { return word.toUpperCase(); }
  / "CONTAIN"i "S"i? !WordCharacter { return "CONTAINS"; }

Keyword = AND / OR / NOT / IN / BETWEEN / EXISTS / TextOperator
AND = "AND"i !WordCharacter
OR = "OR"i !WordCharacter
NOT = "NOT"i !WordCharacter
IN = "IN"i !WordCharacter
BETWEEN = "BETWEEN"i !WordCharacter
EXISTS = "EXIST"i "S"i? !WordCharacter

Word = $WordCharacter+
WordCharacter = [^ \t\r\n=()'"<>,![\]\u00A0\u200B\uFEFF]

_ = [ \t\r\n\uFEFF]*
