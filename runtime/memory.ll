; Memory: a big stack for main, huge pages for big arrays, clearing and copying.
;
; The writer defines @__sysy_frame_bytes, the most that a chain of calls needs without recursion,
; and @__sysy_spare_stack_bytes, what it would like on top of that.

@__sysy_stack_bottom = internal global i8* null
@__sysy_main = internal global i32 ()* null
@__sysy_status = internal global i32 0

; Saturates where a pointer has 32 bits.
define internal %size_t @__sysy_to_size(i64 %bytes) #0 {
  %largest = ptrtoint i8* inttoptr (i64 -1 to i8*) to i64
  %fits = icmp ult i64 %bytes, %largest
  %fitted = select i1 %fits, i64 %bytes, i64 %largest
  %word = inttoptr i64 %fitted to i8*
  %size = ptrtoint i8* %word to %size_t
  ret %size_t %size
}

; Readable and writable; MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE. Gives -1 on failure.
define internal i8* @__sysy_try_to_map(%size_t %size) #0 {
  %area = call i8* @mmap(i8* null, %size_t %size, i32 3, i32 16418, i32 -1, %size_t 0)
  ret i8* %area
}

; Inlined into its caller, main would bring its big frame onto the ordinary stack.
define internal void @__sysy_call_main() noinline #0 {
  %main = load i32 ()*, i32 ()** @__sysy_main
  %status = call i32 %main()
  store i32 %status, i32* @__sysy_status
  ret void
}

; Under a limit on address space the spare part shrinks until the stack fits, with 4 MB left over
; for libc. If nothing fits, a program with small frames takes its chance on the ordinary stack.
define internal i32 @__sysy_call_on_big_stack(i32 ()* %main) #0 {
entry:
  ; Room for the ucontext_t of any target. Its words 1, 2 and 4 are uc_link, ss_sp and ss_size.
  %inner = alloca i8*, i32 1024, align 16
  %outer = alloca i8*, i32 1024, align 16
  store i32 ()* %main, i32 ()** @__sysy_main
  %frames = load i64, i64* @__sysy_frame_bytes
  %wanted = load i64, i64* @__sysy_spare_stack_bytes
  %needed = add i64 %frames, 5242880
  br label %map
map:
  %spare = phi i64 [ %wanted, %entry ], [ %less, %shrink ]
  %bytes = add i64 %needed, %spare
  %size = call %size_t @__sysy_to_size(i64 %bytes)
  %area = call i8* @__sysy_try_to_map(%size_t %size)
  %has.failed = icmp eq i8* %area, inttoptr (i64 -1 to i8*)
  br i1 %has.failed, label %shrink, label %switch
shrink:
  %half = lshr i64 %spare, 1
  %quarter = lshr i64 %spare, 2
  %less = add i64 %half, %quarter
  %is.worthwhile = icmp uge i64 %less, 1048576
  br i1 %is.worthwhile, label %map, label %give.up
give.up:
  %are.small = icmp ule i64 %frames, 2097152
  br i1 %are.small, label %stay, label %stop
stop:
  call void @__sysy_stop_for_memory()
  unreachable
stay:
  call void @__sysy_call_main()
  br label %done
switch:
  ; The lowest 4 MB are given back, and the next is a guard.
  call i32 @munmap(i8* %area, %size_t 4194304)
  %guard = getelementptr i8, i8* %area, i32 4194304
  call i32 @mprotect(i8* %guard, %size_t 1048576, i32 0)
  %bottom = getelementptr i8, i8* %guard, i32 1048576
  store i8* %bottom, i8** @__sysy_stack_bottom
  call i32 @getcontext(i8** %inner)
  %link.at = getelementptr i8*, i8** %inner, i32 1
  %stack.at = getelementptr i8*, i8** %inner, i32 2
  %size.at = getelementptr i8*, i8** %inner, i32 4
  %link = bitcast i8** %outer to i8*
  %usable = sub %size_t %size, 5242880
  %usable.word = inttoptr %size_t %usable to i8*
  store i8* %link, i8** %link.at
  store i8* %bottom, i8** %stack.at
  store i8* %usable.word, i8** %size.at
  call void (i8**, void ()*, i32, ...) @makecontext(i8** %inner, void ()* @__sysy_call_main, i32 0)
  call i32 @swapcontext(i8** %outer, i8** %inner)
  br label %done
done:
  %status = load i32, i32* @__sysy_status
  ret i32 %status
}

; Advises on every huge page, of 2 MB, that the range touches: an array is used most at its start.
; The kernel passes over any part of them that is not mapped.
define internal void @__sysy_huge_pages(i8* %start, i64 %bytes) #0 {
entry:
  %from = ptrtoint i8* %start to i64
  %to = add i64 %from, %bytes
  %above = add i64 %to, 2097151
  %first = and i64 %from, -2097152
  %limit = and i64 %above, -2097152
  %pages = inttoptr i64 %first to i8*
  %length = sub i64 %limit, %first
  %size = call %size_t @__sysy_to_size(i64 %length)
  ; 14 is MADV_HUGEPAGE.
  call i32 @madvise(i8* %pages, %size_t %size, i32 14)
  ret void
}

; With -g these two stand between the program and libc, so that a debugger steps over them.
define internal void @__sysy_clear(i8* %to, i64 %bytes) #0 {
  %size = call %size_t @__sysy_to_size(i64 %bytes)
  call i8* @memset(i8* %to, i32 0, %size_t %size)
  ret void
}

define internal void @__sysy_copy(i8* %to, i8* %from, i64 %bytes) #0 {
  %size = call %size_t @__sysy_to_size(i64 %bytes)
  call i8* @memcpy(i8* %to, i8* %from, %size_t %size)
  ret void
}

; The count of an array that is too big for a fixed frame.
@__sysy_one = internal global i32 1

@__sysy_no_memory = private constant [40 x i8] c"no memory for the program's big arrays\0A\00"

define internal void @__sysy_stop_for_memory() #0 {
  %errors = load i8*, i8** @stderr
  %text = bitcast [40 x i8]* @__sysy_no_memory to i8*
  call i32 @fputs(i8* %text, i8* %errors)
  call void @_exit(i32 1)
  unreachable
}

; Fresh zeros for a global that is too far away to be part of the module.
define internal i8* @__sysy_map(i64 %bytes) #0 {
entry:
  %size = call %size_t @__sysy_to_size(i64 %bytes)
  %area = call i8* @__sysy_try_to_map(%size_t %size)
  %has.failed = icmp eq i8* %area, inttoptr (i64 -1 to i8*)
  br i1 %has.failed, label %stop, label %done
stop:
  call void @__sysy_stop_for_memory()
  unreachable
done:
  ret i8* %area
}

; Fresh zeros that the program can do without. Null unless 4 MB remain for libc besides.
define internal i8* @__sysy_spare_memory(i64 %bytes) #0 {
entry:
  %with.margin = add i64 %bytes, 4194304
  %size = call %size_t @__sysy_to_size(i64 %with.margin)
  %area = call i8* @__sysy_try_to_map(%size_t %size)
  %has.failed = icmp eq i8* %area, inttoptr (i64 -1 to i8*)
  br i1 %has.failed, label %none, label %done
none:
  ret i8* null
done:
  call i32 @munmap(i8* %area, %size_t 4194304)
  %start = getelementptr i8, i8* %area, i32 4194304
  ret i8* %start
}
