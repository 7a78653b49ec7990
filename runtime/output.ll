; Printing. It all goes through stdout's own buffer, so it mixes freely with a course's library.
;
; The fast paths work on that buffer directly, as C's putc_unlocked macro does: words 5 and 6 of a
; FILE point to the first free byte and to the end of the free ones. For a terminal libc shows no
; free bytes, so there every call goes to libc, which flushes each line.

; Gives stdout a large buffer if it has none yet and is not a terminal.
define internal void @__sysy_prepare_to_print(i8* %file, i8* %next) #0 {
entry:
  %is.first = icmp eq i8* %next, null
  br i1 %is.first, label %look, label %done
look:
  %terminal = call i32 @isatty(i32 1)
  %is.terminal = icmp ne i32 %terminal, 0
  br i1 %is.terminal, label %done, label %enlarge
enlarge:
  %buffer = call i8* @malloc(%size_t 65536)
  call i32 @setvbuf(i8* %file, i8* %buffer, i32 0, %size_t 65536)
  br label %done
done:
  ret void
}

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
  call void @__sysy_prepare_to_print(i8* %file, i8* %next)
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
  br i1 %has.room, label %digits, label %slow
digits:
  ; The first digit overwrites this minus if it is not wanted.
  store i8 45, i8* %next
  %sign.length = lshr i32 %number, 31
  %first = getelementptr i8, i8* %next, i32 %sign.length
  %is.negative = icmp slt i32 %number, 0
  %negated = sub i32 0, %number
  %magnitude = select i1 %is.negative, i32 %negated, i32 %number
  %top = udiv i32 %magnitude, 100000000
  %low = urem i32 %magnitude, 100000000
  ; The low eight digits are split within one word, the leading part in the lower bits: into two
  ; numbers of four digits, four of two, and eight of one. Each multiplication and shift divides.
  %left = udiv i32 %low, 10000
  %right = urem i32 %low, 10000
  %left.wide = zext i32 %left to i64
  %right.wide = zext i32 %right to i64
  %right.placed = shl i64 %right.wide, 32
  %fours = or i64 %left.wide, %right.placed
  %fours.scaled = mul i64 %fours, 10486
  %fours.divided = lshr i64 %fours.scaled, 20
  %hundreds = and i64 %fours.divided, u0x0000007F0000007F
  %hundreds.back = mul i64 %hundreds, 100
  %under.hundred = sub i64 %fours, %hundreds.back
  %under.placed = shl i64 %under.hundred, 16
  %twos = or i64 %hundreds, %under.placed
  %twos.scaled = mul i64 %twos, 103
  %twos.divided = lshr i64 %twos.scaled, 10
  %tens = and i64 %twos.divided, u0x000F000F000F000F
  %tens.back = mul i64 %tens, 10
  %units = sub i64 %twos, %tens.back
  %units.placed = shl i64 %units, 8
  %ones = or i64 %tens, %units.placed
  %text = or i64 %ones, u0x3030303030303030
  %is.long = icmp ne i32 %top, 0
  br i1 %is.long, label %long, label %short
short:
  %nonzero = or i64 %ones, u0x0100000000000000
  %zero.bits = call i64 @llvm.cttz.i64(i64 %nonzero, i1 true)
  %dropped.bits = and i64 %zero.bits, 56
  %trimmed = lshr i64 %text, %dropped.bits
  %dropped = lshr i64 %zero.bits, 3
  %kept = sub i64 8, %dropped
  br label %store
long:
  %top.tens = udiv i32 %top, 10
  %top.units = urem i32 %top, 10
  %tens.code = or i32 %top.tens, 48
  %units.code = or i32 %top.units, 48
  %tens.byte = trunc i32 %tens.code to i8
  %units.byte = trunc i32 %units.code to i8
  %has.tens = icmp uge i32 %top, 10
  %tens.length = zext i1 %has.tens to i32
  %units.at = getelementptr i8, i8* %first, i32 %tens.length
  store i8 %tens.byte, i8* %first
  store i8 %units.byte, i8* %units.at
  %rest.at = getelementptr i8, i8* %units.at, i32 1
  br label %store
store:
  %at = phi i8* [ %first, %short ], [ %rest.at, %long ]
  %word = phi i64 [ %trimmed, %short ], [ %text, %long ]
  %length = phi i64 [ %kept, %short ], [ 8, %long ]
  %word.at = bitcast i8* %at to i64*
  store i64 %word, i64* %word.at, align 1
  %after = getelementptr i8, i8* %at, i64 %length
  store i8* %after, i8** %next.at
  ret void
slow:
  call void @__sysy_prepare_to_print(i8* %file, i8* %next)
  %format = bitcast [3 x i8]* @__sysy_int_format to i8*
  call i32 (i8*, ...) @printf(i8* %format, i32 %number)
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
