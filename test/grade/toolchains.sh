# shellcheck shell=bash disable=SC2016,SC2317
# Part of run.sh: linking and running what correct compilers write, with the real tools.

STUDENT="--compiler='$SYSYC' --runtime=declare"
# These "sources" are the compiler's output already.
COPIES='--compile=cp {source} {output}'

# Each of libc's names that a runtime or lli may call.
LIBC_NAMES='malloc free calloc putchar getchar printf scanf fflush fprintf vfprintf vprintf fputc
  exit atexit write read memcpy strlen clock_gettime'

# own_names_in_ir OPTION...
own_names_in_ir() {
  local name ir='@stdout = global i32 0\n@"stdin" = global i32 0\n@s = constant [8 x i8] c"@malloc\\00"\n'
  for name in $LIBC_NAMES; do ir+="define i32 @$name(i32 %x) {\n  ret i32 %x\n}\n"; done
  add a "$ir"'declare i32 @getint()\ndeclare void @putint(i32)\ndeclare void @putf(i8*, ...)
define i32 @main() {\n  %a = call i32 @getint()\n  %b = call i32 @malloc(i32 %a)\n  call void @putint(i32 %b)
  call void (i8*, ...) @putf(i8* getelementptr ([8 x i8], [8 x i8]* @s, i32 0, i32 0))\n  ret i32 3\n}' '41@malloc\n3'
  put a.in 41 && prints "1 passed" "$SYSY_GRADE" "$COPIES" "$@" cases
}
test_that "a program's names do not reach the runtime, when loaded" own_names_in_ir
test_that "a program's names do not reach the runtime, when linked" own_names_in_ir '--run=lli {program}'
test_that "nor when the student's compiler links" own_names_in_ir --preset=exe \
  '--compile=clang -w -x ir {source} -x none {runtime} -o {output}'
test_that "a static link gets the runtime too" student --preset=exe \
  '--compile=cc -w -fpermissive -static -xc {source} -xnone {runtime} -o {output}'

library_before_libc() {
  echo 'int getchar(void) { return 5; }' >own.c
  add a 'declare i32 @getchar()\ndefine i32 @main() {\n  %x = call i32 @getchar()\n  ret i32 %x\n}' 5 &&
    prints "1 passed" "$SYSY_GRADE" "$COPIES" --runtime=own.c --no-check cases
}
test_that "the runtime's getchar comes before libc's" library_before_libc

# cross PRESET TRIPLE: gcc stands in for a student's compiler.
cross() {
  local name source='int stdout, stdin; int getint(); void putf(char *, ...), starttime(), stoptime();\n'
  for name in $LIBC_NAMES; do source+="int $name(int x) { return x; }\n"; done
  add a "$source"'int main() { starttime(); putf("%d %f", malloc(getint()) / 2, 1.5); stoptime(); return 3; }' '20 1.500000\n3'
  put a.in 41 && prints "1 passed" "$SYSY_GRADE" "--preset=$1" "--compiler=$2-gcc -w -fcommon -fno-builtin -xc" cases
}
test_with "riscv64-linux-gnu-gcc qemu-riscv64" "RISC-V: putf, PKU's timers and libc's names" cross riscv riscv64-linux-gnu
test_with "aarch64-linux-gnu-gcc qemu-aarch64" "AArch64: the same" cross aarch64 aarch64-linux-gnu
test_with "arm-linux-gnueabihf-gcc qemu-arm" "ARM: the same" cross arm arm-linux-gnueabihf

# ---- A course's own library. Its timers claim 2 ms, and so show that it was the one in use.

write_library() {
  echo '#include <stdio.h>' >sylib.h
  cat >sylib.c <<'END'
#include "sylib.h"
#include <unistd.h>
int getint(void) { int x = 0; scanf("%d", &x); return x; }
void putint(int x) { printf("%d", x); usleep(5000); }
__attribute__((destructor)) static void total(void) { fputs("TOTAL: 0H-0M-0S-2000us\n", stderr); }
END
}

