#!/usr/bin/env bash
# Builds the pass of docs/writing-a-pass.md into a compiler, and compares what that prints with
# what the page shows.
source "$(dirname "$0")/../lib.sh"

page=$ROOT/docs/writing-a-pass.md

# code_block N: the Nth fenced block of the page.
code_block() {
  awk -v wanted="$1" '/^```/ { fences++; next } fences == 2 * wanted - 1' "$page"
}

builds() {
  mkdir -p "$SCRATCH/opt"
  code_block 1 >"$SCRATCH/doubling.c"
  cat "$ROOT/include/opt/passes.def" <(code_block 2) >"$SCRATCH/opt/passes.def"
  # The new table is found first, and the manager built with it takes the place of the library's.
  "${CC:-cc}" -std=c23 -D_GNU_SOURCE -Wall -Wextra -Werror ${SANITIZE:+"-fsanitize=$SANITIZE"} \
    -I"$SCRATCH" -I"$ROOT/include" "$SCRATCH/doubling.c" "$ROOT/src/opt/manager.c" \
    "$BUILD/src/driver/main.o" "$BUILD/libsysyc.a" -pthread -lm -o "$SCRATCH/sysyc"
}

prints_what_the_page_shows() {
  same "$(code_block 3 | tail -n +4)" "$(echo 'int main() { return 8 * getint(); }' |
    "$SCRATCH/sysyc" --passes=simplify,doubling --verify-each --remarks --emit=ir - 2>&1)"
}

check "the tutorial's pass builds" builds
check "the tutorial's pass does what the page shows" prints_what_the_page_shows
finish
