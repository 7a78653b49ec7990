; Printing. It all goes through stdout's own buffer, so it mixes freely with a course's library.
;
; The fast paths work on that buffer directly, as C's putc_unlocked macro does: words 5 and 6 of a
; FILE point to the first free byte and to the end of the free ones. For a terminal libc shows no
; free bytes, so there every call goes to libc, which flushes each line.

define weak void @putch(i32 signext %code) #0 {
entry:
  %file = load i8*, i8** @stdout
  %words = bitcast i8* %file to i8**
  %next.at = getelementptr i8*, i8** %words, i32 5
  %end.at = getelementptr i8*, i8** %words, i32 6
  %next = load i8*, i8** %next.at
  %end = load i8*, i8** %end.at
  %has.room = icmp ult i8* %next, %end
  br i1 %has.room, label %fast, label %slow
fast:
  %byte = trunc i32 %code to i8
  store i8 %byte, i8* %next
  %after = getelementptr i8, i8* %next, i32 1
  store i8* %after, i8** %next.at
  ret void
slow:
  call i32 @putchar(i32 %code)
  ret void
}

define weak void @putint(i32 signext %number) #0 {
entry:
  %file = load i8*, i8** @stdout
  %words = bitcast i8* %file to i8**
  %next.at = getelementptr i8*, i8** %words, i32 5
  %end.at = getelementptr i8*, i8** %words, i32 6
  %next = load i8*, i8** %next.at
  %end = load i8*, i8** %end.at
  %longest = getelementptr i8, i8* %next, i32 11
  %has.room = icmp ule i8* %longest, %end
  br i1 %has.room, label %sign, label %slow
sign:
  ; The first digit overwrites this minus if it is not wanted.
  store i8 45, i8* %next
  %is.negative = icmp slt i32 %number, 0
  %negated = sub i32 0, %number
  %magnitude = select i1 %is.negative, i32 %negated, i32 %number
  %wide = zext i32 %magnitude to i64
  %shortest = select i1 %is.negative, i32 2, i32 1
  br label %measure
measure:
  %length = phi i32 [ %shortest, %sign ], [ %longer, %measure ]
  %power = phi i64 [ 10, %sign ], [ %higher, %measure ]
  %longer = add i32 %length, 1
  %higher = mul i64 %power, 10
  %is.longer = icmp uge i64 %wide, %power
  br i1 %is.longer, label %measure, label %advance
advance:
  %after = getelementptr i8, i8* %next, i32 %length
  store i8* %after, i8** %next.at
  br label %digit
digit:
  %behind = phi i8* [ %after, %advance ], [ %at, %digit ]
  %rest = phi i32 [ %magnitude, %advance ], [ %tens, %digit ]
  %tens = udiv i32 %rest, 10
  %rounded = mul i32 %tens, 10
  %ones = sub i32 %rest, %rounded
  %byte = trunc i32 %ones to i8
  %character = or i8 %byte, 48
  %at = getelementptr i8, i8* %behind, i32 -1
  store i8 %character, i8* %at
  %has.more = icmp uge i32 %rest, 10
  br i1 %has.more, label %digit, label %done
slow:
  %format = bitcast [3 x i8]* @__sysy_int_format to i8*
  call i32 (i8*, ...) @printf(i8* %format, i32 %number)
  br label %done
done:
  ret void
}

define weak void @putstr(i8* %text) #0 {
entry:
  br label %test
test:
  %at = phi i8* [ %text, %entry ], [ %next, %print ]
  %byte = load i8, i8* %at
  %is.end = icmp eq i8 %byte, 0
  br i1 %is.end, label %done, label %print
print:
  %code = zext i8 %byte to i32
  call void @putch(i32 %code)
  %next = getelementptr i8, i8* %at, i32 1
  br label %test
done:
  ret void
}

@__sysy_exact_format = private constant [3 x i8] c"%a\00"

define weak void @putfloat(float %number) #0 {
  %wide = fpext float %number to double
  %format = bitcast [3 x i8]* @__sysy_exact_format to i8*
  call i32 (i8*, ...) @printf(i8* %format, double %wide)
  ret void
}

define weak void @putarray(i32 signext %count, i32* %array) #0 {
entry:
  call void @putint(i32 %count)
  call void @putch(i32 58)
  br label %test
test:
  %index = phi i32 [ 0, %entry ], [ %next, %print ]
  %has.more = icmp slt i32 %index, %count
  br i1 %has.more, label %print, label %done
print:
  %element = getelementptr i32, i32* %array, i32 %index
  %value = load i32, i32* %element
  call void @putch(i32 32)
  call void @putint(i32 %value)
  %next = add i32 %index, 1
  br label %test
done:
  call void @putch(i32 10)
  ret void
}

define internal void @__sysy_print_floats(i32 %count, float* %array, void (float)* %put) #0 {
entry:
  call void @putint(i32 %count)
  call void @putch(i32 58)
  br label %test
test:
  %index = phi i32 [ 0, %entry ], [ %next, %print ]
  %has.more = icmp slt i32 %index, %count
  br i1 %has.more, label %print, label %done
print:
  %element = getelementptr float, float* %array, i32 %index
  %value = load float, float* %element
  call void @putch(i32 32)
  call void %put(float %value)
  %next = add i32 %index, 1
  br label %test
done:
  call void @putch(i32 10)
  ret void
}

define weak void @putfarray(i32 signext %count, float* %array) #0 {
  call void @__sysy_print_floats(i32 %count, float* %array, void (float)* @putfloat)
  ret void
}

define weak void @putf(i8* %format, ...) #0 {
  ; Room for the va_list of any target.
  %storage = alloca [4 x i64], align 16
  %list = bitcast [4 x i64]* %storage to i8*
  call void @llvm.va_start(i8* %list)
  %file = load i8*, i8** @stdout
  call void @__sysy_print_list(i8* %file, i8* %format, i8* %list)
  call void @llvm.va_end(i8* %list)
  ret void
}

; Where a va_list is a structure, it is passed by its address.
define internal void @__sysy_print_list(i8* %file, i8* %format, i8* %list) #0 {
  call i32 @vfprintf(i8* %file, i8* %format, i8* %list)
  ret void
}
