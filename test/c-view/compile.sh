#!/usr/bin/env bash
# compile.sh SYSYC SOURCE OUTPUT C-COMPILER... -- FLAG...: builds an executable by way of --emit=c.
set -euo pipefail
sysyc=$1 source=$2 output=$3
shift 3
compiler=()
while [[ $1 != -- ]]; do
  compiler+=("$1")
  shift
done
"$sysyc" -w "${@:2}" --emit=c "$source" | "${compiler[@]}" -x c - -o "$output"
