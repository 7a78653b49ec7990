#!/usr/bin/env bash
# From a fresh Debian or Ubuntu machine to a working sysyc, installing the packages that are missing.
#
#   ./setup.sh        builds sysyc and runs an example program
#   ./setup.sh test   builds sysyc and runs all tests
#   ./setup.sh lint   checks the format of the source and runs the linters
set -euo pipefail
cd "$(dirname "$0")"

# Each entry is PACKAGE, for a package that holds a command of the same name, or PACKAGE=PROOF,
# where the proof that it is installed is a command or a path.
build_needs=(make gcc libc6-dev=/usr/include/stdio.h flex bison clang llvm=lli)
test_needs=(libcmocka-dev=/usr/include/cmocka.h 'llvm-dev=/usr/lib/llvm-*/bin/FileCheck'
  'libclang-rt-dev=/usr/lib/llvm-*/lib/clang/*/lib/linux' g++ gdb graphviz=dot jq
  libxml2-utils=xmllint man-db=man git dpkg-dev=dpkg-shlibdeps bubblewrap=bwrap zip unzip)
lint_needs=(clang-format clang-tidy shellcheck libcmocka-dev=/usr/include/cmocka.h)
# Not every release has these. The tests that use one are skipped without it.
test_extras=(llvm-19=lli-19 clang-19 llvm-22=lli-22 clang-22 chromium qemu-user=qemu-riscv64
  gcc-riscv64-linux-gnu=riscv64-linux-gnu-gcc libc6-dev-riscv64-cross=/usr/riscv64-linux-gnu/include
  gcc-aarch64-linux-gnu=aarch64-linux-gnu-gcc libc6-dev-arm64-cross=/usr/aarch64-linux-gnu/include
  gcc-arm-linux-gnueabihf=arm-linux-gnueabihf-gcc
  libc6-dev-armhf-cross=/usr/arm-linux-gnueabihf/include)

say() {
  echo "setup: $*" >&2
}

missing_among() {
  local entry proof
  for entry; do
    proof=${entry#*=}
    command -v "$proof" >/dev/null || compgen -G "$proof" | grep -q ^/ || echo "${entry%%=*}"
  done
}

apt_get() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -y "$@"
}

can_install() {
  command -v apt-get >/dev/null && { ((EUID == 0)) || command -v sudo >/dev/null; }
}

is_offered() {
  [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]
}

# Installs what is missing of the arrays `needs` and `extras`.
install_missing() {
  local packages optional package
  mapfile -t packages < <(missing_among "${needs[@]}")
  mapfile -t optional < <(missing_among "${extras[@]}")
  ((${#packages[@]} + ${#optional[@]})) || return 0
  if ! can_install; then
    ((${#packages[@]})) || return 0
    say "installing needs apt-get and root. Please install: ${packages[*]}"
    exit 1
  fi

  say "looking for the missing packages: ${packages[*]} ${optional[*]}"
  apt_get update || say "apt-get update failed; trying with the lists at hand"
  for package in "${optional[@]}"; do
    if is_offered "$package"; then packages+=("$package"); else say "going on without $package"; fi
  done
  ((${#packages[@]})) || return 0
  say "installing ${packages[*]}"
  apt_get install --no-install-recommends "${packages[@]}"
}

needs=("${build_needs[@]}")
extras=()
case ${1-} in
'')
  install_missing
  make -s -j"$(nproc)"
  set -x
  build/sysyc examples/primes.sy -o build/primes.ll
  lli build/primes.ll
  ;;
test)
  needs+=("${test_needs[@]}")
  extras=("${test_extras[@]}")
  install_missing
  make -s -j"$(nproc)" --keep-going --output-sync=target test
  ;;
lint)
  needs+=("${lint_needs[@]}")
  install_missing
  make -s -j"$(nproc)" --keep-going --output-sync=target lint
  ;;
*)
  say "usage: ./setup.sh [test | lint]"
  exit 2
  ;;
esac
