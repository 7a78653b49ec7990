#!/usr/bin/env bash
# Installs sysyc from the tarball, from the .deb and from a clone, each outside the checkout and
# into a folder of its own, removes the source, and runs a program with what was installed.
source "$(dirname "$0")/../test/lib.sh"

# These builds only have to work, so they are not optimised.
quick_make=(make -s -j"$(nproc)" BUILD=build CFLAGS=-O0)
unset MAKEFLAGS

runs_example() {
  cp "$ROOT/examples/primes.sy" . && prints "15: 2 3 5" "$1/bin/sysyc" -O2 --run primes.sy &&
    prints "sysy-grade" "$1/bin/sysy-grade" --version
}

installs_from() {
  "${quick_make[@]}" -C "$1" install PREFIX="$PWD/$1-prefix" && rm -rf "$1" &&
    runs_example "$1-prefix"
}

from_tarball() {
  make -s -C "$ROOT" BUILD="$SCRATCH/dist" dist && mkdir unpacked &&
    tar -xzf dist/sysyc-*.tar.gz -C unpacked --strip-components=1 && installs_from unpacked
}

from_clone() {
  git clone -q "file://$ROOT" clone && installs_from clone
}

from_deb() {
  make -s -C "$ROOT" DEB="$SCRATCH/sysyc.deb" deb &&
    dpkg-deb --extract sysyc.deb deb && runs_example deb/usr
}

# The newest symbols that the programs use, and not the libc that they happened to be built on.
deb_asks_for_what_it_uses() {
  local used asked
  used=$(objdump -T deb/usr/bin/sysy-grade | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
  asked=$(dpkg-deb --field sysyc.deb Depends)
  contains "$asked" "libc6 (>= ${used#GLIBC_})"
}

cd "$SCRATCH" || exit
check "the tarball builds and installs" from_tarball
check "the .deb holds a working compiler" from_deb
check "the .deb asks for no newer libc than it uses" deb_asks_for_what_it_uses
if [[ -e $ROOT/.git ]]; then
  check "a clone builds and installs" from_clone
else
  skip "a clone builds and installs" "this is not a git checkout"
fi
finish
