# shellcheck shell=bash
# A run that fails harms nothing, and one that succeeds writes where it was told.

test_an_error_keeps_the_old_output() {
  echo old >a.ll
  exits 1 "bad.sy:1:21: error:" sysyc bad.sy -o a.ll && exits 1 error: sysyc bad.sy -o b.ll &&
    same old "$(<a.ll)" && holds_only a.ll bad.sy good.sy
}

test_unreadable_input() {
  exits 1 "cannot read 'none.sy': No such file" sysyc none.sy && exits 1 "Is a directory" sysyc .
}

test_the_input_is_never_the_output() {
  cp good.sy copy && ln good.sy hard.ll && ln -s good.sy soft.ll
  local output
  for output in good.sy ./good.sy hard.ll soft.ll; do
    exits 1 "is the input file" sysyc good.sy -o "$output" || return
  done
  # shellcheck disable=SC2094 # that is the mistake under test
  exits 1 "is the input file" sysyc - -o good.sy <good.sy && cmp good.sy copy
}

test_failed_writes_are_noticed() {
  to_full_device() { sysyc "$@" >/dev/full; }
  exits 1 "No space left" sysyc good.sy -o /dev/full && exits 1 "No space left" to_full_device good.sy &&
    exits 1 "No space left" to_full_device --help && exits 1 "Is a directory" sysyc good.sy -o . &&
    exits 1 "cannot write 'none/a.ll'" sysyc good.sy -o none/a.ll
}

test_a_write_cut_short_keeps_the_old_output() {
  echo old >a.ll
  (ulimit -f 1 && exits 1 "File too large" sysyc good.sy -o a.ll) && same old "$(<a.ll)" &&
    holds_only a.ll bad.sy good.sy
}

test_an_interrupt_leaves_nothing() {
  echo old >a
  mkdir bin
  # shellcheck disable=SC2016 # the stand-in expands it
  printf '#!/bin/sh\necho partial\nkill -TERM $PPID\n' >bin/clang && chmod +x bin/clang
  TMPDIR=$PWD exits 143 "" with_stand_ins --emit=exe good.sy -o a && same old "$(<a)" &&
    holds_only a bad.sy bin bin/clang good.sy
}

test_devices_and_pipes_are_written_to() {
  mkfifo pipe
  timeout 20 cat pipe >piped.ll &
  sysyc good.sy -o pipe && wait $! && [[ -p pipe ]] && runs_good lli piped.ll &&
    sysyc <(cat good.sy) -o /dev/null && [[ -c /dev/null ]]
}

test_dev_stdout_appends() {
  echo '; kept' >log
  sysyc good.sy -o /dev/stdout >>log && same '; kept' "$(head -n 1 log)" && runs_good lli log
}

test_links_and_permissions_survive() {
  echo old >real.ll && chmod 600 real.ll && ln -s real.ll link.ll && ln -s new.ll dangling.ll
  sysyc good.sy -o link.ll && sysyc good.sy -o dangling.ll && [[ -L link.ll && -L dangling.ll ]] &&
    cmp real.ll new.ll && same 600 "$(stat -c %a real.ll)"
}

test_any_path_stays_text() {
  # shellcheck disable=SC2016 # the name is meant to look like a command
  local name='作业 "1" $(touch x);\.txt'
  cp good.sy "$name" && sysyc -g "$name" -o "$name.ll" && runs_good lli "$name.ll" &&
    sysyc -g --sanitize --emit=exe "$name" -o "$name.exe" && runs_good "./$name.exe" && [[ ! -e x ]]
}

test_the_same_input_gives_the_same_bytes() {
  local flags
  for flags in -O2 -g -O3 --emit=exe --emit=html; do
    cmp <(sysyc "$flags" good.sy) <(sysyc "$flags" good.sy) || return
  done
}
