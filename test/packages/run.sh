#!/usr/bin/env bash
# What `make install` puts down: the programs, their manual pages and their bash completion.
# scripts/check-packages.sh goes on to the tarball, the .deb and a clone.
source "$(dirname "$0")/../lib.sh"
cd "$SCRATCH" || exit

place="$SCRATCH/staged here/opt/sysy"
make_staged() {
  MAKEFLAGS='' make -s -C "$ROOT" BUILD="$(realpath --relative-base="$ROOT" "$BUILD")" \
    DESTDIR="$SCRATCH/staged here" PREFIX=/opt/sysy "$@"
}

installed_compiler_runs() {
  make_staged install &&
    prints "15: 2 3 5" "$place/bin/sysyc" --run "$place/share/doc/sysyc/examples/primes.sy"
}

options_of() {
  "$place/bin/$1" --help | grep -o '^  -[-A-Za-z0-9]*' | tr -d ' '
}

# names_every_option PROGRAM TEXT
names_every_option() {
  local option
  options_of "$1" | grep -q -e --version || return
  for option in $(options_of "$1"); do contains "$2" "$option" || return; done
}

manual_is_whole() {
  local page
  page=$(LC_ALL=C MANWIDTH=200 man --warnings -l "$place/share/man/man1/$1.1" 2>warnings) &&
    same "" "$(<warnings)" && names_every_option "$1" "$page"
}

# completes EXPECTED LINE
completes() {
  # shellcheck source=packaging/completion.bash
  source "$place/share/bash-completion/completions/${2%% *}"
  COMP_LINE=$2 COMP_POINT=${#2} PATH=$place/bin:$PATH _sysyc "${2%% *}"
  same "$1" "${COMPREPLY[*]}"
}

uninstall_leaves_no_file() {
  make_staged uninstall && same "" "$(find "$place" ! -type d)"
}

check "the installed compiler runs" installed_compiler_runs
check "sysyc's manual page" manual_is_whole sysyc
check "sysy-grade's manual page" manual_is_whole sysy-grade
check "the docs name every option" names_every_option sysyc "$(<"$ROOT/docs/command-line.md")"
check "completing an option" completes "--emit=" "sysyc --em"
check "completing a kind of output" completes "asm ast" "sysyc in.sy --emit=a"
check "completing a choice" completes "json" "sysyc --error-format=j"
check "completing a list of passes" completes "inline,inline" "sysyc --passes=inline,inlin"
check "completing a target" completes "riscv64-linux-gnu" "sysyc --target=r"
check "completing for sysy-grade" completes "sysy2022 sysyf sysu" "sysy-grade --std=s"
check "completing a preset" completes "aarch64 arm" "sysy-grade --preset=a"
check "uninstall leaves no file" uninstall_leaves_no_file
finish
