# shellcheck shell=bash
# The optimiser does the same to a loop however it is spelt, and says so once.

# remarks SOURCE [OPTION]...: as `LINE: remark: TEXT [PASS]`. What pays depends on the target.
remarks() {
  "$SYSYC" -w -O2 --target=x86_64-linux-gnu --remarks "$@" 2>&1 >"$SCRATCH/program.ll" |
    cut -d: -f2,4-
}

# deeds SPELLING SOURCE: `LINE PASS` for what was done to a loop once it had its normal form.
deeds() {
  "$RESPELL" "$1" "$2" >"$SCRATCH/respelt.sy" &&
    remarks "$SCRATCH/respelt.sy" | sed -n 's/: remark: .*\[\(.*\)\]$/ \1/p' |
    grep -v ' count-loops$' | sort -u
}

threads_and_lanes() { grep -e parallelise -e vectorise <<<"$1"; }

is_optimised_alike() {
  local plain respelt
  plain=$(deeds plain "$2") && respelt=$(deeds "$1" "$2") && contains "$plain" vectorise || return
  case $1:${2##*/} in
  # This also leaves a copy for other steps, with deeds of its own.
  run-time-step:*) same "$plain" "$(grep -x -F "$plain" <<<"$respelt")" ;;
  # The inner bound becomes a minimum of two, which is tiled and not jammed.
  conjunction:triangle.sy) same "$(threads_and_lanes "$plain")" "$(threads_and_lanes "$respelt")" ;;
  *) same "$plain" "$respelt" ;;
  esac
}

# answers PASS SOURCE: the lines of the loops for which the pass says what it did, or why not.
answers() { remarks "$2" | grep -F "[$1]" | cut -d: -f1; }

answers_each_loop_once() {
  same "$(grep -n while "$1" | cut -d: -f1)" "$(answers vectorise "$1")" &&
    same "" "$(answers parallelise "$1" | uniq -d)"
}

names_a_loop_inside_lanes() {
  local line
  line=$(grep -n 'while (k < n)' "$1" | cut -d: -f1)
  remarks "$1" | grep "^$line: remark: ran this loop inside the lanes"
}

says_once_that_there_are_no_vectors() {
  same " missed: nothing is vectorised: the target has no vectors [vectorise]" \
    "$(remarks "$1" --target=riscv64-linux-gnu | grep -e vector -e lane | cut -d: -f2-)"
}

for source in "$ROOT"/test/respell/kernels/*.sy; do
  for spelling in $("$RESPELL" --list); do
    [[ $spelling == plain ]] ||
      check "${source##*/} is optimised alike, spelt $spelling" is_optimised_alike "$spelling" "$source"
  done
  check "each loop of ${source##*/} gets one answer" answers_each_loop_once "$source"
done
matrix=$ROOT/examples/matrix.sy
check "each loop of matrix.sy gets one answer" answers_each_loop_once "$matrix"
check "a loop inside another's lanes says so" names_a_loop_inside_lanes "$matrix"
check "a target without vectors says so once" says_once_that_there_are_no_vectors "$matrix"
