#!/bin/sh
# Succeeds if $CC, or else cc, can build sysyc. Apple and zig number their clangs in their own ways,
# so a clang is known by the last part of C23 that it learnt.
${CC:=cc} -std=c23 -E -xc - >/dev/null 2>&1 <<'END' && exit
#if !defined __has_embed || (!defined __clang__ && __GNUC__ < 16)
#error
#endif
END
echo "sysyc is written in C23, and needs GCC 16, or clang 19 or later; '$CC' is neither." >&2
echo "Name another with CC, as in: CC=gcc-16 make" >&2
exit 1
