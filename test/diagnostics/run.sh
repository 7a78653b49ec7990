#!/usr/bin/env bash
# Every message, pinned. cases/NAME.sy must give exactly cases/NAME.expected, under the options of
# its `// OPTIONS:` line. With --update, the expected files are written instead: read the diff.
source "$(dirname "$0")/../lib.sh"
here=$ROOT/test/diagnostics
updates=${1:-}

# pinned SOURCE EXPECTED: the messages, any view that was asked for, and the exit status.
pinned() {
  local options output
  read -ra options < <(grep -aom1 '^// OPTIONS: .*' "$1" | cut -d' ' -f3-)
  [[ ${options[*]} == *--emit=* ]] || options+=(-fsyntax-only)
  output=$(
    cd "$(dirname "$1")" && "$SYSYC" --error-limit=0 "${options[@]}" "$(basename "$1")" 2>&1
    echo "exit status $?"
  )
  [[ $updates != --update ]] || echo "$output" >"$2"
  same "$(<"$2")" "$output"
}

# pinned_bytes NAME BYTES: the same for a source that no editor would leave alone, in printf's escapes.
pinned_bytes() {
  printf '%b' "$2" >"$SCRATCH/$1.sy"
  check "$1" pinned "$SCRATCH/$1.sy" "$here/bytes/$1.expected"
}

for case in "$here"/cases/*.sy; do check "$(basename "$case")" pinned "$case" "${case%.sy}.expected"; done

pinned_bytes utf16 '\xFF\xFEi\x00n\x00t\x00'
pinned_bytes utf16_unmarked 'i\x00n\x00t\x00 \x00'
pinned_bytes line_ends '\xEF\xBB\xBFint a = b;\rint c = d; // \xD6\xD0\r\nint e = f;\nint main() { return g; }'
pinned_bytes control_bytes 'int main() { /* \x1B[2J\x07 \xE2\x80\xAE */ return \x00 0 \x1B; }\n\x1A'
pinned_bytes gbk_punctuation 'int main() {\xA1\xA1return 0\xA3\xBB }\n'
pinned_bytes tabs 'int main() {\n\tint a = 1;\t/* \xE4\xB8\xAD\xE6\x96\x87 */\ta = b + 1\n\treturn a;\n}\n'
pinned_bytes long_line "int main() { return $(printf '1 + %.0s' {1..60})x$(printf ' + 2%.0s' {1..60}); }"
pinned_bytes colour '// OPTIONS: --color=always\nint a, a\nint main() { for (;;); }\nint f() { return 1 / 0; }\n'
pinned_bytes json_bytes '// OPTIONS: --error-format=json\nint main() { return \x01 0 \xFF; }\n'
pinned_bytes empty ''

# ---- Limits.

repeat() {
  awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

# deep STATUS PART COUNT BEFORE MIDDLE AFTER: main holds BEFORE and AFTER COUNT times round MIDDLE.
deep() {
  echo "int main() { int x = 1, a[1]; $(repeat "$3" "$4") $5 $(repeat "$3" "$6"); return 0; }" \
    >"$SCRATCH/deep.sy"
  exits "$1" "$2" "$SYSYC" -Wno-unused-value -fsyntax-only "$SCRATCH/deep.sy"
}

copies_no_long_step() {
  local messages
  messages=$(echo "int main() { int x = 1; while (x) { if (x) continue; x = x $(repeat 99 '+ 1'); } }" |
    "$SYSYC" --error-format=json -fsyntax-only - 2>&1)
  [[ $messages == *skipped-step* && $messages != *'+ 1'* ]]
}

for shape in 'x+|x|' '(1+|x|)' '-|x|' 'a[|0|]' 'if(x){|;|}' 'if(x);else |;|'; do
  IFS='|' read -ra parts <<<"$shape|"
  check "100,000 levels of $shape" deep 0 "" 100000 "${parts[@]}"
  check "too many levels of $shape" deep 1 "nested more than 250000 deep" 250001 "${parts[@]}"
done
check "100,000 levels in a loop that is followed" deep 0 "[-Wendless-loop]" 100000 '' 'while(x)' 'if(a[0])'
check "a long step is not copied for each continue" copies_no_long_step
check "a full parser stack" deep 1 "nested more than 250000 deep" 2600000 '(' x ''
check "too many dimensions" deep 1 "'b' has more than 256 dimensions" 257 '' 'int b' '[1]'
check "a file of errors" deep 1 "too many errors; stopped after 20" 5000 '@ ' '' ''
check "reading stops" exits 1 "giving up: too much of this file is not SysY" \
  "$SYSYC" --error-limit=0 -fsyntax-only "$SCRATCH/deep.sy"

# ---- No kind of diagnostic lacks a test or an entry in the manual.

is_covered() {
  grep -rqE "\[(-Werror,)?(-W)?$1\]" "$here/cases" "$here/bytes" && grep -qF "\`$1\`" "$ROOT/docs/diagnostics.md"
}

while read -r name; do
  check "$name is pinned and documented" is_covered "$name"
done < <(grep -o '"[a-z-]*"' "$ROOT/include/support/diagnostic_kinds.h" | tr -d '"')
finish
