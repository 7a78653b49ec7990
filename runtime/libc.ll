; What the runtime uses of the C library.
;
; The files in this folder are LLVM text, cut into pieces at build time; a program gets the pieces
; that it calls, and those that they name. The rules for all of them:
;
;   - lli optimises nothing, so what is hot is written as tight SSA.
;   - The course's functions are weak, so that a course's own library wins. The rest is internal,
;     and starts with __sysy_.
;   - Every function has the attributes #0, and %size_t is an integer as wide as a pointer. The
;     writer defines both.
;   - An i32 that goes to or comes from C code is signext, which RISC-V's ABI requires.
;   - The writer declares the intrinsics that instructions need, so a piece must not use those.

@stdin = external global i8*
@stdout = external global i8*
@stderr = external global i8*

declare i32 @getchar()
declare i32 @scanf(i8*, ...)
declare i32 @putchar(i32 signext)
declare i32 @printf(i8*, ...)
declare i32 @vfprintf(i8*, i8*, i8*)
declare i32 @fprintf(i8*, i8*, ...)
declare i32 @fscanf(i8*, i8*, ...)
declare i32 @fputs(i8*, i8*)
declare i32 @fflush(i8*)
declare i8* @fopen(i8*, i8*)
declare i32 @fclose(i8*)
declare i32 @ungetc(i32 signext, i8*)
declare i32 @setvbuf(i8*, i8*, i32 signext, %size_t)
declare i32 @isatty(i32 signext)
declare i8* @open_memstream(i8**, %size_t*)

declare i8* @malloc(%size_t)
declare void @free(i8*)
declare i8* @memset(i8*, i32 signext, %size_t)
declare i8* @memcpy(i8*, i8*, %size_t)
declare i8* @getenv(i8*)
declare i32 @atoi(i8*)
declare void @exit(i32 signext)
declare void @_exit(i32 signext)
declare i32 @clock_gettime(i32 signext, [2 x %size_t]*)

declare i8* @mmap(i8*, %size_t, i32 signext, i32 signext, i32 signext, %size_t)
declare i32 @munmap(i8*, %size_t)
declare i32 @mprotect(i8*, %size_t, i32 signext)
declare i32 @madvise(i8*, %size_t, i32 signext)
declare i32 @getcontext(i8**)
declare void @makecontext(i8**, void ()*, i32 signext, ...)
declare i32 @swapcontext(i8**, i8**)

declare i32 @sched_yield()
declare i32 @sched_getaffinity(i32 signext, %size_t, [16 x i64]*)
declare i32 @__sched_cpucount(%size_t, [16 x i64]*)
declare i32 @pthread_attr_init([16 x i64]*)
declare i32 @pthread_attr_setstacksize([16 x i64]*, %size_t)
declare i32 @pthread_attr_destroy([16 x i64]*)
declare i32 @pthread_create(%size_t*, [16 x i64]*, i8* (i8*)*, i8*)
declare i32 @pthread_join(%size_t, i8**)
declare i32 @pthread_mutex_lock([8 x i64]*)
declare i32 @pthread_mutex_unlock([8 x i64]*)
declare i32 @pthread_cond_wait([8 x i64]*, [8 x i64]*)
declare i32 @pthread_cond_broadcast([8 x i64]*)

declare i64 @llvm.cttz.i64(i64, i1)
declare void @llvm.va_start(i8*)
declare void @llvm.va_end(i8*)

@__sysy_int_format = private constant [3 x i8] c"%d\00"
@__sysy_float_format = private constant [3 x i8] c"%f\00"
