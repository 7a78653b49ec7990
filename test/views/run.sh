#!/usr/bin/env bash
# --emit=loops, --emit=dot and --emit=html. The page is opened in headless Chromium, where
# page_test.js uses it as a person would.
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

# page_passes PAGE SCENARIO
page_passes() {
  local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --window-size='1400,900'
    --user-data-dir="$(mktemp -d -p "$SCRATCH")")
  ((EUID != 0)) || flags+=(--no-sandbox)
  { cat "$1" && echo '<script>' && cat "$ROOT/test/views/page_test.js" && echo "run($2)</script>"; } >test.html
  same "<title>passed</title>" \
    "$(timeout 120 chromium "${flags[@]}" --dump-dom "file://$PWD/test.html" 2>/dev/null | grep -m 1 -o '<title>.*</title>')"
}

page_works() {
  "$SYSYC" --emit=html "$program" -o page.html && page_passes page.html sampleScenario
}

large_page_works_without_graphviz() {
  awk -f "$ROOT/scripts/shapes.awk" call-chain 6000 >large.sy &&
    PATH=/nonexistent "$SYSYC" -O1 --emit=html large.sy -o large.html && page_passes large.html largeScenario
}

check "loops are an outline" loops_are_an_outline
check "graphs have the right edges" graphs_have_the_right_edges
check "Graphviz draws every level" graphviz_draws_every_level
if have chromium; then
  check "the page works" page_works
  check "a large page works without Graphviz" large_page_works_without_graphviz
else
  skip "the page works" "chromium is not installed"
fi
finish
