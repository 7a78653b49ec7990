#!/usr/bin/env bash
# cvise.sh BUG NAME.sy: reduces a case that `buggy` gets wrong, with sysy-grade and then with C-Vise.
# Both use every CPU, and take only programs that run cleanly under --sanitize.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../lib.sh"

(($# == 2)) || { echo 'usage: cvise.sh BUG NAME.sy' >&2 && exit 2; }
stem=$(realpath "${2%.sy}")
input=$stem.in
[[ -e $input ]] || input=/dev/null
cd "$SCRATCH" || exit

# report NAME FILE COMMAND...
report() {
  TIMEFORMAT="$1: %1R s, of CPU %1U + %1S s"
  time "${@:3}" >/dev/null 2>&1
  cat "$2"
  echo "$(wc -l <"$2") lines, $(tr -d ' \n' <"$2" | wc -c) bytes without blanks"
}

report sysy-grade "kept/${stem##*/}/reduced.sy" \
  "$SYSY_GRADE" "--compiler='$ROOT/test/hunt/buggy' $1" --reduce --keep=kept "$stem.sy"

"$SYSYC" --emit=runtime -o runtime.ll && clang -w -shared -fPIC runtime.ll -o runtime.so || exit
cat >interesting <<SCRIPT
#!/bin/sh
timeout 0.3 '$SYSYC' -w --sanitize --run=interpret test.c <'$input' >expected 2>errors
[ \$? != 124 ] && [ ! -s errors ] && '$ROOT/test/hunt/buggy' $1 test.c -o test.ll || exit 1
LD_PRELOAD='$SCRATCH/runtime.so' timeout 0.3 lli --fast-isel test.ll <'$input' >actual 2>errors
[ \$? != 124 ] && [ ! -s errors ] && ! cmp -s expected actual
SCRIPT
chmod +x interesting
cp "$stem.sy" test.c
report C-Vise test.c cvise --n "$(nproc)" ./interesting test.c