# course_library OPTION...
course_library() {
  write_library && add a "$ECHO" '42\n2\n' && put a.in 41 &&
    prints "2.0 ms, sysyc 2.0 ms, score 100.0" "$SYSY_GRADE" --timing "$@" cases
}
test_that "a library in C is compiled, for the baseline too" course_library "$STUDENT" --runtime=sylib.c
test_that "the same, with a link command" course_library "$STUDENT" --runtime=sylib.c \
  '--link=clang -w {output} {runtime} -o {program}' '--run={program}'

arm_link() {
  write_library && arm-linux-gnueabihf-gcc -c sylib.c && ar rc libsysy.a sylib.o &&
    course_library --preset=riscv "$STUDENT --target=arm-linux-gnueabihf" --runtime=libsysy.a \
      '--link=arm-linux-gnueabihf-gcc -static {output} {runtime} -o {program}' '--run=qemu-arm {program}'
}
test_with "arm-linux-gnueabihf-gcc qemu-arm" "the baseline follows the linker's machine and library" arm_link

test_that "gcc as the baseline" student "$STUDENT" '--baseline=cc -w -fpermissive -xc {source} -xnone {library} -o {output}'

# mistake MESSAGE OPTION...
mistake() {
  write_library && echo 'int x = ;' >broken.c && echo 'int x;' >empty.c
  add a 'int main() { putch(65); return 0; }' 'A\n0' && exits 2 "$1" "$SYSY_GRADE" "$STUDENT" "${@:2}" cases
}
test_that "a library that does not compile is status 2" mistake "cc cannot make the runtime: " --runtime=broken.c
test_that "an empty library is status 2" mistake "fails on sysyc's own output" --runtime=empty.c
test_that "a wrong run command is status 2" mistake "fails on sysyc's own output" '--run=lli --no-such {program}'
test_that "a library that lacks a function is status 2" mistake "not run: sysyc's output does not link either" --runtime=sylib.c
test_that "a link without a runtime is status 2" mistake "does not link either" '--link=llvm-link {output} -o {program}'

# ---- Versions of LLVM.

OPAQUE='declare void @putint(i32)\ndefine i32 @main() {\n  %p = alloca i32\n  store i32 7, ptr %p
  %x = load i32, ptr %p\n  call void @putint(i32 %x)\n  ret i32 0\n}'

opaque_pointers() {
  add a "$OPAQUE" '7\n0' && prints "1 passed" "$SYSY_GRADE" "$COPIES" cases &&
    prints "1 passed" "$SYSY_GRADE" "$COPIES" '--run=lli {program}' cases &&
    prints "1 passed" "$SYSY_GRADE" "$COPIES" --llvm-version=19 cases
}
test_with lli-19 "opaque pointers get an LLVM that reads them" opaque_pointers

new_flag() {
  add a 'define i32 @main() {\n  ret i32 0\n}\n!llvm.module.flags = !{!0}\n!0 = !{i32 8, !"PIC Level", i32 2}' 0 &&
    prints "1 passed" "$SYSY_GRADE" "$COPIES" cases
}
test_with lli-19 "so does a new kind of module flag" new_flag

old_llvm() {
  add a "$OPAQUE" '7\n0' && add label 'define i32 @main() { ; ptr\nptr:\n  ret i32 0\n}' 0
  exits 2 "a.sy: not run: the IR needs LLVM 15 or later" "$SYSY_GRADE" "$COPIES" --llvm-version=14 cases &&
    prints "1 passed" "$SYSY_GRADE" "$COPIES" --llvm-version=14 cases/label.sy &&
    exits 2 "the package llvm-9" "$SYSY_GRADE" "$COPIES" --llvm-version=9 cases
}
test_with lli-14 "IR that is too new is not the student's fault" old_llvm
