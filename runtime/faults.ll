; What --sanitize needs at run time. src/irgen/faults.c explains the tables.

@__sysy_skip_format = private constant [21 x i8] c"  ... %d more calls\0A\00"
@__sysy_main_text = private constant [11 x i8] c"  in main\0A\00"

; Prints the report and stops. Of a long chain it shows the ten calls at each end.
define internal void @__sysy_fault(i8* %texts, i32* %sites, i32 %depth, i32 %message, ...) cold noreturn #0 {
entry:
  %storage = alloca [4 x i64], align 16
  %output = load i8*, i8** @stdout
  %errors = load i8*, i8** @stderr
  call i32 @fflush(i8* %output)
  call i32 @fputs(i8* %texts, i8* %errors)
  %format = getelementptr i8, i8* %texts, i32 %message
  %list = bitcast [4 x i64]* %storage to i8*
  call void @llvm.va_start(i8* %list)
  call void @__sysy_print_list(i8* %errors, i8* %format, i8* %list)
  call void @llvm.va_end(i8* %list)
  %skip.from = sub i32 %depth, 10
  br label %test
test:
  %left = phi i32 [ %depth, %entry ], [ %index, %print ], [ 10, %skip ]
  %has.more = icmp sgt i32 %left, 0
  br i1 %has.more, label %choose, label %done
choose:
  %is.middle = icmp eq i32 %left, %skip.from
  %are.many = icmp sgt i32 %left, 11
  %skips = and i1 %is.middle, %are.many
  br i1 %skips, label %skip, label %print
skip:
  %skipped = sub i32 %left, 10
  %skip.format = bitcast [21 x i8]* @__sysy_skip_format to i8*
  call i32 (i8*, i8*, ...) @fprintf(i8* %errors, i8* %skip.format, i32 %skipped)
  br label %test
print:
  %index = sub i32 %left, 1
  %site.at = getelementptr i32, i32* %sites, i32 %index
  %site = load i32, i32* %site.at
  %place = lshr i32 %site, 1
  %site.format = getelementptr i8, i8* %texts, i32 %place
  call i32 (i8*, i8*, ...) @fprintf(i8* %errors, i8* %site.format, i8* %texts)
  br label %test
done:
  %main = bitcast [11 x i8]* @__sysy_main_text to i8*
  call i32 @fputs(i8* %main, i8* %errors)
  ; SANITIZE_EXIT_STATUS
  call void @_exit(i32 70)
  unreachable
}

; Whether one more chain of calls, and a report, might not fit.
define internal i1 @__sysy_is_stack_full() noinline #0 {
  %probe = alloca i8
  %here = ptrtoint i8* %probe to i64
  %bottom = load i8*, i8** @__sysy_stack_bottom
  %lowest = ptrtoint i8* %bottom to i64
  %left = sub i64 %here, %lowest
  %frames = load i64, i64* @__sysy_frame_bytes
  %needed = add i64 %frames, 262144
  %is.full = icmp ult i64 %left, %needed
  ret i1 %is.full
}

; Skips blanks, as reading a number would, and tells whether the input ends there.
define internal i1 @__sysy_is_input_spent() #0 {
entry:
  br label %read
read:
  %code = call i32 @__sysy_read_byte()
  %control = sub i32 %code, 9
  %is.control = icmp ult i32 %control, 5
  %is.space = icmp eq i32 %code, 32
  %is.blank = or i1 %is.space, %is.control
  br i1 %is.blank, label %read, label %done
done:
  %file = load i8*, i8** @stdin
  call i32 @ungetc(i32 %code, i8* %file)
  %is.end = icmp eq i32 %code, -1
  ret i1 %is.end
}
