# Makes the tables that include/frontend/automaton.h declares, from bison's report in XML.

function attribute(name) {
  match($0, " " name "=\"[^\"]*\"")
  return substr($0, RSTART + length(name) + 3, RLENGTH - length(name) - 4)
}

function content() {
  match($0, />.*</)
  return substr($0, RSTART + 1, RLENGTH - 2)
}

function unescaped(text) {
  gsub(/&quot;/, "", text)
  gsub(/&lt;/, "<", text)
  gsub(/&gt;/, ">", text)
  gsub(/&amp;/, "\\&", text)
  return text
}

/<rule number=/ { rule = attribute("number"); rule_count++ }
/<lhs>/ { result[rule] = content() }
/<rhs>/, /<\/rhs>/ { if (/<symbol>/) rule_length[rule]++ }
/<(non)?terminal / { symbol[attribute("name")] = attribute("symbol-number") }
/<terminal / {
  tokens = tokens sprintf("  [%d] = {%d, \"%s\"},\n", attribute("token-number"),
                          attribute("symbol-number"), unescaped(attribute("name")))
}

/<state number=/ { moves = otherwise = "" }
/<transition / { moves = moves ", .moves[" symbol[attribute("symbol")] "] = " attribute("state") }
/<reduction .*enabled="true"/ && attribute("rule") != "accept" {
  if (attribute("symbol") == "$default") otherwise = attribute("rule")
  else moves = moves ", .moves[" symbol[attribute("symbol")] "] = -" attribute("rule")
}
/<\/state>/ { states = states "  {.default_rule = " (otherwise + 0) moves "},\n" }

END {
  print "// Made from src/frontend/parser.y by bison and scripts/automaton.awk."
  print "#include \"frontend/automaton.h\"\n"
  print "const GrammarToken grammar_tokens[] = {\n" tokens "};"
  print "const GrammarState grammar_states[] = {\n" states "};"
  print "const GrammarRule grammar_rules[] = {"
  for (rule = 0; rule < rule_count; rule++)
    printf "  {%d, %d},\n", symbol[result[rule]], rule_length[rule]
  print "};"
}
