#!/bin/sh
# From a fresh machine to a working sysyc, installing the packages that are missing with apt-get,
# apk or Homebrew.
#
#   ./setup.sh              builds sysyc and runs an example program
#   ./setup.sh playground   builds build/playground.html, with packages from npm too
#   ./setup.sh test         builds sysyc and runs all tests
#   ./setup.sh lint         checks the format of the source and runs the linters
#
# This is plain sh, because Alpine has no bash and macOS an old one.
set -eu
cd "$(dirname "$0")"

# A row gives the proof that something is installed (a command, a path or a function below), and its
# package for apt-get, apk and Homebrew. A - stands where there is none, or no need of one.
build_needs='
make                                    make             make               -
cc                                      gcc              gcc                -
/usr/include/stdio.h                    libc6-dev        musl-dev           -
flex                                    flex             flex               flex
has_bison_3                             bison            bison              bison
clang                                   clang            clang              llvm
lli                                     llvm             llvm               llvm'
test_needs='
has_make_4                              make             make               make
bash                                    bash             bash               -
/usr/include/cmocka.h                   libcmocka-dev    cmocka-dev         cmocka
/usr/lib/llvm*/bin/FileCheck            llvm-dev         llvm-test-utils    -
g++                                     g++              g++                -
gdb                                     gdb              gdb                -
dot                                     graphviz         graphviz           graphviz
jq                                      jq               jq                 jq
xmllint                                 libxml2-utils    libxml2-utils      -
man                                     man-db           man-db             -
git                                     git              git                -
dpkg-shlibdeps                          dpkg-dev         -                  -
bwrap                                   bubblewrap       bubblewrap         -
zip                                     zip              zip                -
unzip                                   unzip            unzip              -'
node_needs='
node                                    nodejs           nodejs             node
npm                                     npm              npm                -'
wasm_needs='
wasm-ld                                 lld              lld                lld
has_wasi_libc                           wasi-libc        wasi-sdk           wasi-libc
has_wasm_builtins                       libclang-rt-dev-wasm32  wasi-sdk    wasi-runtimes'
lint_needs='
has_make_4                              make             make               make
clang-format                            clang-format     clang-extra-tools  llvm
clang-tidy                              clang-tidy       clang-extra-tools  llvm
shellcheck                              shellcheck       shellcheck         shellcheck
/usr/lib/llvm*/include/llvm-c/Core.h    llvm-dev         -                  -
/usr/include/cmocka.h                   libcmocka-dev    cmocka-dev         cmocka'
# Not every release has these, and only apt-get is asked. A test is skipped without its own.
test_extras='
/usr/lib/llvm-*/lib/clang/*/lib/linux   libclang-rt-dev
clang-14                                clang-14
lli-19                                  llvm-19
clang-19                                clang-19
lli-22                                  llvm-22
clang-22                                clang-22
musl-gcc                                musl-tools
/usr/bin/time                           time
chromium                                chromium
qemu-riscv64                            qemu-user
riscv64-linux-gnu-gcc                   gcc-riscv64-linux-gnu
/usr/riscv64-linux-gnu/include          libc6-dev-riscv64-cross
aarch64-linux-gnu-gcc                   gcc-aarch64-linux-gnu
/usr/aarch64-linux-gnu/include          libc6-dev-arm64-cross
arm-linux-gnueabihf-gcc                 gcc-arm-linux-gnueabihf
/usr/arm-linux-gnueabihf/include        libc6-dev-armhf-cross'
playground_extras=$(echo "$node_needs$wasm_needs" | awk '{ print $1, $2 }')

say() { echo "setup: $*" >&2; }
have() { command -v "$1" >/dev/null; }

# macOS comes with older ones.
has_bison_3() { bison --version 2>/dev/null | grep -q '^bison .* [3-9]\.'; }
has_make_4() { make --version 2>/dev/null | grep -q '^GNU Make [4-9]\.'; }

has_wasi_libc() {
  echo '#include <wasi/api.h>' | clang --target=wasm32-wasi -E -xc - >/dev/null 2>&1
}
has_wasm_builtins() { [ -e "$(clang --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null)" ]; }

is_installed() {
  case $1 in
  has_*) "$1" ;;
  /*) for path in $1; do [ -e "$path" ] || [ -e "$prefix${path#/usr}" ] && return; done && false ;;
  *) have "$1" ;;
  esac
}

missing_among() {
  echo "$1" | while read -r proof apt apk brew; do
    case $manager in
    apk) package=${apk:--} ;;
    brew) package=${brew:--} ;;
    *) package=${apt:--} ;;
    esac
    [ "$package" = - ] || is_installed "$proof" || echo "$package"
  done | sort -u
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
  [ "$manager" = brew ] || { [ -n "$manager" ] && { [ "$(id -u)" = 0 ] || have sudo; }; }
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -y "$@"
}

install_with_apt() {
  apt_get update || say "apt-get update failed; trying with the lists at hand"
  for package in $optional; do
    if LC_ALL=C apt-cache policy "$package" | grep -q 'Candidate: [0-9]'; then
      set -- "$@" "$package"
    else
      say "going on without $package"
    fi
  done
  [ $# = 0 ] || apt_get install --no-install-recommends "$@"
}

# install_missing NEEDS EXTRAS
install_missing() {
  optional=$(missing_among "$2")
  # shellcheck disable=SC2046 # a word for each package
  set -- $(missing_among "$build_needs$1")
  [ $# != 0 ] || [ -n "$optional" ] || return 0
  if ! can_install; then
    [ $# != 0 ] || return 0
    say "installing needs Homebrew, or apt-get or apk and root. Please install: $*"
    has_bison_3 || say "bison must be version 3 or later"
    exit 1
  fi
  [ $# = 0 ] || say "installing $*"
  case $manager in
  apt-get) install_with_apt "$@" ;;
  apk) as_root apk add "$@" ;;
  brew) brew install "$@" ;;
  esac
}

# fetch_with_conda NAME PACKAGE PROGRAM: puts a tool that Debian lacks where the tests look for it.
fetch_with_conda() {
  if have "$1" || ! have micromamba; then return; fi
  folder=${XDG_CACHE_HOME:-$HOME/.cache}/sysyc/$1
  [ -x "$folder/bin/$3" ] || micromamba create -q -y -p "$folder" -c conda-forge "$2" >/dev/null ||
    say "going on without $2"
  mkdir -p build/tools
  ln -sf "$folder/bin/$3" "build/tools/$1"
}

manager=
prefix=/usr
for name in brew apk apt-get; do
  if have "$name"; then manager=$name; fi
done
if [ "$manager" = brew ]; then
  # Homebrew keeps these off PATH, since macOS has its own.
  prefix=$(brew --prefix)
  kept_off=$prefix/opt/bison/bin:$prefix/opt/llvm/bin
  export PATH="$kept_off:$prefix/opt/make/libexec/gnubin:$PATH"
  export CPATH="$prefix/include" LIBRARY_PATH="$prefix/lib"
fi
jobs=-j$(getconf _NPROCESSORS_ONLN)

case ${1-} in
'')
  install_missing '' ''
  make -s "$jobs"
  [ "$manager" != brew ] || say "for make and lli outside this script: export PATH=$kept_off:\$PATH"
  set -x
  build/sysyc examples/primes.sy -o build/primes.ll
  lli build/primes.ll
  ;;
playground)
  install_missing "$node_needs$wasm_needs" ''
  make -s "$jobs" playground
  say "open build/playground.html in a browser"
  ;;
test)
  install_missing "$test_needs" "$test_extras$playground_extras"
  fetch_with_conda lli-12 llvm-tools=12 lli
  fetch_with_conda zig zig zig
  make -s "$jobs" --keep-going --output-sync=target test
  ;;
lint)
  install_missing "$lint_needs$node_needs" ''
  make -s "$jobs" --keep-going --output-sync=target lint
  ;;
*)
  say "usage: ./setup.sh [playground | test | lint]"
  exit 2
  ;;
esac
