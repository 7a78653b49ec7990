#!/bin/sh
# From a fresh machine to a working sysyc, installing the packages that are missing with apt-get,
# apk or Homebrew.
#
#   ./setup.sh              builds sysyc and runs an example program
#   ./setup.sh playground   builds build/playground.html, with Node.js 26 and packages from npm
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
cc                                      gcc              gcc                -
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
# Debian's Node.js is too old to be worth installing.
node_needs='
has_node_26                             -                nodejs-current     node
npm                                     -                npm                -'
wasm_needs='
clang-22                                clang-22         -                  -
wasm-ld-22                              lld-22           -                  -
/usr/include/wasm32-wasi*               wasi-libc        -                  -
/usr/lib/llvm-22/lib/clang/*/lib/was*   libclang-rt-22-dev-wasm32  -        -
wasm-ld                                 -                lld                lld
/usr/share/wasi-sysroot                 -                wasi-sdk           wasi-libc
/usr/share/wasi-runtimes                -                -                  wasi-runtimes'
lint_needs='
has_make_4                              make             make               make
clang-format-22                         clang-format-22  clang22-extra-tools  llvm@22
clang-tidy-22                           clang-tidy-22    clang22-extra-tools  llvm@22
shellcheck                              shellcheck       shellcheck         shellcheck
/usr/include/wasm32-wasi*               wasi-libc        -                  -
/usr/lib/llvm*/include/llvm-c/Core.h    llvm-dev         -                  -
/usr/include/cmocka.h                   libcmocka-dev    cmocka-dev         cmocka'
# Not every release has these, and only apt-get is asked. A test is skipped without its own.
test_extras='
has_sanitizer_runtime                   libclang-rt-dev
clang-14                                clang-14
lli-19                                  llvm-19
clang-19                                clang-19
lli-22                                  llvm-22
clang-22                                clang-22
/usr/lib/llvm-22/lib/clang/*/lib/linux  libclang-rt-22-dev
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

say() { echo "setup: $*" >&2; }
have() { command -v "$1" >/dev/null; }

# macOS comes with older ones.
has_bison_3() { bison --version 2>/dev/null | grep -q '^bison .* [3-9]\.'; }
has_make_4() { make --version 2>/dev/null | grep -q '^GNU Make [4-9]\.'; }
has_node_26() { node --version 2>/dev/null | grep -Eq '^v(2[6-9]|[3-9][0-9])\.'; }
has_sanitizer_runtime() { [ -d "$(clang -print-resource-dir 2>/dev/null)/lib/linux" ]; }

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

update_lists() {
  [ -z "$has_lists" ] || return 0
  has_lists=yes
  case $manager in
  apt-get) apt_get update ;;
  apk) as_root apk update ;;
  esac || say "the update failed; trying with the lists of packages at hand"
}

is_offered() {
  update_lists
  case $manager in
  apt-get) LC_ALL=C apt-cache policy "$1" | grep -q 'Candidate: [0-9]' ;;
  apk) apk search --exact "$1" | grep -q . ;;
  esac
}

# Sets CC to a compiler that can build sysyc. One that the user has named is the only one tried.
find_compiler() {
  for compiler in "${CC:-cc}" gcc-16 clang-22 clang-21 clang-20 clang-19 clang; do
    if CC=$compiler scripts/check-compiler.sh 2>/dev/null; then
      [ "$compiler" = "${CC:-cc}" ] || say "cc is missing or too old, so this uses CC=$compiler"
      export CC="$compiler"
      return
    fi
    [ -z "${CC-}" ] || break
  done
  false
}

# Sets compiler_package to one that holds such a compiler.
find_compiler_package() {
  [ -z "${CC-}" ] && can_install || return
  case $manager in
  apt-get) set -- gcc-16 clang-22 clang-19 ;;
  apk) set -- clang22 clang21 clang20 clang19 ;;
  brew) set -- llvm ;;
  esac
  for compiler_package; do
    if is_offered "$compiler_package"; then return; fi
  done
  false
}

require_node() {
  has_node_26 && have npm && return
  say "this needs Node.js 26 or later, with npm; found: $(node --version 2>/dev/null || echo none)."
  say "Get it from https://nodejs.org. Building and using sysyc itself does not need it."
  exit 1
}

# install_missing NEEDS EXTRAS: it installs nothing unless all that is needed can be had.
install_missing() {
  compiler_package=
  find_compiler || find_compiler_package || scripts/check-compiler.sh
  optional=$(missing_among "$2")
  # shellcheck disable=SC2046,SC2086 # a word for each package
  set -- $(printf '%s\n' $compiler_package $(missing_among "$build_needs$1") | sort -u)
  if ! can_install; then
    [ $# != 0 ] || return 0
    say "installing needs Homebrew, or apt-get or apk and root. Please install: $*"
    has_bison_3 || say "bison must be version 3 or later"
    exit 1
  fi
  for package; do
    is_offered "$package" && continue
    say "$package is needed, and $manager has no such package. Nothing was installed."
    case $manager:$package in apt-get:*-22*) say "https://apt.llvm.org has LLVM's packages." ;; esac
    exit 1
  done
  for package in $optional; do
    if is_offered "$package"; then set -- "$@" "$package"; else say "going on without $package"; fi
  done
  [ $# != 0 ] || return 0
  say "installing $*"
  case $manager in
  apt-get) apt_get install --no-install-recommends "$@" ;;
  apk) as_root apk add "$@" ;;
  brew) brew install "$@" ;;
  esac
  find_compiler || scripts/check-compiler.sh
}

# install_with_node NEEDS
install_with_node() {
  [ "$manager" = apk ] || [ "$manager" = brew ] || require_node
  install_missing "$1$node_needs" ''
  require_node
}

# Only Debian gives these the names that the Makefile calls them by.
link_linters() {
  for tool in clang-format clang-tidy; do
    for path in "/usr/lib/llvm22/bin/$tool" "$prefix/opt/llvm@22/bin/$tool"; do
      if [ -x "$path" ]; then mkdir -p build/tools && ln -sf "$path" "build/tools/$tool-22"; fi
    done
  done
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
has_lists=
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
case $manager in apk | brew) export WASI_CLANG="${WASI_CLANG:-clang}" ;; esac
PATH=$PATH:$PWD/build/tools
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
  install_with_node "$wasm_needs"
  make -s "$jobs" playground
  say "open build/playground.html in a browser"
  ;;
test)
  [ "$manager" != apt-get ] || test_extras=$test_extras$wasm_needs
  install_missing "$test_needs" "$test_extras"
  fetch_with_conda lli-12 llvm-tools=12 lli
  fetch_with_conda zig zig zig
  make -s "$jobs" --keep-going --output-sync=target test
  ;;
lint)
  install_with_node "$lint_needs"
  link_linters
  make -s "$jobs" --keep-going --output-sync=target lint
  ;;
*)
  say "usage: ./setup.sh [playground | test | lint]"
  exit 2
  ;;
esac
