; Reading. It all goes through stdin's own buffer, so it mixes freely with a course's library.
;
; The fast paths work on that buffer directly, as C's getc_unlocked macro does: words 1 and 2 of a
; FILE point to the next unread byte and to the end of those that have arrived. Whatever is out of
; the ordinary is left to scanf.

; Readies stdin for a call of libc that may have to wait: shows what was printed, so that a prompt
; comes before its answer even through a pipe. The first time, it also enlarges the buffer.
define internal void @__sysy_prepare_to_read() #0 {
entry:
  %file = load i8*, i8** @stdin
  %words = bitcast i8* %file to i8**
  %next.at = getelementptr i8*, i8** %words, i32 1
  %end.at = getelementptr i8*, i8** %words, i32 2
  %next = load i8*, i8** %next.at
  %end = load i8*, i8** %end.at
  %is.first = icmp eq i8* %end, null
  br i1 %is.first, label %enlarge, label %look
enlarge:
  %buffer = call i8* @malloc(%size_t 65536)
  call i32 @setvbuf(i8* %file, i8* %buffer, i32 0, %size_t 65536)
  br label %flush
look:
  %ahead = getelementptr i8, i8* %next, i32 128
  %has.plenty = icmp ult i8* %ahead, %end
  br i1 %has.plenty, label %done, label %flush
flush:
  %output = load i8*, i8** @stdout
  call i32 @fflush(i8* %output)
  br label %done
done:
  ret void
}

define internal i32 @__sysy_read_int() #0 {
entry:
  %scanned = alloca i32
  %file = load i8*, i8** @stdin
  %words = bitcast i8* %file to i8**
  %next.at = getelementptr i8*, i8** %words, i32 1
  %end.at = getelementptr i8*, i8** %words, i32 2
  %start = load i8*, i8** %next.at
  %end = load i8*, i8** %end.at
  br label %skip
skip:
  %at = phi i8* [ %start, %entry ], [ %after, %blank ]
  %has.byte = icmp ult i8* %at, %end
  br i1 %has.byte, label %look, label %slow
look:
  %byte = load i8, i8* %at
  %after = getelementptr i8, i8* %at, i32 1
  %is.visible = icmp ugt i8 %byte, 32
  br i1 %is.visible, label %sign, label %blank
blank:
  %control = sub i8 %byte, 9
  %is.control = icmp ult i8 %control, 5
  %is.space = icmp eq i8 %byte, 32
  %is.blank = or i1 %is.space, %is.control
  br i1 %is.blank, label %skip, label %slow
sign:
  %is.minus = icmp eq i8 %byte, 45
  %first = select i1 %is.minus, i8* %after, i8* %at
  br label %more
more:
  %digit.at = phi i8* [ %first, %sign ], [ %digit.next, %append ]
  %value = phi i32 [ 0, %sign ], [ %longer, %append ]
  %has.more = icmp ult i8* %digit.at, %end
  br i1 %has.more, label %test, label %slow
test:
  %character = load i8, i8* %digit.at
  %code = zext i8 %character to i32
  %digit = sub i32 %code, 48
  %is.digit = icmp ult i32 %digit, 10
  br i1 %is.digit, label %append, label %ended
append:
  %tens = mul i32 %value, 10
  %longer = add i32 %tens, %digit
  %digit.next = getelementptr i8, i8* %digit.at, i32 1
  br label %more
ended:
  ; From 1 to 18 digits: scanf fails on none, and saturates on more.
  %from = ptrtoint i8* %first to i32
  %to = ptrtoint i8* %digit.at to i32
  %length = sub i32 %to, %from
  %extra = sub i32 %length, 1
  %is.usual = icmp ult i32 %extra, 18
  br i1 %is.usual, label %fast, label %slow
fast:
  store i8* %digit.at, i8** %next.at
  %negated = sub i32 0, %value
  %result = select i1 %is.minus, i32 %negated, i32 %value
  ret i32 %result
slow:
  store i8* %at, i8** %next.at
  call void @__sysy_prepare_to_read()
  store i32 0, i32* %scanned
  %format = bitcast [3 x i8]* @__sysy_int_format to i8*
  call i32 (i8*, ...) @scanf(i8* %format, i32* %scanned)
  %number = load i32, i32* %scanned
  ret i32 %number
}

define weak signext i32 @getint() #0 {
  %number = tail call i32 @__sysy_read_int()
  ret i32 %number
}

define internal i32 @__sysy_read_byte() #0 {
entry:
  %file = load i8*, i8** @stdin
  %words = bitcast i8* %file to i8**
  %next.at = getelementptr i8*, i8** %words, i32 1
  %end.at = getelementptr i8*, i8** %words, i32 2
  %next = load i8*, i8** %next.at
  %end = load i8*, i8** %end.at
  %has.byte = icmp ult i8* %next, %end
  br i1 %has.byte, label %fast, label %slow
fast:
  %byte = load i8, i8* %next
  %after = getelementptr i8, i8* %next, i32 1
  store i8* %after, i8** %next.at
  %code = zext i8 %byte to i32
  ret i32 %code
slow:
  call void @__sysy_prepare_to_read()
  %read = call i32 @getchar()
  ret i32 %read
}

define weak signext i32 @getch() #0 {
  %code = tail call i32 @__sysy_read_byte()
  ret i32 %code
}

; For scanf, %f and %a are the same.
define weak float @getfloat() #0 {
  %scanned = alloca float
  store float 0.0, float* %scanned
  call void @__sysy_prepare_to_read()
  %format = bitcast [3 x i8]* @__sysy_float_format to i8*
  call i32 (i8*, ...) @scanf(i8* %format, float* %scanned)
  %number = load float, float* %scanned
  ret float %number
}

define weak signext i32 @getarray(i32* %array) #0 {
entry:
  %count = call i32 @__sysy_read_int()
  br label %test
test:
  %index = phi i32 [ 0, %entry ], [ %next, %read ]
  %has.more = icmp slt i32 %index, %count
  br i1 %has.more, label %read, label %done
read:
  %value = call i32 @__sysy_read_int()
  %element = getelementptr i32, i32* %array, i32 %index
  store i32 %value, i32* %element
  %next = add i32 %index, 1
  br label %test
done:
  ret i32 %count
}

define weak signext i32 @getfarray(float* %array) #0 {
entry:
  %count = call i32 @__sysy_read_int()
  br label %test
test:
  %index = phi i32 [ 0, %entry ], [ %next, %read ]
  %has.more = icmp slt i32 %index, %count
  br i1 %has.more, label %read, label %done
read:
  %value = call float @getfloat()
  %element = getelementptr float, float* %array, i32 %index
  store float %value, float* %element
  %next = add i32 %index, 1
  br label %test
done:
  ret i32 %count
}
