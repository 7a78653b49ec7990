#!/usr/bin/env bash
# --emit=loops, --emit=dot, and the data of --emit=html. test/browser opens the page itself.
source "$(dirname "$0")/../lib.sh"
cd "$SCRATCH" || exit

# Neither the name nor the text of this source may be taken for markup.
program='<img src=x onerror=document.title=1>.sy'
cp "$ROOT/test/views/sample.sy" "$program"
printf '// GBK: \xd6\xd0\xce\xc4\r\n' >>"$program"

loops_are_an_outline() {
  same "$(<"$ROOT/test/views/sample.loops")" "$("$SYSYC" --emit=loops "$program")" &&
    prints "no loops" "$SYSYC" --emit=loops - <<<'int main() { return 0; }'
}

# gvpr PROGRAM runs Graphviz's own query language on our graph.
query() {
  "$SYSYC" --emit=dot "$program" | gvpr "$1" | LC_ALL=C sort -u | xargs
}

# shellcheck disable=SC2016 # the dollars are gvpr's
graphs_have_the_right_edges() {
  same "main>getint main>putint main>total total>twice" \
    "$(query 'E [$.tail.shape == "ellipse"] { printf("%s>%s\n", $.tail.label, $.head.label); }')" &&
    same "while.cond" "$(query 'E [$.style == "dashed"] { print(substr($.head.label, 0, 10)); }')"
}

graphviz_draws_every_level() {
  local level
  for level in -O0 -O2; do
    "$SYSYC" "$level" -g --emit=dot "$program" | dot -Tsvg | xmllint --nonet --noout - || return
  done
}

# page_data QUERY ARGUMENT... asks jq about the data of a page. DOT is a script to stand in for dot.
page_data() {
  local path=$PATH
  if [[ -v DOT ]]; then
    path=$(mktemp -d -p "$SCRATCH")
    [[ -z $DOT ]] || { printf '#!/bin/sh\nPATH=%q\n%s\n' "$PATH" "$DOT" >"$path/dot" && chmod +x "$path/dot"; }
  fi
  PATH=$path "$SYSYC" --emit=html "${@:2}" | sed -n '/id="data">/,/<\/script>/p' |
    sed 's/<script[^>]*>//; s/<\/script>//' | jq -r "$1"
}

problems='[.graphs[] | .problem // "drawn"] | unique | join(" ")'

the_data_is_json() {
  same "$program false drawn" "$(page_data "\"\(.file) \(.isUtf8) \($problems)\"" "$program")" &&
    same true "$(page_data .isUtf8 "$ROOT/test/views/sample.sy")"
}

a_missing_graph_has_its_reason() {
  contains "$(DOT='' page_data "$problems" "$program")" "Install Graphviz" &&
    same "Graphviz's dot ended with status 3 and did not draw this graph." \
      "$(DOT='exit 3' page_data "$problems" "$program")"
}

dot_has_a_time_limit() {
  same "Graphviz had not drawn this graph after 3 seconds. drawn" \
    "$(DOT='echo "<svg></svg><svg>"; exec sleep 600' page_data "$problems" "$program")"
}

# shellcheck disable=SC2016 # the dollars are jq's
a_full_page_keeps_the_last_stage() {
  awk -f "$ROOT/scripts/shapes.awk" call-chain 20000 >large.sy &&
    same "true true null" "$(DOT='' page_data '[.stages[] | select(.changed) | .parts != []] as $kept |
      "\($kept | any(not)) \($kept | last) \(.tree)"' -O1 large.sy)"
}

check "loops are an outline" loops_are_an_outline
check "graphs have the right edges" graphs_have_the_right_edges
check "Graphviz draws every level" graphviz_draws_every_level
check "the page's data is JSON" the_data_is_json
check "a missing graph has its reason" a_missing_graph_has_its_reason
check "dot has a time limit" dot_has_a_time_limit
check "a full page keeps the last stage" a_full_page_keeps_the_last_stage
finish
