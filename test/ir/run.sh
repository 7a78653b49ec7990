#!/usr/bin/env bash
# The shape of the output. Each .sy file under this folder is compiled with the flags on its
# `// FLAGS:` line, if it has one, and FileCheck matches what sysyc prints, remarks included, against
# the file's `// CHECK` lines. LLVM text must also be accepted by every llvm-as that is installed.
source "$(dirname "$0")/../lib.sh"

filecheck=$(find_filecheck) || {
  echo "FileCheck is missing; it is in the package llvm-dev" >&2
  exit 1
}

has_its_shape() {
  local flags assembler
  read -ra flags < <(sed -n 's|^// FLAGS:||p' "$1")
  "$SYSYC" -w --verify-each "${flags[@]}" "$1" >"$SCRATCH/out" 2>"$SCRATCH/log" || {
    cat "$SCRATCH/log"
    return 1
  }
  cat "$SCRATCH/log" "$SCRATCH/out" | "$filecheck" "$1" || return
  [[ ${flags[*]} != *--emit=* ]] || return 0
  for assembler in llvm-as llvm-as-22; do
    ! have "$assembler" || "$assembler" "$SCRATCH/out" -o /dev/null || return
  done
}

each_pass_has_a_file() {
  same "$(sed -n 's/^PASS("\([^"]*\)".*/\1.sy/p' include/opt/passes.def | sort)" \
    "$(cd test/ir/opt && printf '%s\n' * | sort)"
}

cd "$ROOT" || exit
check "each pass has a file in test/ir/opt" each_pass_has_a_file
while IFS= read -r file; do
  check "$file" has_its_shape "$file"
done < <(find test/ir -name '*.sy' | sort)
finish
