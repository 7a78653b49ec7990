; Made from runtime/*.c by scripts/compile-runtime.sh. Do not edit.

; ---- plain
@__sysy_scan_result = internal global i32 1, align 4
@__sysy_plain.text = private constant [3 x i8] c"%d\00", align 1
@__sysy_plain.text.1 = private constant [3 x i8] c"%f\00", align 1
@__sysy_plain.text.2 = private constant [7 x i8] c"%*1[\0A]\00", align 1
@__sysy_plain.text.3 = private constant [3 x i8] c"%s\00", align 1
@__sysy_plain.text.4 = private constant [3 x i8] c"%a\00", align 1
@__sysy_plain.text.5 = private constant [4 x i8] c"%d:\00", align 1
@__sysy_plain.text.6 = private constant [4 x i8] c" %d\00", align 1
@__sysy_plain.text.7 = private constant [4 x i8] c" %a\00", align 1
@__sysy_plain.text.8 = private constant [4 x i8] c" %f\00", align 1

define internal void @__sysy_scan(i8* %format, i8* %result) noinline optnone #0 {
entry:
  %call = tail call i32 @fflush(i8* null)
  %call1 = tail call i32 (i8*, ...) @scanf(i8* %format, i8* %result)
  store i32 %call1, i32* @__sysy_scan_result, align 4
  ret void
}

declare i32 @fflush(i8*)
declare i32 @scanf(i8*, ...)

define internal i32 @__sysy_get_char() noinline optnone #0 {
entry:
  %call = tail call i32 @fflush(i8* null)
  %call1 = tail call i32 @getchar()
  ret i32 %call1
}

declare i32 @getchar()

define internal i32 @__sysy_get_int() noinline optnone #0 {
entry:
  %number = alloca i32, align 4
  store i32 0, i32* %number, align 4
  %call.i = tail call i32 @fflush(i8* null)
  %call1.i = call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text, i32 0, i32 0), i32* %number)
  store i32 %call1.i, i32* @__sysy_scan_result, align 4
  %0 = load i32, i32* %number, align 4
  ret i32 %0
}

define internal i32 @__sysy_get_int_line() noinline optnone #0 {
entry:
  %number.i = alloca i32, align 4
  %0 = bitcast i32* %number.i to i8*
  store i32 0, i32* %number.i, align 4
  %call.i.i = tail call i32 @fflush(i8* null)
  %call1.i.i = call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text, i32 0, i32 0), i32* %number.i)
  store i32 %call1.i.i, i32* @__sysy_scan_result, align 4
  %1 = load i32, i32* %number.i, align 4
  br label %while.body
while.body:
  %call2 = call i32 @getchar()
  %cmp = icmp ne i32 %call2, 10
  %cmp1 = icmp sgt i32 %call2, -1
  %2 = and i1 %cmp, %cmp1
  br i1 %2, label %while.body, label %while.end
while.end:
  ret i32 %1
}

define internal float @__sysy_get_float() noinline optnone #0 {
entry:
  %number = alloca float, align 4
  store float 0.000000e+00, float* %number, align 4
  %call.i = tail call i32 @fflush(i8* null)
  %call1.i = call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text.1, i32 0, i32 0), float* %number)
  store i32 %call1.i, i32* @__sysy_scan_result, align 4
  %0 = load float, float* %number, align 4
  ret float %0
}

define internal i32 @__sysy_get_int_array(i32* %array) noinline optnone #0 {
entry:
  %number.i5 = alloca i32, align 4
  %number.i = alloca i32, align 4
  %0 = bitcast i32* %number.i to i8*
  store i32 0, i32* %number.i, align 4
  %call.i.i = tail call i32 @fflush(i8* null)
  %call1.i.i = call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text, i32 0, i32 0), i32* %number.i)
  store i32 %call1.i.i, i32* @__sysy_scan_result, align 4
  %1 = load i32, i32* %number.i, align 4
  %cmp8 = icmp sgt i32 %1, 0
  br i1 %cmp8, label %for.body.lr.ph, label %for.end
for.body.lr.ph:
  %2 = bitcast i32* %number.i5 to i8*
  br label %for.body
for.body:
  %i.09 = phi i32 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  store i32 0, i32* %number.i5, align 4
  %call.i.i6 = call i32 @fflush(i8* null)
  %call1.i.i7 = call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text, i32 0, i32 0), i32* %number.i5)
  store i32 %call1.i.i7, i32* @__sysy_scan_result, align 4
  %3 = load i32, i32* %number.i5, align 4
  %arrayidx = getelementptr inbounds i32, i32* %array, i32 %i.09
  store i32 %3, i32* %arrayidx, align 4
  %inc = add nuw nsw i32 %i.09, 1
  %exitcond.not = icmp eq i32 %inc, %1
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  ret i32 %1
}

define internal i32 @__sysy_get_float_array(float* %array) noinline optnone #0 {
entry:
  %number.i5 = alloca float, align 4
  %number.i = alloca i32, align 4
  %0 = bitcast i32* %number.i to i8*
  store i32 0, i32* %number.i, align 4
  %call.i.i = tail call i32 @fflush(i8* null)
  %call1.i.i = call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text, i32 0, i32 0), i32* %number.i)
  store i32 %call1.i.i, i32* @__sysy_scan_result, align 4
  %1 = load i32, i32* %number.i, align 4
  %cmp8 = icmp sgt i32 %1, 0
  br i1 %cmp8, label %for.body.lr.ph, label %for.end
for.body.lr.ph:
  %2 = bitcast float* %number.i5 to i8*
  br label %for.body
for.body:
  %i.09 = phi i32 [ 0, %for.body.lr.ph ], [ %inc, %for.body ]
  store float 0.000000e+00, float* %number.i5, align 4
  %call.i.i6 = call i32 @fflush(i8* null)
  %call1.i.i7 = call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text.1, i32 0, i32 0), float* %number.i5)
  store i32 %call1.i.i7, i32* @__sysy_scan_result, align 4
  %3 = load float, float* %number.i5, align 4
  %arrayidx = getelementptr inbounds float, float* %array, i32 %i.09
  store float %3, float* %arrayidx, align 4
  %inc = add nuw nsw i32 %i.09, 1
  %exitcond.not = icmp eq i32 %inc, %1
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  ret i32 %1
}

define internal i8 @__sysy_get_byte() noinline optnone #0 {
entry:
  %call.i = tail call i32 @fflush(i8* null)
  %call1.i = tail call i32 @getchar()
  %conv = trunc i32 %call1.i to i8
  ret i8 %conv
}

define internal i32 @__sysy_parse_line(i32 ()* %next) noinline optnone #0 {
entry:
  br label %while.cond
while.cond:
  %call5 = tail call i32 %next()
  switch i32 %call5, label %while.end [
    i32 32, label %while.cond.backedge
    i32 12, label %while.cond.backedge
    i32 11, label %while.cond.backedge
    i32 9, label %while.cond.backedge
  ]
while.cond.backedge:
  br label %while.cond
while.end:
  %cmp6 = icmp eq i32 %call5, 10
  switch i32 %call5, label %if.end [
    i32 45, label %if.then
    i32 43, label %if.then
  ]
if.then:
  %call12 = tail call i32 %next()
  br label %if.end
if.end:
  %code.1 = phi i32 [ %call12, %if.then ], [ %call5, %while.end ]
  %cmp13 = icmp slt i32 %code.1, 0
  %0 = add i32 %code.1, -48
  %1 = icmp ult i32 %0, 10
  %narrow = select i1 %cmp6, i1 true, i1 %1
  %2 = zext i1 %narrow to i32
  %cond = select i1 %cmp13, i32 %code.1, i32 %2
  store i32 %cond, i32* @__sysy_scan_result, align 4
  br i1 %1, label %for.body, label %while.cond29.preheader
while.cond29.preheader:
  %code.2.lcssa = phi i32 [ %code.1, %if.end ], [ %call28, %for.body ]
  %magnitude.0.lcssa = phi i32 [ 0, %if.end ], [ %add, %for.body ]
  %cmp3072 = icmp ne i32 %code.2.lcssa, 10
  %cmp3373 = icmp sgt i32 %code.2.lcssa, -1
  %3 = and i1 %cmp3072, %cmp3373
  br i1 %3, label %while.body36, label %while.end38
for.body:
  %4 = phi i32 [ %5, %for.body ], [ %0, %if.end ]
  %magnitude.070 = phi i32 [ %add, %for.body ], [ 0, %if.end ]
  %mul = mul i32 %magnitude.070, 10
  %add = add i32 %mul, %4
  %call28 = tail call i32 %next()
  %5 = add i32 %call28, -48
  %6 = icmp ult i32 %5, 10
  br i1 %6, label %for.body, label %while.cond29.preheader
while.body36:
  %call37 = tail call i32 %next()
  %cmp30 = icmp ne i32 %call37, 10
  %cmp33 = icmp sgt i32 %call37, -1
  %7 = and i1 %cmp30, %cmp33
  br i1 %7, label %while.body36, label %while.end38
while.end38:
  %cmp7 = icmp eq i32 %call5, 45
  %sub41 = sub i32 0, %magnitude.0.lcssa
  %cond44 = select i1 %cmp7, i32 %sub41, i32 %magnitude.0.lcssa
  ret i32 %cond44
}

define internal void @__sysy_keep_line(i32 ()* %next, i8* %buffer, i32 %size) noinline optnone #0 {
entry:
  %call24 = tail call i32 %next()
  %cmp25 = icmp ne i32 %call24, 10
  %cmp126 = icmp sgt i32 %call24, -1
  %0 = and i1 %cmp25, %cmp126
  br i1 %0, label %for.body, label %for.end
for.body:
  %call28 = phi i32 [ %call, %if.end ], [ %call24, %entry ]
  %kept.027 = phi i32 [ %kept.1, %if.end ], [ 0, %entry ]
  %add = add nsw i32 %kept.027, 1
  %cmp2 = icmp slt i32 %add, %size
  br i1 %cmp2, label %if.then, label %if.end
if.then:
  %conv = trunc i32 %call28 to i8
  %arrayidx = getelementptr inbounds i8, i8* %buffer, i32 %kept.027
  store i8 %conv, i8* %arrayidx, align 1
  br label %if.end
if.end:
  %kept.1 = phi i32 [ %add, %if.then ], [ %kept.027, %for.body ]
  %call = tail call i32 %next()
  %cmp = icmp ne i32 %call, 10
  %cmp1 = icmp sgt i32 %call, -1
  %1 = and i1 %cmp, %cmp1
  br i1 %1, label %for.body, label %for.end
for.end:
  %kept.0.lcssa = phi i32 [ 0, %entry ], [ %kept.1, %if.end ]
  %add3 = add nsw i32 %kept.0.lcssa, 1
  %cmp4 = icmp slt i32 %add3, %size
  br i1 %cmp4, label %if.then6, label %if.end9
if.then6:
  %arrayidx8 = getelementptr inbounds i8, i8* %buffer, i32 %kept.0.lcssa
  store i8 10, i8* %arrayidx8, align 1
  br label %if.end9
if.end9:
  %kept.2 = phi i32 [ %add3, %if.then6 ], [ %kept.0.lcssa, %for.end ]
  %cmp10 = icmp sgt i32 %size, 0
  br i1 %cmp10, label %if.then12, label %if.end14
if.then12:
  %arrayidx13 = getelementptr inbounds i8, i8* %buffer, i32 %kept.2
  store i8 0, i8* %arrayidx13, align 1
  br label %if.end14
if.end14:
  ret void
}

define internal i32 @__sysy_next_in_line() noinline optnone #0 {
entry:
  %call = tail call i32 @getchar()
  %cmp.not = icmp eq i32 %call, 13
  br i1 %cmp.not, label %if.end, label %return
if.end:
  %call1 = tail call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_plain.text.2, i32 0, i32 0))
  br label %return
return:
  %retval.0 = phi i32 [ 10, %if.end ], [ %call, %entry ]
  ret i32 %retval.0
}

define internal i32 @__sysy_get_line_as_int() noinline optnone #0 {
entry:
  %call = tail call i32 @fflush(i8* null)
  br label %while.cond.i
while.cond.i:
  %call.i15 = tail call i32 @getchar()
  switch i32 %call.i15, label %while.end.i [
    i32 13, label %while.end.i.thread
    i32 32, label %while.cond.i.backedge
    i32 12, label %while.cond.i.backedge
    i32 11, label %while.cond.i.backedge
    i32 9, label %while.cond.i.backedge
  ]
while.cond.i.backedge:
  br label %while.cond.i
while.end.i.thread:
  %call1.i17 = tail call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_plain.text.2, i32 0, i32 0))
  br label %.thread
while.end.i:
  %cmp6.i = icmp eq i32 %call.i15, 10
  switch i32 %call.i15, label %if.end.i [
    i32 45, label %if.then.i
    i32 43, label %if.then.i
  ]
if.then.i:
  %call.i9 = tail call i32 @getchar()
  %cmp.not.i10 = icmp eq i32 %call.i9, 13
  br i1 %cmp.not.i10, label %if.end.i12, label %if.end.i
if.end.i12:
  %call1.i11 = tail call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_plain.text.2, i32 0, i32 0))
  %phi.cast = zext i1 %cmp6.i to i32
  br label %.thread
.thread:
  %cmp6.i26.ph = phi i32 [ %phi.cast, %if.end.i12 ], [ 1, %while.end.i.thread ]
  %retval.0.i192225.ph = phi i32 [ %call.i15, %if.end.i12 ], [ 10, %while.end.i.thread ]
  store i32 %cmp6.i26.ph, i32* @__sysy_scan_result, align 4
  br label %sysy_parse_line.exit
if.end.i:
  %code.1.i = phi i32 [ %call.i15, %while.end.i ], [ %call.i9, %if.then.i ]
  %cmp13.i = icmp slt i32 %code.1.i, 0
  %0 = add i32 %code.1.i, -48
  %1 = icmp ult i32 %0, 10
  br i1 %cmp13.i, label %2, label %3
2:
  store i32 %code.1.i, i32* @__sysy_scan_result, align 4
  br label %sysy_parse_line.exit
3:
  %narrow.i = select i1 %cmp6.i, i1 true, i1 %1
  %4 = zext i1 %narrow.i to i32
  store i32 %4, i32* @__sysy_scan_result, align 4
  br i1 %1, label %for.body.i, label %while.cond29.preheader.i
while.cond29.preheader.i:
  %code.2.lcssa.i = phi i32 [ %code.1.i, %3 ], [ %call.i3, %sysy_next_in_line.exit8 ]
  %magnitude.0.lcssa.i = phi i32 [ 0, %3 ], [ %add.i, %sysy_next_in_line.exit8 ]
  %cmp3072.i = icmp ne i32 %code.2.lcssa.i, 10
  %cmp3373.i = icmp sgt i32 %code.2.lcssa.i, -1
  %5 = and i1 %cmp3072.i, %cmp3373.i
  br i1 %5, label %while.body36.i, label %sysy_parse_line.exit
for.body.i:
  %6 = phi i32 [ %7, %sysy_next_in_line.exit8 ], [ %0, %3 ]
  %magnitude.070.i = phi i32 [ %add.i, %sysy_next_in_line.exit8 ], [ 0, %3 ]
  %mul.i = mul i32 %magnitude.070.i, 10
  %add.i = add i32 %mul.i, %6
  %call.i3 = tail call i32 @getchar()
  %cmp.not.i4 = icmp eq i32 %call.i3, 13
  br i1 %cmp.not.i4, label %while.cond29.preheader.i.thread49, label %sysy_next_in_line.exit8
while.cond29.preheader.i.thread49:
  %call1.i5 = tail call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_plain.text.2, i32 0, i32 0))
  br label %sysy_parse_line.exit
sysy_next_in_line.exit8:
  %7 = add i32 %call.i3, -48
  %8 = icmp ult i32 %7, 10
  br i1 %8, label %for.body.i, label %while.cond29.preheader.i
while.body36.i:
  %call.i = tail call i32 @getchar()
  %cmp.not.i = icmp eq i32 %call.i, 13
  br i1 %cmp.not.i, label %sysy_next_in_line.exit.thread, label %sysy_next_in_line.exit
sysy_next_in_line.exit.thread:
  %call1.i = tail call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_plain.text.2, i32 0, i32 0))
  br label %sysy_parse_line.exit
sysy_next_in_line.exit:
  %cmp30.i = icmp ne i32 %call.i, 10
  %cmp33.i = icmp sgt i32 %call.i, -1
  %9 = and i1 %cmp30.i, %cmp33.i
  br i1 %9, label %while.body36.i, label %sysy_parse_line.exit
sysy_parse_line.exit:
  %magnitude.0.lcssa.i44 = phi i32 [ %magnitude.0.lcssa.i, %while.cond29.preheader.i ], [ %magnitude.0.lcssa.i, %sysy_next_in_line.exit.thread ], [ 0, %.thread ], [ 0, %2 ], [ %add.i, %while.cond29.preheader.i.thread49 ], [ %magnitude.0.lcssa.i, %sysy_next_in_line.exit ]
  %retval.0.i192225323643 = phi i32 [ %call.i15, %while.cond29.preheader.i ], [ %call.i15, %sysy_next_in_line.exit.thread ], [ %retval.0.i192225.ph, %.thread ], [ %call.i15, %2 ], [ %call.i15, %while.cond29.preheader.i.thread49 ], [ %call.i15, %sysy_next_in_line.exit ]
  %cmp7.i = icmp eq i32 %retval.0.i192225323643, 45
  %sub41.i = sub i32 0, %magnitude.0.lcssa.i44
  %cond44.i = select i1 %cmp7.i, i32 %sub41.i, i32 %magnitude.0.lcssa.i44
  ret i32 %cond44.i
}

define internal void @__sysy_get_string(i8* %buffer, i32 %size) noinline optnone #0 {
entry:
  %call = tail call i32 @fflush(i8* null)
  %call.i = tail call i32 @getchar()
  %cmp.not.i3 = icmp eq i32 %call.i, 13
  br i1 %cmp.not.i3, label %for.end.i.sink.split, label %sysy_next_in_line.exit7
sysy_next_in_line.exit7:
  %cmp25.i = icmp ne i32 %call.i, 10
  %cmp126.i = icmp sgt i32 %call.i, -1
  %0 = and i1 %cmp25.i, %cmp126.i
  br i1 %0, label %for.body.i, label %for.end.i
for.body.i:
  %call28.i = phi i32 [ %call.i1, %sysy_next_in_line.exit ], [ %call.i, %sysy_next_in_line.exit7 ]
  %kept.027.i = phi i32 [ %kept.1.i, %sysy_next_in_line.exit ], [ 0, %sysy_next_in_line.exit7 ]
  %add.i = add nsw i32 %kept.027.i, 1
  %cmp2.i = icmp slt i32 %add.i, %size
  br i1 %cmp2.i, label %if.then.i, label %if.end.i
if.then.i:
  %conv.i = trunc i32 %call28.i to i8
  %arrayidx.i = getelementptr inbounds i8, i8* %buffer, i32 %kept.027.i
  store i8 %conv.i, i8* %arrayidx.i, align 1
  br label %if.end.i
if.end.i:
  %kept.1.i = phi i32 [ %add.i, %if.then.i ], [ %kept.027.i, %for.body.i ]
  %call.i1 = tail call i32 @getchar()
  %cmp.not.i = icmp eq i32 %call.i1, 13
  br i1 %cmp.not.i, label %for.end.i.sink.split, label %sysy_next_in_line.exit
sysy_next_in_line.exit:
  %cmp.i = icmp ne i32 %call.i1, 10
  %cmp1.i = icmp sgt i32 %call.i1, -1
  %1 = and i1 %cmp.i, %cmp1.i
  br i1 %1, label %for.body.i, label %for.end.i
for.end.i.sink.split:
  %kept.0.lcssa.i.ph = phi i32 [ 0, %entry ], [ %kept.1.i, %if.end.i ]
  %call1.i = tail call i32 (i8*, ...) @scanf(i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_plain.text.2, i32 0, i32 0))
  br label %for.end.i
for.end.i:
  %kept.0.lcssa.i = phi i32 [ 0, %sysy_next_in_line.exit7 ], [ %kept.0.lcssa.i.ph, %for.end.i.sink.split ], [ %kept.1.i, %sysy_next_in_line.exit ]
  %add3.i = add nsw i32 %kept.0.lcssa.i, 1
  %cmp4.i = icmp slt i32 %add3.i, %size
  br i1 %cmp4.i, label %if.then6.i, label %if.end9.i
if.then6.i:
  %arrayidx8.i = getelementptr inbounds i8, i8* %buffer, i32 %kept.0.lcssa.i
  store i8 10, i8* %arrayidx8.i, align 1
  br label %if.end9.i
if.end9.i:
  %kept.2.i = phi i32 [ %add3.i, %if.then6.i ], [ %kept.0.lcssa.i, %for.end.i ]
  %cmp10.i = icmp sgt i32 %size, 0
  br i1 %cmp10.i, label %if.then12.i, label %sysy_keep_line.exit
if.then12.i:
  %arrayidx13.i = getelementptr inbounds i8, i8* %buffer, i32 %kept.2.i
  store i8 0, i8* %arrayidx13.i, align 1
  br label %sysy_keep_line.exit
sysy_keep_line.exit:
  ret void
}

define internal void @__sysy_put_int(i32 %number) noinline optnone #0 {
entry:
  %call = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text, i32 0, i32 0), i32 %number)
  ret void
}

declare i32 @printf(i8*, ...)

define internal void @__sysy_put_char(i32 %code) noinline optnone #0 {
entry:
  %call = tail call i32 @putchar(i32 %code)
  ret void
}

declare i32 @putchar(i32)

define internal void @__sysy_put_byte(i8 %byte) noinline optnone #0 {
entry:
  %conv = zext i8 %byte to i32
  %call = tail call i32 @putchar(i32 %conv)
  ret void
}

define internal void @__sysy_put_string(i8* %text) noinline optnone #0 {
entry:
  %call = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text.3, i32 0, i32 0), i8* %text)
  ret void
}

define internal double @__sysy_printable(float %number) noinline optnone #0 {
entry:
  %cmp = fcmp ord float %number, 0.000000e+00
  %conv = fpext float %number to double
  %cond = select i1 %cmp, double %conv, double 0x7FF8000000000000
  ret double %cond
}

define internal void @__sysy_put_float(float %number) noinline optnone #0 {
entry:
  %cmp.i = fcmp ord float %number, 0.000000e+00
  %conv.i = fpext float %number to double
  %cond.i = select i1 %cmp.i, double %conv.i, double 0x7FF8000000000000
  %call1 = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text.4, i32 0, i32 0), double %cond.i)
  ret void
}

define internal void @__sysy_put_decimal(float %number) noinline optnone #0 {
entry:
  %cmp.i = fcmp ord float %number, 0.000000e+00
  %conv.i = fpext float %number to double
  %cond.i = select i1 %cmp.i, double %conv.i, double 0x7FF8000000000000
  %call1 = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_plain.text.1, i32 0, i32 0), double %cond.i)
  ret void
}

define internal void @__sysy_put_int_array(i32 %count, i32* %array) noinline optnone #0 {
entry:
  %call = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_plain.text.5, i32 0, i32 0), i32 %count)
  %cmp6 = icmp sgt i32 %count, 0
  br i1 %cmp6, label %for.body, label %for.end
for.body:
  %i.07 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %arrayidx = getelementptr inbounds i32, i32* %array, i32 %i.07
  %0 = load i32, i32* %arrayidx, align 4
  %call1 = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_plain.text.6, i32 0, i32 0), i32 %0)
  %inc = add nuw nsw i32 %i.07, 1
  %exitcond.not = icmp eq i32 %inc, %count
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  %call2 = tail call i32 @putchar(i32 10)
  ret void
}

define internal void @__sysy_put_float_array(i32 %count, float* %array) noinline optnone #0 {
entry:
  %call = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_plain.text.5, i32 0, i32 0), i32 %count)
  %cmp7 = icmp sgt i32 %count, 0
  br i1 %cmp7, label %for.body, label %for.end
for.body:
  %i.08 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %arrayidx = getelementptr inbounds float, float* %array, i32 %i.08
  %0 = load float, float* %arrayidx, align 4
  %cmp.i = fcmp ord float %0, 0.000000e+00
  %conv.i = fpext float %0 to double
  %cond.i = select i1 %cmp.i, double %conv.i, double 0x7FF8000000000000
  %call2 = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_plain.text.7, i32 0, i32 0), double %cond.i)
  %inc = add nuw nsw i32 %i.08, 1
  %exitcond.not = icmp eq i32 %inc, %count
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  %call3 = tail call i32 @putchar(i32 10)
  ret void
}

define internal void @__sysy_put_decimal_array(i32 %count, float* %array) noinline optnone #0 {
entry:
  %call = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_plain.text.5, i32 0, i32 0), i32 %count)
  %cmp7 = icmp sgt i32 %count, 0
  br i1 %cmp7, label %for.body, label %for.end
for.body:
  %i.08 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %arrayidx = getelementptr inbounds float, float* %array, i32 %i.08
  %0 = load float, float* %arrayidx, align 4
  %cmp.i = fcmp ord float %0, 0.000000e+00
  %conv.i = fpext float %0 to double
  %cond.i = select i1 %cmp.i, double %conv.i, double 0x7FF8000000000000
  %call2 = tail call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_plain.text.8, i32 0, i32 0), double %cond.i)
  %inc = add nuw nsw i32 %i.08, 1
  %exitcond.not = icmp eq i32 %inc, %count
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  %call3 = tail call i32 @putchar(i32 10)
  ret void
}

define internal void @__sysy_put_format(i8* %format, ...) noinline optnone #0 {
entry:
  %arguments = alloca { [4 x i8*] }, align 4
  %0 = bitcast { [4 x i8*] }* %arguments to i8*
  call void @llvm.memset.p0i8.i32(i8* align 4 %0, i8 0, i32 16, i1 false)
  %list = getelementptr inbounds { [4 x i8*] }, { [4 x i8*] }* %arguments, i32 0, i32 0, i32 0
  call void @llvm.va_start(i8* %0)
  %arrayidx = getelementptr inbounds { [4 x i8*] }, { [4 x i8*] }* %arguments, i32 0, i32 0, i32 1
  %1 = load i8*, i8** %arrayidx, align 4
  %tobool.not = icmp eq i8* %1, null
  %2 = load i8*, i8** %list, align 4
  %cond = select i1 %tobool.not, i8* %2, i8* %0
  %call = call i32 @vprintf(i8* %format, i8* %cond)
  call void @llvm.va_end(i8* %0)
  ret void
}

declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i1)
declare void @llvm.va_start(i8*)
declare i32 @vprintf(i8*, i8*)
declare void @llvm.va_end(i8*)

; ---- timers
@__sysy_timer_line = internal global i32 0, align 4
@__sysy_timer_start = internal global i64 0, align 8
@__sysy_timer_total = internal global i64 0, align 8
@__sysy_timer_count = internal global i64 0, align 8
@__sysy_timer_room = internal global i64 0, align 8
@__sysy_timers = internal global { i32, i32, i64 }* null, align 4
@__sysy_timers.text = private constant [18 x i8] c"Timer@%04d-%04d: \00", align 1
@__sysy_timers.text.1 = private constant [8 x i8] c"TOTAL: \00", align 1
@__sysy_timers.text.2 = private constant [26 x i8] c"%lldH-%lldM-%lldS-%lldus\0A\00", align 1

define internal i64 @__sysy_microseconds() noinline optnone #0 {
entry:
  %now = alloca { i32, i32 }, align 4
  %call = call i32 @timespec_get({ i32, i32 }* %now, i32 1)
  %tv_sec = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now, i32 0, i32 0
  %0 = load i32, i32* %tv_sec, align 4
  %conv = sext i32 %0 to i64
  %mul = mul nsw i64 %conv, 1000000
  %tv_nsec = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now, i32 0, i32 1
  %1 = load i32, i32* %tv_nsec, align 4
  %div = sdiv i32 %1, 1000
  %conv1 = sext i32 %div to i64
  %add = add nsw i64 %mul, %conv1
  ret i64 %add
}

declare i32 @timespec_get({ i32, i32 }*, i32)

define internal void @__sysy_start_time(i32 %line) noinline optnone #0 {
entry:
  %now.i = alloca { i32, i32 }, align 4
  store i32 %line, i32* @__sysy_timer_line, align 4
  %0 = bitcast { i32, i32 }* %now.i to i8*
  %call.i = call i32 @timespec_get({ i32, i32 }* %now.i, i32 1)
  %tv_sec.i = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now.i, i32 0, i32 0
  %1 = load i32, i32* %tv_sec.i, align 4
  %conv.i = sext i32 %1 to i64
  %mul.i = mul nsw i64 %conv.i, 1000000
  %tv_nsec.i = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now.i, i32 0, i32 1
  %2 = load i32, i32* %tv_nsec.i, align 4
  %div.i = sdiv i32 %2, 1000
  %conv1.i = sext i32 %div.i to i64
  %add.i = add nsw i64 %mul.i, %conv1.i
  store i64 %add.i, i64* @__sysy_timer_start, align 8
  ret void
}

define internal void @__sysy_stop_time(i32 %line) noinline optnone #0 {
entry:
  %now.i = alloca { i32, i32 }, align 4
  %0 = load i64, i64* @__sysy_timer_start, align 8
  %tobool.not = icmp eq i64 %0, 0
  br i1 %tobool.not, label %return, label %if.end
if.end:
  %1 = bitcast { i32, i32 }* %now.i to i8*
  %call.i = call i32 @timespec_get({ i32, i32 }* %now.i, i32 1)
  %tv_sec.i = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now.i, i32 0, i32 0
  %2 = load i32, i32* %tv_sec.i, align 4
  %conv.i = sext i32 %2 to i64
  %mul.i = mul nsw i64 %conv.i, 1000000
  %tv_nsec.i = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now.i, i32 0, i32 1
  %3 = load i32, i32* %tv_nsec.i, align 4
  %div.i = sdiv i32 %3, 1000
  %conv1.i = sext i32 %div.i to i64
  %add.i = add nsw i64 %mul.i, %conv1.i
  %4 = load i64, i64* @__sysy_timer_start, align 8
  %sub = sub i64 %add.i, %4
  %5 = icmp sgt i64 %sub, 0
  %spec.store.select = select i1 %5, i64 %sub, i64 0
  %6 = load i64, i64* @__sysy_timer_total, align 8
  %add = add nsw i64 %spec.store.select, %6
  store i64 %add, i64* @__sysy_timer_total, align 8
  %7 = load i64, i64* @__sysy_timer_count, align 8
  %8 = load i64, i64* @__sysy_timer_room, align 8
  %cmp3 = icmp eq i64 %7, %8
  br i1 %cmp3, label %if.then4, label %if.end.if.end13_crit_edge
if.end.if.end13_crit_edge:
  %.pre = load { i32, i32, i64 }*, { i32, i32, i64 }** @__sysy_timers, align 4
  br label %if.end13
if.then4:
  %9 = load i8*, i8** bitcast ({ i32, i32, i64 }** @__sysy_timers to i8**), align 4
  %.tr = trunc i64 %7 to i32
  %10 = shl i32 %.tr, 5
  %conv = or i32 %10, 16
  %call7 = call i8* @realloc(i8* %9, i32 %conv)
  %tobool8.not = icmp eq i8* %call7, null
  br i1 %tobool8.not, label %return, label %if.end10
if.end10:
  store i8* %call7, i8** bitcast ({ i32, i32, i64 }** @__sysy_timers to i8**), align 4
  %11 = load i64, i64* @__sysy_timer_room, align 8
  %mul11 = shl nsw i64 %11, 1
  %add12 = or i64 %mul11, 1
  store i64 %add12, i64* @__sysy_timer_room, align 8
  %12 = bitcast i8* %call7 to { i32, i32, i64 }*
  %.pre19 = load i64, i64* @__sysy_timer_count, align 8
  br label %if.end13
if.end13:
  %13 = phi i64 [ %7, %if.end.if.end13_crit_edge ], [ %.pre19, %if.end10 ]
  %14 = phi { i32, i32, i64 }* [ %.pre, %if.end.if.end13_crit_edge ], [ %12, %if.end10 ]
  %inc = add nsw i64 %13, 1
  store i64 %inc, i64* @__sysy_timer_count, align 8
  %idxprom = trunc i64 %13 to i32
  %15 = load i32, i32* @__sysy_timer_line, align 4
  %.compoundliteral.sroa.0.0..sroa_idx = getelementptr inbounds { i32, i32, i64 }, { i32, i32, i64 }* %14, i32 %idxprom, i32 0
  store i32 %15, i32* %.compoundliteral.sroa.0.0..sroa_idx, align 8
  %.compoundliteral.sroa.2.0..sroa_idx14 = getelementptr inbounds { i32, i32, i64 }, { i32, i32, i64 }* %14, i32 %idxprom, i32 1
  store i32 %line, i32* %.compoundliteral.sroa.2.0..sroa_idx14, align 4
  %.compoundliteral.sroa.3.0..sroa_idx15 = getelementptr inbounds { i32, i32, i64 }, { i32, i32, i64 }* %14, i32 %idxprom, i32 2
  store i64 %spec.store.select, i64* %.compoundliteral.sroa.3.0..sroa_idx15, align 8
  br label %return
return:
  ret void
}

declare i8* @realloc(i8*, i32)

define internal void @__sysy_start_time_without_line() noinline optnone #0 {
entry:
  %now.i.i = alloca { i32, i32 }, align 4
  store i32 0, i32* @__sysy_timer_line, align 4
  %0 = bitcast { i32, i32 }* %now.i.i to i8*
  %call.i.i = call i32 @timespec_get({ i32, i32 }* %now.i.i, i32 1)
  %tv_sec.i.i = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now.i.i, i32 0, i32 0
  %1 = load i32, i32* %tv_sec.i.i, align 4
  %conv.i.i = sext i32 %1 to i64
  %mul.i.i = mul nsw i64 %conv.i.i, 1000000
  %tv_nsec.i.i = getelementptr inbounds { i32, i32 }, { i32, i32 }* %now.i.i, i32 0, i32 1
  %2 = load i32, i32* %tv_nsec.i.i, align 4
  %div.i.i = sdiv i32 %2, 1000
  %conv1.i.i = sext i32 %div.i.i to i64
  %add.i.i = add nsw i64 %mul.i.i, %conv1.i.i
  store i64 %add.i.i, i64* @__sysy_timer_start, align 8
  ret void
}

define internal void @__sysy_stop_time_without_line() noinline optnone #0 {
entry:
  tail call void @__sysy_stop_time(i32 0)
  ret void
}

define internal void @__sysy_finish_timers() noinline optnone #0 {
entry:
  %0 = load i64, i64* @__sysy_timer_start, align 8
  %tobool.not = icmp eq i64 %0, 0
  br i1 %tobool.not, label %return, label %for.cond.preheader
for.cond.preheader:
  %1 = load i64, i64* @__sysy_timer_count, align 8
  %cmp10 = icmp sgt i64 %1, 0
  br i1 %cmp10, label %for.body, label %for.end
for.body:
  %i.011 = phi i64 [ %inc, %for.body ], [ 0, %for.cond.preheader ]
  %2 = load { i32, i32, i64 }*, { i32, i32, i64 }** @__sysy_timers, align 4
  %idxprom = trunc i64 %i.011 to i32
  %first_line = getelementptr inbounds { i32, i32, i64 }, { i32, i32, i64 }* %2, i32 %idxprom, i32 0
  %3 = load i32, i32* %first_line, align 8
  %last_line = getelementptr inbounds { i32, i32, i64 }, { i32, i32, i64 }* %2, i32 %idxprom, i32 1
  %4 = load i32, i32* %last_line, align 4
  %call = tail call i32 (i32, i8*, ...) @dprintf(i32 2, i8* getelementptr inbounds ([18 x i8], [18 x i8]* @__sysy_timers.text, i32 0, i32 0), i32 %3, i32 %4)
  %5 = load { i32, i32, i64 }*, { i32, i32, i64 }** @__sysy_timers, align 4
  %microseconds = getelementptr inbounds { i32, i32, i64 }, { i32, i32, i64 }* %5, i32 %idxprom, i32 2
  %6 = load i64, i64* %microseconds, align 8
  tail call fastcc void @__sysy_print_duration(i64 %6)
  %inc = add nuw nsw i64 %i.011, 1
  %7 = load i64, i64* @__sysy_timer_count, align 8
  %cmp = icmp slt i64 %inc, %7
  br i1 %cmp, label %for.body, label %for.end
for.end:
  %call5 = tail call i32 (i32, i8*, ...) @dprintf(i32 2, i8* getelementptr inbounds ([8 x i8], [8 x i8]* @__sysy_timers.text.1, i32 0, i32 0))
  %8 = load i64, i64* @__sysy_timer_total, align 8
  tail call fastcc void @__sysy_print_duration(i64 %8)
  store i64 0, i64* @__sysy_timer_total, align 8
  store i64 0, i64* @__sysy_timer_start, align 8
  store i64 0, i64* @__sysy_timer_count, align 8
  br label %return
return:
  ret void
}

declare i32 @dprintf(i32, i8*, ...)

define internal fastcc void @__sysy_print_duration(i64 %microseconds) noinline optnone #0 {
entry:
  %div = sdiv i64 %microseconds, 1000000
  %div1 = sdiv i64 %microseconds, 3600000000
  %div2 = sdiv i64 %microseconds, 60000000
  %rem = srem i64 %div2, 60
  %rem3 = srem i64 %div, 60
  %0 = mul i64 %div, 1000000
  %rem4.decomposed = sub i64 %microseconds, %0
  %call = tail call i32 (i32, i8*, ...) @dprintf(i32 2, i8* getelementptr inbounds ([26 x i8], [26 x i8]* @__sysy_timers.text.2, i32 0, i32 0), i64 %div1, i64 %rem, i64 %rem3, i64 %rem4.decomposed)
  ret void
}

; ---- stack

@__sysy_call_on_big_stack.call = internal global i32 ()* null, align 4
@__sysy_stack_bottom = internal global i8* null, align 4

define internal i32 @__sysy_call_on_big_stack(i32 ()* %body) noinline optnone #0 {
entry:
  %held = alloca i8*, align 4
  store volatile i32 ()* %body, i32 ()** @__sysy_call_on_big_stack.call, align 4
  %call = tail call i8* @malloc(i32 1048576)
  store volatile i8* %call, i8** %held, align 4
  %0 = load i32, i32* @__sysy_frame_bytes, align 4
  %1 = load i32, i32* @__sysy_spare_stack_bytes, align 4
  %add = add i32 %1, %0
  %add2 = add i32 %0, 2097152
  br label %while.cond
while.cond:
  %size.0 = phi i32 [ %add, %entry ], [ %sub, %while.cond ]
  %call1 = tail call i8* @malloc(i32 %size.0)
  %tobool.not = icmp eq i8* %call1, null
  %cmp = icmp uge i32 %size.0, %add2
  %2 = select i1 %tobool.not, i1 %cmp, i1 false
  %sub = add i32 %size.0, -1048576
  br i1 %2, label %while.cond, label %while.end
while.end:
  %3 = load volatile i8*, i8** %held, align 4
  tail call void @free(i8* %3)
  %cmp4 = icmp ugt i32 %0, 2097152
  %or.cond = select i1 %tobool.not, i1 %cmp4, i1 false
  br i1 %or.cond, label %if.then, label %if.end
if.then:
  tail call void @__sysy_stop_for_memory()
  unreachable
if.end:
  store i8* %call1, i8** @__sysy_stack_bottom, align 4
  %4 = ptrtoint i8** %held to i32
  %add.ptr = getelementptr inbounds i8, i8* %call1, i32 %size.0
  %5 = ptrtoint i8* %add.ptr to i32
  %sub6 = sub i32 %4, %5
  %cond = select i1 %tobool.not, i32 1, i32 %sub6
  %vla = alloca i8, i32 %cond, align 1
  store volatile i8* %vla, i8** %held, align 4
  %6 = load volatile i32 ()*, i32 ()** @__sysy_call_on_big_stack.call, align 4
  %call7 = call i32 %6()
  ret i32 %call7
}

declare i8* @malloc(i32)
declare void @free(i8*)

; ---- memory
@__sysy_one = internal global i32 1, align 4
@__sysy_memory.text = private constant [39 x i8] c"no memory for the program's big arrays\00", align 1

define internal void @__sysy_stop_for_memory() noreturn noinline optnone #0 {
entry:
  tail call void @perror(i8* getelementptr inbounds ([39 x i8], [39 x i8]* @__sysy_memory.text, i32 0, i32 0))
  tail call void @_Exit(i32 1)
  unreachable
}

declare void @perror(i8*)
declare void @_Exit(i32)

define internal i8* @__sysy_far_memory(i64 %bytes) noinline optnone #0 {
entry:
  %0 = icmp ult i64 %bytes, 4294967295
  %cond2.i = select i1 %0, i64 %bytes, i64 4294967295
  %1 = trunc i64 %cond2.i to i32
  %call1 = tail call i8* @calloc(i32 %1, i32 1)
  %tobool.not = icmp eq i8* %call1, null
  br i1 %tobool.not, label %if.then, label %if.end
if.then:
  tail call void @__sysy_stop_for_memory()
  unreachable
if.end:
  ret i8* %call1
}

declare i8* @calloc(i32, i32)

define internal void @__sysy_clear(i8* %to, i64 %bytes) noinline optnone #0 {
entry:
  %conv = trunc i64 %bytes to i32
  %call = tail call i8* @memset(i8* %to, i32 0, i32 %conv)
  ret void
}

declare i8* @memset(i8*, i32, i32)

define internal void @__sysy_copy(i8* %to, i8* %from, i64 %bytes) noinline optnone #0 {
entry:
  %conv = trunc i64 %bytes to i32
  %call = tail call i8* @memcpy(i8* %to, i8* %from, i32 %conv)
  ret void
}

declare i8* @memcpy(i8*, i8*, i32)

define internal void @__sysy_huge_pages(i8* %start, i64 %bytes) noinline optnone #0 {
entry:
  %0 = ptrtoint i8* %start to i32
  %sub = and i32 %0, -2097152
  %conv = trunc i64 %bytes to i32
  %add = add i32 %0, 2097151
  %sub2 = add i32 %add, %conv
  tail call void @__sysy_advise_huge_pages(i32 %sub, i32 %sub2)
  ret void
}

define internal i8* @__sysy_hold_margin() noinline optnone #0 {
entry:
  %0 = load i8*, i8** @__sysy_stack_bottom, align 4
  %tobool.not.i = icmp eq i8* %0, null
  br i1 %tobool.not.i, label %guard_stack.exit, label %if.then.i
if.then.i:
  %1 = ptrtoint i8* %0 to i32
  %sub.i = sub i32 0, %1
  %rem.i = and i32 %sub.i, 65535
  %add.ptr.i = getelementptr inbounds i8, i8* %0, i32 %rem.i
  %call.i = tail call i32 @mprotect(i8* %add.ptr.i, i32 65536, i32 0)
  br label %guard_stack.exit
guard_stack.exit:
  %2 = load i8, i8* @__sysy_is_linux, align 1
  %tobool.not.i1 = icmp eq i8 %2, 0
  %or3.i = select i1 %tobool.not.i1, i32 4162, i32 16418
  %call.i2 = tail call i8* @mmap(i8* null, i32 4194304, i32 3, i32 %or3.i, i32 -1, i32 0)
  %cmp.i = icmp eq i8* %call.i2, inttoptr (i32 -1 to i8*)
  %cond4.i = select i1 %cmp.i, i8* null, i8* %call.i2
  ret i8* %cond4.i
}

define internal void @__sysy_release_margin(i8* %margin) noinline optnone #0 {
entry:
  %call = tail call i32 @munmap(i8* %margin, i32 4194304)
  ret void
}

declare i32 @munmap(i8*, i32)

define internal i8* @__sysy_spare_memory(i64 %bytes) noinline optnone #0 {
entry:
  %call = tail call i8* @__sysy_hold_margin()
  %tobool.not = icmp eq i8* %call, null
  br i1 %tobool.not, label %return, label %if.end
if.end:
  %0 = icmp ult i64 %bytes, 4294967295
  %cond2.i = select i1 %0, i64 %bytes, i64 4294967295
  %1 = trunc i64 %cond2.i to i32
  %2 = load i8, i8* @__sysy_is_linux, align 1
  %tobool.not.i = icmp eq i8 %2, 0
  %or3.i = select i1 %tobool.not.i, i32 4162, i32 16418
  %call.i = tail call i8* @mmap(i8* null, i32 %1, i32 3, i32 %or3.i, i32 -1, i32 0)
  %cmp.i = icmp eq i8* %call.i, inttoptr (i32 -1 to i8*)
  %cond4.i = select i1 %cmp.i, i8* null, i8* %call.i
  %call.i4 = tail call i32 @munmap(i8* %call, i32 4194304)
  br label %return
return:
  %retval.0 = phi i8* [ %cond4.i, %if.end ], [ null, %entry ]
  ret i8* %retval.0
}

declare i32 @mprotect(i8*, i32, i32)
declare i8* @mmap(i8*, i32, i32, i32, i32, i32)

; ---- checks
@__sysy_checks.text = private constant [3 x i8] c"%s\00", align 1
@__sysy_checks.text.1 = private constant [21 x i8] c"  ... %d more calls\0A\00", align 1
@__sysy_checks.text.2 = private constant [11 x i8] c"  in main\0A\00", align 1

define internal void @__sysy_fault(i8* %texts, i32* %sites, i32 %depth, i32 %message, ...) noreturn noinline optnone #0 {
entry:
  %arguments = alloca { [4 x i8*] }, align 4
  %call = tail call i32 @fflush(i8* null)
  tail call void @__sysy_finish()
  %call1 = tail call i32 (i32, i8*, ...) @dprintf(i32 2, i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_checks.text, i32 0, i32 0), i8* %texts)
  %0 = bitcast { [4 x i8*] }* %arguments to i8*
  call void @llvm.memset.p0i8.i32(i8* align 4 %0, i8 0, i32 16, i1 false)
  %list = getelementptr inbounds { [4 x i8*] }, { [4 x i8*] }* %arguments, i32 0, i32 0, i32 0
  call void @llvm.va_start(i8* %0)
  %add.ptr = getelementptr inbounds i8, i8* %texts, i32 %message
  %arrayidx = getelementptr inbounds { [4 x i8*] }, { [4 x i8*] }* %arguments, i32 0, i32 0, i32 1
  %1 = load i8*, i8** %arrayidx, align 4
  %tobool.not = icmp eq i8* %1, null
  %2 = load i8*, i8** %list, align 4
  %cond = select i1 %tobool.not, i8* %2, i8* %0
  %call5 = call i32 @vdprintf(i32 2, i8* %add.ptr, i8* %cond)
  call void @llvm.va_end(i8* %0)
  %cmp26 = icmp sgt i32 %depth, 0
  br i1 %cmp26, label %for.body.lr.ph, label %for.end
for.body.lr.ph:
  %sub = add nsw i32 %depth, -10
  %sub10 = add nsw i32 %depth, -20
  br label %for.body
for.body:
  %left.027 = phi i32 [ %depth, %for.body.lr.ph ], [ %sub12, %if.end ]
  %cmp8 = icmp eq i32 %left.027, %sub
  %cmp9 = icmp ugt i32 %left.027, 11
  %or.cond = and i1 %cmp8, %cmp9
  br i1 %or.cond, label %if.then, label %if.end
if.then:
  %call11 = call i32 (i32, i8*, ...) @dprintf(i32 2, i8* getelementptr inbounds ([21 x i8], [21 x i8]* @__sysy_checks.text.1, i32 0, i32 0), i32 %sub10)
  br label %if.end
if.end:
  %left.1 = phi i32 [ 10, %if.then ], [ %left.027, %for.body ]
  %sub12 = add nsw i32 %left.1, -1
  %arrayidx13 = getelementptr inbounds i32, i32* %sites, i32 %sub12
  %3 = load i32, i32* %arrayidx13, align 4
  %div = sdiv i32 %3, 2
  %add.ptr14 = getelementptr inbounds i8, i8* %texts, i32 %div
  %call15 = call i32 (i32, i8*, ...) @dprintf(i32 2, i8* %add.ptr14, i8* %texts)
  %cmp = icmp sgt i32 %left.1, 1
  br i1 %cmp, label %for.body, label %for.end
for.end:
  %call16 = call i32 (i32, i8*, ...) @dprintf(i32 2, i8* getelementptr inbounds ([11 x i8], [11 x i8]* @__sysy_checks.text.2, i32 0, i32 0))
  call void @_Exit(i32 70)
  unreachable
}

declare i32 @vdprintf(i32, i8*, i8*)

define internal zeroext i1 @__sysy_is_stack_full() noinline #0 {
entry:
  %here = alloca i8, align 1
  %0 = ptrtoint i8* %here to i32
  %1 = load i8*, i8** @__sysy_stack_bottom, align 4
  %2 = ptrtoint i8* %1 to i32
  %sub = sub i32 %0, %2
  %3 = load i32, i32* @__sysy_frame_bytes, align 4
  %add = add i32 %3, 262144
  %cmp = icmp ult i32 %sub, %add
  ret i1 %cmp
}

define internal i32 @__sysy_last_scan() #0 {
entry:
  %0 = load i32, i32* @__sysy_scan_result, align 4
  ret i32 %0
}

; ---- crashes

@__sysy_on_crash.crash_count = internal global i32 0, align 4

define internal void @__sysy_watch_for_crashes() noinline optnone #0 {
entry:
  %crashes = alloca [5 x i32], align 4
  %action = alloca { void (i32)*, [31 x i64] }, align 8
  %arrayinit.begin = getelementptr inbounds [5 x i32], [5 x i32]* %crashes, i32 0, i32 0
  store i32 4, i32* %arrayinit.begin, align 4
  %arrayinit.element = getelementptr inbounds [5 x i32], [5 x i32]* %crashes, i32 0, i32 1
  store i32 5, i32* %arrayinit.element, align 4
  %arrayinit.element1 = getelementptr inbounds [5 x i32], [5 x i32]* %crashes, i32 0, i32 2
  store i32 8, i32* %arrayinit.element1, align 4
  %arrayinit.element2 = getelementptr inbounds [5 x i32], [5 x i32]* %crashes, i32 0, i32 3
  %0 = load i8, i8* @__sysy_is_linux, align 1
  %tobool.not = icmp eq i8 %0, 0
  %cond = select i1 %tobool.not, i32 10, i32 7
  store i32 %cond, i32* %arrayinit.element2, align 4
  %arrayinit.element3 = getelementptr inbounds [5 x i32], [5 x i32]* %crashes, i32 0, i32 4
  store i32 11, i32* %arrayinit.element3, align 4
  %sa_handler = getelementptr inbounds { void (i32)*, [31 x i64] }, { void (i32)*, [31 x i64] }* %action, i32 0, i32 0
  %call10 = call i32 @sigaction(i32 4, { void (i32)*, [31 x i64] }* null, { void (i32)*, [31 x i64] }* %action)
  store void (i32)* @__sysy_on_crash, void (i32)** %sa_handler, align 8
  %call511 = call i32 @sigaction(i32 4, { void (i32)*, [31 x i64] }* %action, { void (i32)*, [31 x i64] }* null)
  %call14 = call i32 @sigaction(i32 5, { void (i32)*, [31 x i64] }* null, { void (i32)*, [31 x i64] }* %action)
  store void (i32)* @__sysy_on_crash, void (i32)** %sa_handler, align 8
  %call515 = call i32 @sigaction(i32 5, { void (i32)*, [31 x i64] }* %action, { void (i32)*, [31 x i64] }* null)
  br label %for.body.for.body_crit_edge.for.body.for.body_crit_edge_crit_edge
for.body.for.body_crit_edge.for.body.for.body_crit_edge_crit_edge:
  %inc16 = phi i32 [ 2, %entry ], [ %inc, %for.body.for.body_crit_edge.for.body.for.body_crit_edge_crit_edge ]
  %arrayidx.phi.trans.insert.phi.trans.insert = getelementptr inbounds [5 x i32], [5 x i32]* %crashes, i32 0, i32 %inc16
  %.pre.pre = load i32, i32* %arrayidx.phi.trans.insert.phi.trans.insert, align 4
  %call = call i32 @sigaction(i32 %.pre.pre, { void (i32)*, [31 x i64] }* null, { void (i32)*, [31 x i64] }* %action)
  store void (i32)* @__sysy_on_crash, void (i32)** %sa_handler, align 8
  %call5 = call i32 @sigaction(i32 %.pre.pre, { void (i32)*, [31 x i64] }* %action, { void (i32)*, [31 x i64] }* null)
  %inc = add nuw nsw i32 %inc16, 1
  %exitcond.not = icmp eq i32 %inc, 5
  br i1 %exitcond.not, label %for.end, label %for.body.for.body_crit_edge.for.body.for.body_crit_edge_crit_edge
for.end:
  ret void
}

declare i32 @sigaction(i32, { void (i32)*, [31 x i64] }*, { void (i32)*, [31 x i64] }*)

define internal void @__sysy_on_crash(i32 %signal_number) noinline optnone #0 {
entry:
  %crashes.i = alloca [5 x i32], align 4
  %action.i = alloca { void (i32)*, [31 x i64] }, align 8
  %0 = bitcast [5 x i32]* %crashes.i to i8*
  %1 = bitcast { void (i32)*, [31 x i64] }* %action.i to i8*
  %arrayinit.begin.i = getelementptr inbounds [5 x i32], [5 x i32]* %crashes.i, i32 0, i32 0
  store i32 4, i32* %arrayinit.begin.i, align 4
  %arrayinit.element.i = getelementptr inbounds [5 x i32], [5 x i32]* %crashes.i, i32 0, i32 1
  store i32 5, i32* %arrayinit.element.i, align 4
  %arrayinit.element1.i = getelementptr inbounds [5 x i32], [5 x i32]* %crashes.i, i32 0, i32 2
  store i32 8, i32* %arrayinit.element1.i, align 4
  %arrayinit.element2.i = getelementptr inbounds [5 x i32], [5 x i32]* %crashes.i, i32 0, i32 3
  %2 = load i8, i8* @__sysy_is_linux, align 1
  %tobool.not.i = icmp eq i8 %2, 0
  %cond.i = select i1 %tobool.not.i, i32 10, i32 7
  store i32 %cond.i, i32* %arrayinit.element2.i, align 4
  %arrayinit.element3.i = getelementptr inbounds [5 x i32], [5 x i32]* %crashes.i, i32 0, i32 4
  store i32 11, i32* %arrayinit.element3.i, align 4
  %sa_handler.i = getelementptr inbounds { void (i32)*, [31 x i64] }, { void (i32)*, [31 x i64] }* %action.i, i32 0, i32 0
  %call.i5 = call i32 @sigaction(i32 4, { void (i32)*, [31 x i64] }* null, { void (i32)*, [31 x i64] }* %action.i)
  store void (i32)* @__sysy_on_crash, void (i32)** %sa_handler.i, align 8
  %call5.i6 = call i32 @sigaction(i32 4, { void (i32)*, [31 x i64] }* %action.i, { void (i32)*, [31 x i64] }* null)
  %call.i9 = call i32 @sigaction(i32 5, { void (i32)*, [31 x i64] }* null, { void (i32)*, [31 x i64] }* %action.i)
  store void (i32)* @__sysy_on_crash, void (i32)** %sa_handler.i, align 8
  %call5.i10 = call i32 @sigaction(i32 5, { void (i32)*, [31 x i64] }* %action.i, { void (i32)*, [31 x i64] }* null)
  br label %for.body.for.body_crit_edge.i.for.body.for.body_crit_edge.i_crit_edge
for.body.for.body_crit_edge.i.for.body.for.body_crit_edge.i_crit_edge:
  %inc.i11 = phi i32 [ 2, %entry ], [ %inc.i, %for.body.for.body_crit_edge.i.for.body.for.body_crit_edge.i_crit_edge ]
  %arrayidx.phi.trans.insert.i.phi.trans.insert = getelementptr inbounds [5 x i32], [5 x i32]* %crashes.i, i32 0, i32 %inc.i11
  %.pre.i.pre = load i32, i32* %arrayidx.phi.trans.insert.i.phi.trans.insert, align 4
  %call.i = call i32 @sigaction(i32 %.pre.i.pre, { void (i32)*, [31 x i64] }* null, { void (i32)*, [31 x i64] }* %action.i)
  store void (i32)* @__sysy_on_crash, void (i32)** %sa_handler.i, align 8
  %call5.i = call i32 @sigaction(i32 %.pre.i.pre, { void (i32)*, [31 x i64] }* %action.i, { void (i32)*, [31 x i64] }* null)
  %inc.i = add nuw nsw i32 %inc.i11, 1
  %exitcond.not.i = icmp eq i32 %inc.i, 5
  br i1 %exitcond.not.i, label %sysy_watch_for_crashes.exit, label %for.body.for.body_crit_edge.i.for.body.for.body_crit_edge.i_crit_edge
sysy_watch_for_crashes.exit:
  %3 = atomicrmw add i32* @__sysy_on_crash.crash_count, i32 1 seq_cst
  %tobool.not = icmp eq i32 %3, 0
  br i1 %tobool.not, label %if.else, label %if.then
if.then:
  %call = call i32 @sleep(i32 1)
  br label %if.end
if.else:
  %call1 = call i32 @fflush(i8* null)
  call void @__sysy_finish()
  br label %if.end
if.end:
  %call2 = call i8* @signal(i32 %signal_number, void (i32)* null)
  %call3 = call i32 @raise(i32 %signal_number)
  ret void
}

declare i32 @sleep(i32)
declare i8* @signal(i32, void (i32)*)
declare i32 @raise(i32)

; ---- system
@__sysy_system.text = private constant [7 x i8] c"%*s%lf\00", align 1
@__sysy_system.text.1 = private constant [4 x i8] c"%lf\00", align 1
@__sysy_system.text.2 = private constant [17 x i8] c"proc/self/cgroup\00", align 1
@__sysy_system.text.3 = private constant [14 x i8] c"%*d:%4095[^\0A]\00", align 1
@__sysy_system.text.4 = private constant [22 x i8] c"%s/sys/fs/cgroup/%s%s\00", align 1
@__sysy_system.text.5 = private constant [6 x i8] c"%s/%s\00", align 1
@__sysy_system.text.6 = private constant [2 x i8] c"r\00", align 1
@__sysy_system.text.7 = private constant [17 x i8] c"proc/self/status\00", align 1
@__sysy_system.text.8 = private constant [16 x i8] c"Cpus_allowed:%x\00", align 1
@__sysy_system.text.9 = private constant [4 x i8] c",%x\00", align 1
@__sysy_system.text.10 = private constant [8 x i8] c"%*[^\0A] \00", align 1
@__sysy_system.text.11 = private constant [8 x i8] c"cpu.max\00", align 1
@__sysy_system.text.12 = private constant [18 x i8] c"cpu.cfs_period_us\00", align 1
@__sysy_system.text.13 = private constant [17 x i8] c"cpu.cfs_quota_us\00", align 1

define internal void @__sysy_advise_huge_pages(i32 %from, i32 %to) noinline optnone #0 {
entry:
  %sub = sub i32 0, %from
  %rem = and i32 %sub, 2097151
  %add = add i32 %rem, %from
  %sub2 = and i32 %to, -2097152
  %0 = load i8, i8* @__sysy_is_linux, align 1
  %tobool.not = icmp ne i8 %0, 0
  %cmp = icmp ugt i32 %sub2, %add
  %or.cond = and i1 %cmp, %tobool.not
  br i1 %or.cond, label %if.then, label %if.end
if.then:
  %1 = inttoptr i32 %add to i8*
  %sub3 = sub i32 %sub2, %add
  %call = tail call i32 @madvise(i8* %1, i32 %sub3, i32 14)
  br label %if.end
if.end:
  ret void
}

declare i32 @madvise(i8*, i32, i32)

define internal double @__sysy_number_in_file(i8* %folder, i8* %name, i32 %position) noinline optnone #0 {
entry:
  %number = alloca double, align 8
  %call = tail call fastcc i8* @__sysy_open_in(i8* %folder, i8* %name)
  %tobool.not = icmp eq i8* %call, null
  br i1 %tobool.not, label %return, label %if.end
if.end:
  %tobool1.not = icmp eq i32 %position, 0
  %cond = select i1 %tobool1.not, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_system.text.1, i32 0, i32 0), i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_system.text, i32 0, i32 0)
  %call2 = call i32 (i8*, i8*, ...) @fscanf(i8* %call, i8* %cond, double* %number)
  %call3 = call i32 @fclose(i8* %call)
  %cmp = icmp eq i32 %call2, 1
  %0 = load double, double* %number, align 8
  %cond4 = select i1 %cmp, double %0, double 0.000000e+00
  br label %return
return:
  %retval.0 = phi double [ %cond4, %if.end ], [ 0.000000e+00, %entry ]
  ret double %retval.0
}

define internal fastcc i8* @__sysy_open_in(i8* %folder, i8* %name) noinline optnone #0 {
entry:
  %path = alloca [4096 x i8], align 1
  %arraydecay = getelementptr inbounds [4096 x i8], [4096 x i8]* %path, i32 0, i32 0
  %call = call i32 (i8*, i32, i8*, ...) @snprintf(i8* %arraydecay, i32 4096, i8* getelementptr inbounds ([6 x i8], [6 x i8]* @__sysy_system.text.5, i32 0, i32 0), i8* %folder, i8* %name)
  %cmp = icmp slt i32 %call, 4096
  br i1 %cmp, label %cond.true, label %cond.end
cond.true:
  %call2 = call i8* @fopen(i8* %arraydecay, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @__sysy_system.text.6, i32 0, i32 0))
  br label %cond.end
cond.end:
  %cond = phi i8* [ %call2, %cond.true ], [ null, %entry ]
  ret i8* %cond
}

declare i32 @fscanf(i8*, i8*, ...)
declare i32 @fclose(i8*)

define internal double @__sysy_least_quota(i8* %root, double (i8*)* %quota_of) noinline optnone #0 {
entry:
  %line = alloca [4096 x i8], align 1
  %folder = alloca [4096 x i8], align 1
  %call = tail call fastcc i8* @__sysy_open_in(i8* %root, i8* getelementptr inbounds ([17 x i8], [17 x i8]* @__sysy_system.text.2, i32 0, i32 0))
  %tobool.not = icmp eq i8* %call, null
  br i1 %tobool.not, label %return, label %while.cond.preheader
while.cond.preheader:
  %arraydecay = getelementptr inbounds [4096 x i8], [4096 x i8]* %line, i32 0, i32 0
  %arraydecay9 = getelementptr inbounds [4096 x i8], [4096 x i8]* %folder, i32 0, i32 0
  br label %while.cond.outer
while.cond.outer:
  %least.0.ph = phi double [ 0.000000e+00, %while.cond.preheader ], [ %least.2, %for.inc ]
  br label %while.cond
while.cond:
  %call1 = call i32 (i8*, i8*, ...) @fscanf(i8* %call, i8* getelementptr inbounds ([14 x i8], [14 x i8]* @__sysy_system.text.3, i32 0, i32 0), i8* %arraydecay)
  %cmp = icmp eq i32 %call1, 1
  br i1 %cmp, label %while.body, label %while.end
while.body:
  %call3 = call i8* @strchr(i8* %arraydecay, i32 58)
  %tobool4.not = icmp eq i8* %call3, null
  br i1 %tobool4.not, label %while.cond, label %if.end6
if.end6:
  %incdec.ptr = getelementptr inbounds i8, i8* %call3, i32 1
  store i8 0, i8* %call3, align 1
  %call7 = call i32 @strlen(i8* %incdec.ptr)
  %add.ptr = getelementptr inbounds i8, i8* %incdec.ptr, i32 %call7
  br label %for.body
for.body:
  %end.039 = phi i8* [ %add.ptr, %if.end6 ], [ %call22, %for.inc ]
  %least.138 = phi double [ %least.0.ph, %if.end6 ], [ %least.2, %for.inc ]
  store i8 0, i8* %end.039, align 1
  %call11 = call i32 (i8*, i32, i8*, ...) @snprintf(i8* %arraydecay9, i32 4096, i8* getelementptr inbounds ([22 x i8], [22 x i8]* @__sysy_system.text.4, i32 0, i32 0), i8* %root, i8* %arraydecay, i8* %incdec.ptr)
  %cmp12 = icmp sgt i32 %call11, 4095
  br i1 %cmp12, label %for.inc, label %if.end14
if.end14:
  %call16 = call double %quota_of(i8* %arraydecay9)
  %cmp17 = fcmp ogt double %call16, 0.000000e+00
  br i1 %cmp17, label %land.lhs.true, label %for.inc
land.lhs.true:
  %cmp18 = fcmp oeq double %least.138, 0.000000e+00
  %cmp19 = fcmp olt double %call16, %least.138
  %or.cond = select i1 %cmp18, i1 true, i1 %cmp19
  %spec.select = select i1 %or.cond, double %call16, double %least.138
  br label %for.inc
for.inc:
  %least.2 = phi double [ %least.138, %for.body ], [ %least.138, %if.end14 ], [ %spec.select, %land.lhs.true ]
  %call22 = call i8* @strrchr(i8* %incdec.ptr, i32 47)
  %tobool8.not = icmp eq i8* %call22, null
  br i1 %tobool8.not, label %while.cond.outer, label %for.body
while.end:
  %call23 = call i32 @fclose(i8* %call)
  br label %return
return:
  %retval.0 = phi double [ %least.0.ph, %while.end ], [ 0.000000e+00, %entry ]
  ret double %retval.0
}

declare i8* @strchr(i8*, i32)
declare i32 @strlen(i8*)
declare i32 @snprintf(i8*, i32, i8*, ...)
declare i8* @strrchr(i8*, i32)

define internal i32 @__sysy_usable_processors(i8* %root) noinline optnone #0 {
entry:
  %word.i = alloca i32, align 4
  %0 = load i8, i8* @__sysy_is_linux, align 1
  %tobool.not = icmp eq i8 %0, 0
  %cond = select i1 %tobool.not, i32 58, i32 84
  %call = tail call i32 @sysconf(i32 %cond)
  %1 = bitcast i32* %word.i to i8*
  %call.i = tail call fastcc i8* @__sysy_open_in(i8* %root, i8* getelementptr inbounds ([17 x i8], [17 x i8]* @__sysy_system.text.7, i32 0, i32 0))
  %tobool.not.i = icmp eq i8* %call.i, null
  br i1 %tobool.not.i, label %allowed_processors.exit, label %for.cond2.preheader.i
for.cond2.preheader.i:
  %call315.i = call i32 (i8*, i8*, ...) @fscanf(i8* %call.i, i8* getelementptr inbounds ([16 x i8], [16 x i8]* @__sysy_system.text.8, i32 0, i32 0), i32* %word.i)
  %cmp416.i = icmp eq i32 %call315.i, 1
  br i1 %cmp416.i, label %for.body5.i, label %for.inc6.i
for.body5.i:
  %count.117.i = phi i32 [ %add.i, %for.body5.i ], [ 0, %for.cond2.preheader.i ]
  %2 = load i32, i32* %word.i, align 4
  %3 = call i32 @llvm.ctpop.i32(i32 %2)
  %add.i = add nuw nsw i32 %3, %count.117.i
  %call3.i = call i32 (i8*, i8*, ...) @fscanf(i8* %call.i, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__sysy_system.text.9, i32 0, i32 0), i32* %word.i)
  %cmp4.i = icmp eq i32 %call3.i, 1
  br i1 %cmp4.i, label %for.body5.i, label %for.inc6.i
for.inc6.i:
  %count.1.lcssa.i = phi i32 [ 0, %for.cond2.preheader.i ], [ %add.i, %for.body5.i ]
  %call7.i = call i32 (i8*, i8*, ...) @fscanf(i8* %call.i, i8* getelementptr inbounds ([8 x i8], [8 x i8]* @__sysy_system.text.10, i32 0, i32 0))
  %tobool1.not.i = icmp eq i32 %count.1.lcssa.i, 0
  %cmp.i = icmp ne i32 %call7.i, -1
  %4 = select i1 %tobool1.not.i, i1 %cmp.i, i1 false
  br i1 %4, label %for.cond2.preheader.i, label %for.end8.i
for.end8.i:
  %call9.i = call i32 @fclose(i8* %call.i)
  br label %allowed_processors.exit
allowed_processors.exit:
  %retval.0.i = phi i32 [ %count.1.lcssa.i, %for.end8.i ], [ 0, %entry ]
  %tobool2.not = icmp ne i32 %retval.0.i, 0
  %cmp = icmp slt i32 %retval.0.i, %call
  %or.cond = select i1 %tobool2.not, i1 %cmp, i1 false
  %count.0 = select i1 %or.cond, i32 %retval.0.i, i32 %call
  %call3 = call double @__sysy_least_quota(i8* %root, double (i8*)* @__sysy_processor_quota)
  %cmp4 = fcmp ogt double %call3, 0.000000e+00
  %conv = sitofp i32 %count.0 to double
  %cmp6 = fcmp olt double %call3, %conv
  %or.cond22 = select i1 %cmp4, i1 %cmp6, i1 false
  %conv9 = fptosi double %call3 to i32
  %count.1 = select i1 %or.cond22, i32 %conv9, i32 %count.0
  %cmp11 = icmp sgt i32 %count.1, 1
  %cond13 = select i1 %cmp11, i32 %count.1, i32 1
  ret i32 %cond13
}

declare i32 @sysconf(i32)

define internal double @__sysy_processor_quota(i8* %folder) noinline optnone #0 {
entry:
  %call = tail call double @__sysy_number_in_file(i8* %folder, i8* getelementptr inbounds ([8 x i8], [8 x i8]* @__sysy_system.text.11, i32 0, i32 0), i32 1)
  %cmp = fcmp ogt double %call, 0.000000e+00
  br i1 %cmp, label %return.sink.split, label %if.end
if.end:
  %call2 = tail call double @__sysy_number_in_file(i8* %folder, i8* getelementptr inbounds ([18 x i8], [18 x i8]* @__sysy_system.text.12, i32 0, i32 0), i32 0)
  %cmp3 = fcmp ogt double %call2, 0.000000e+00
  br i1 %cmp3, label %return.sink.split, label %return
return.sink.split:
  %.sink = phi i8* [ getelementptr inbounds ([8 x i8], [8 x i8]* @__sysy_system.text.11, i32 0, i32 0), %entry ], [ getelementptr inbounds ([17 x i8], [17 x i8]* @__sysy_system.text.13, i32 0, i32 0), %if.end ]
  %call2.sink = phi double [ %call, %entry ], [ %call2, %if.end ]
  %call4 = tail call double @__sysy_number_in_file(i8* %folder, i8* %.sink, i32 0)
  %div5 = fdiv double %call4, %call2.sink
  br label %return
return:
  %retval.0 = phi double [ 0.000000e+00, %if.end ], [ %div5, %return.sink.split ]
  ret double %retval.0
}

declare i8* @fopen(i8*, i8*)
declare i32 @llvm.ctpop.i32(i32)

; ---- threads
@__sysy_is_closing = internal global i32 0, align 4
@__sysy_worker_count = internal global i32 0, align 4
@__sysy_workers = internal global [256 x i8*] zeroinitializer, align 4
@__sysy_short_rounds = internal global [61 x i32] zeroinitializer, align 4
@__sysy_policy.0 = internal global i8 0, align 8
@__sysy_policy.1 = internal global i8 0, align 8
@__sysy_policy.2 = internal global i32 0, align 8
@__sysy_policy.3 = internal global i64 0, align 8
@__sysy_policy.4 = internal global i64 0, align 8
@__sysy_policy.5 = internal global float 0.000000e+00, align 8
@__sysy_policy.6 = internal global float 0.000000e+00, align 8
@__sysy_thread_count = internal global i32 0, align 64
@__sysy_is_unwatched.answer = internal global i32 -1, align 4
@__sysy_has_sleepers = internal global i32 0, align 4
@__sysy_sleep_lock = internal global { [16 x i64] } zeroinitializer, align 8
@__sysy_wake_signal = internal global { [16 x i64] } zeroinitializer, align 8
@__sysy_shares = internal global [256 x { i32, i32, [56 x i8] }] zeroinitializer, align 64
@__sysy_threads.text = private constant [13 x i8] c"SYSY_THREADS\00", align 1
@__sysy_threads.text.1 = private constant [1 x i8] zeroinitializer, align 1
@__sysy_unfinished = internal global i32 0, align 64
@__sysy_loop.0 = internal global void (i32, i32)* null, align 64
@__sysy_loop.1 = internal global i32 0, align 64
@__sysy_loop.2 = internal global i32 0, align 8
@__sysy_loop.3 = internal global i32 0, align 64
@__sysy_loop.4 = internal global i32 0, align 16

define internal void @__sysy_finish_workers() noinline optnone #0 {
entry:
  store atomic i32 1, i32* @__sysy_is_closing seq_cst, align 4
  tail call fastcc void @__sysy_wake_workers()
  %0 = load i32, i32* @__sysy_worker_count, align 4
  %tobool.not1 = icmp eq i32 %0, 0
  br i1 %tobool.not1, label %while.end, label %while.body
while.body:
  %1 = phi i32 [ %3, %while.body ], [ %0, %entry ]
  %dec = add i32 %1, -1
  store i32 %dec, i32* @__sysy_worker_count, align 4
  %arrayidx = getelementptr inbounds [256 x i8*], [256 x i8*]* @__sysy_workers, i32 0, i32 %dec
  %2 = load i8*, i8** %arrayidx, align 4
  %call = tail call i32 @pthread_join(i8* %2, i8** null)
  %3 = load i32, i32* @__sysy_worker_count, align 4
  %tobool.not = icmp eq i32 %3, 0
  br i1 %tobool.not, label %while.end, label %while.body
while.end:
  ret void
}

define internal fastcc void @__sysy_wake_workers() noinline optnone #0 {
entry:
  %atomic-load = load atomic i32, i32* @__sysy_has_sleepers seq_cst, align 4
  %tobool.not = icmp eq i32 %atomic-load, 0
  br i1 %tobool.not, label %return, label %if.end
if.end:
  %call = tail call i32 @pthread_mutex_lock({ [16 x i64] }* @__sysy_sleep_lock)
  store atomic i32 0, i32* @__sysy_has_sleepers seq_cst, align 4
  %call1 = tail call i32 @pthread_mutex_unlock({ [16 x i64] }* @__sysy_sleep_lock)
  %call2 = tail call i32 @pthread_cond_broadcast({ [16 x i64] }* @__sysy_wake_signal)
  br label %return
return:
  ret void
}

declare i32 @pthread_join(i8*, i8**)

define internal void @__sysy_parallel_for(i8* %body, i32 %first, i32 %limit, i32 %grain) noinline #0 {
entry:
  %cmp.not = icmp sgt i32 %limit, %first
  br i1 %cmp.not, label %if.end, label %if.end25
if.end:
  %sub = sub i32 %limit, %first
  %0 = ptrtoint i8* %body to i32
  %rem = urem i32 %0, 61
  %arrayidx = getelementptr inbounds [61 x i32], [61 x i32]* @__sysy_short_rounds, i32 0, i32 %rem
  %1 = load i32, i32* %arrayidx, align 4
  %tobool.not = icmp ne i32 %1, 0
  %div = lshr i32 %sub, 1
  %cmp1 = icmp ule i32 %div, %1
  %2 = and i1 %tobool.not, %cmp1
  br i1 %2, label %if.then3, label %if.end7
if.then3:
  %conv = uitofp i32 %sub to float
  %3 = load float, float* @__sysy_policy.5, align 8
  %add = fadd float %3, %conv
  store float %add, float* @__sysy_policy.5, align 8
  %4 = load i32, i32* @__sysy_policy.2, align 8
  %dec = add i32 %4, -1
  store i32 %dec, i32* @__sysy_policy.2, align 8
  %tobool4.not = icmp eq i32 %4, 0
  br i1 %tobool4.not, label %if.then5, label %if.end7
if.then5:
  tail call fastcc void @__sysy_review_policy()
  br label %if.end7
if.end7:
  %cmp8 = icmp ule i32 %sub, %grain
  %5 = load i32, i32* @__sysy_thread_count, align 64
  %tobool10 = icmp ne i32 %5, 0
  %or.cond = select i1 %cmp8, i1 true, i1 %tobool10
  br i1 %or.cond, label %if.end12, label %if.then11
if.then11:
  tail call fastcc void @__sysy_start_workers()
  br label %if.end12
if.end12:
  %.not.demorgan = and i1 %tobool.not, %cmp1
  %.not = xor i1 %.not.demorgan, true
  %6 = load i8, i8* @__sysy_policy.0, align 8
  %tobool16.not = icmp eq i8 %6, 0
  %or.cond44 = select i1 %.not, i1 true, i1 %tobool16.not
  br i1 %or.cond44, label %lor.lhs.false, label %if.then22
lor.lhs.false:
  %cmp18 = icmp ugt i32 %sub, %grain
  %7 = load i32, i32* @__sysy_worker_count, align 4
  %tobool21 = icmp ne i32 %7, 0
  %or.cond26 = select i1 %cmp18, i1 %tobool21, i1 false
  br i1 %or.cond26, label %if.else, label %if.then22
if.then22:
  %8 = bitcast i8* %body to void (i32, i32)*
  tail call void %8(i32 %first, i32 %limit)
  br label %if.end25
if.else:
  %9 = bitcast i8* %body to void (i32, i32)*
  %call = tail call fastcc i64 @__sysy_fork_and_join(void (i32, i32)* %9, i32 %first, i32 %limit, i32 %grain)
  %cmp23 = icmp slt i64 %call, 101
  %cond = select i1 %cmp23, i32 %sub, i32 0
  store i32 %cond, i32* %arrayidx, align 4
  br label %if.end25
if.end25:
  ret void
}

define internal fastcc void @__sysy_review_policy() noinline optnone #0 {
entry:
  store i32 16, i32* @__sysy_policy.2, align 8
  %call = tail call i64 @__sysy_microseconds()
  %0 = load i64, i64* @__sysy_policy.3, align 8
  %sub = sub nsw i64 %call, %0
  %1 = load i8, i8* @__sysy_policy.1, align 8
  %tobool.not = icmp eq i8 %1, 0
  %2 = load i64, i64* @__sysy_policy.4, align 8
  %cond = select i1 %tobool.not, i64 %2, i64 1000
  %cmp = icmp slt i64 %sub, %cond
  br i1 %cmp, label %return, label %if.end
if.end:
  %3 = load float, float* @__sysy_policy.5, align 8
  %conv = trunc i64 %sub to i32
  %conv1 = sitofp i32 %conv to float
  %div = fdiv float %3, %conv1
  br i1 %tobool.not, label %land.end, label %land.rhs
land.rhs:
  %4 = load float, float* @__sysy_policy.6, align 8
  %5 = load i8, i8* @__sysy_policy.0, align 8
  %tobool4.not = icmp eq i8 %5, 0
  %cond6 = select i1 %tobool4.not, float 1.000000e+00, float 1.125000e+00
  %mul = fmul float %4, %cond6
  %cmp7 = fcmp ogt float %div, %mul
  br label %land.end
land.end:
  %6 = phi i1 [ false, %if.end ], [ %cmp7, %land.rhs ]
  %tobool9.not = xor i1 %6, true
  %tobool11 = icmp ne i64 %2, 0
  %or.cond = select i1 %tobool9.not, i1 %tobool11, i1 false
  br i1 %or.cond, label %if.else, label %if.then12
if.then12:
  %7 = select i1 %6, i64 2000, i64 8000
  br label %if.end24.sink.split
if.else:
  %tobool17 = icmp ne i8 %1, 0
  %cmp19 = icmp slt i64 %2, 256000
  %or.cond38 = select i1 %tobool17, i1 %cmp19, i1 false
  br i1 %or.cond38, label %if.then21, label %if.end24
if.then21:
  %mul22 = shl nsw i64 %2, 2
  br label %if.end24.sink.split
if.end24.sink.split:
  %mul22.sink = phi i64 [ %mul22, %if.then21 ], [ %7, %if.then12 ]
  store i64 %mul22.sink, i64* @__sysy_policy.4, align 8
  br label %if.end24
if.end24:
  %tobool25.not = icmp eq i64 %0, 0
  br i1 %tobool25.not, label %if.end37, label %if.then26
if.then26:
  %8 = load i8, i8* @__sysy_policy.0, align 8
  %9 = zext i1 %tobool9.not to i8
  %10 = xor i8 %8, %9
  store i8 %10, i8* @__sysy_policy.0, align 8
  %11 = xor i8 %1, 1
  store i8 %11, i8* @__sysy_policy.1, align 8
  br label %if.end37
if.end37:
  store float %div, float* @__sysy_policy.6, align 8
  store i64 %call, i64* @__sysy_policy.3, align 8
  store float 0.000000e+00, float* @__sysy_policy.5, align 8
  br label %return
return:
  ret void
}

define internal fastcc void @__sysy_start_workers() noinline optnone #0 {
entry:
  %attributes = alloca { [16 x i64] }, align 8
  %call.i = tail call i8* @getenv(i8* getelementptr inbounds ([13 x i8], [13 x i8]* @__sysy_threads.text, i32 0, i32 0))
  %tobool.not.i = icmp eq i8* %call.i, null
  br i1 %tobool.not.i, label %if.end.i, label %cond.end.i
cond.end.i:
  %call1.i = tail call i32 @strtol(i8* %call.i, i8** null, i32 10)
  %cmp.i = icmp sgt i32 %call1.i, 0
  br i1 %cmp.i, label %if.then.i, label %if.end.i
if.then.i:
  %cmp2.i = icmp ult i32 %call1.i, 256
  %cond6.i = select i1 %cmp2.i, i32 %call1.i, i32 256
  br label %wanted_threads.exit
if.end.i:
  %call7.i = tail call i32 @__sysy_usable_processors(i8* getelementptr inbounds ([1 x i8], [1 x i8]* @__sysy_threads.text.1, i32 0, i32 0))
  %cmp8.i = icmp slt i32 %call7.i, 16
  %cond12.i = select i1 %cmp8.i, i32 %call7.i, i32 16
  br label %wanted_threads.exit
wanted_threads.exit:
  %retval.0.i = phi i32 [ %cond6.i, %if.then.i ], [ %cond12.i, %if.end.i ]
  store i32 %retval.0.i, i32* @__sysy_thread_count, align 64
  %call1 = tail call i8* @__sysy_hold_margin()
  %tobool.not = icmp eq i8* %call1, null
  br i1 %tobool.not, label %return, label %if.end
if.end:
  %call2 = tail call i32 @pthread_mutex_init({ [16 x i64] }* @__sysy_sleep_lock, i8* null)
  %call3 = tail call i32 @pthread_cond_init({ [16 x i64] }* @__sysy_wake_signal, i8* null)
  %call4 = call i32 @pthread_attr_init({ [16 x i64] }* %attributes)
  %0 = load i32, i32* @__sysy_frame_bytes, align 4
  %1 = load i32, i32* @__sysy_spare_stack_bytes, align 4
  %add = add i32 %1, %0
  %sub = and i32 %add, -65536
  %call5 = call i32 @pthread_attr_setstacksize({ [16 x i64] }* %attributes, i32 %sub)
  %cmp = icmp eq i32 %call5, 0
  %2 = load i32, i32* @__sysy_worker_count, align 4
  %add720 = add i32 %2, 1
  %3 = load i32, i32* @__sysy_thread_count, align 64
  %cmp821 = icmp ult i32 %add720, %3
  %4 = select i1 %cmp, i1 %cmp821, i1 false
  br i1 %4, label %while.body, label %while.end
while.body:
  %add722 = phi i32 [ %add7, %while.body ], [ %add720, %if.end ]
  %5 = phi i32 [ %add15, %while.body ], [ %2, %if.end ]
  %arrayidx = getelementptr inbounds [256 x i8*], [256 x i8*]* @__sysy_workers, i32 0, i32 %5
  %arrayidx10 = getelementptr inbounds [256 x { i32, i32, [56 x i8] }], [256 x { i32, i32, [56 x i8] }]* @__sysy_shares, i32 0, i32 %add722
  %6 = bitcast { i32, i32, [56 x i8] }* %arrayidx10 to i8*
  %call11 = call i32 @pthread_create(i8** %arrayidx, { [16 x i64] }* %attributes, i8* (i8*)* @__sysy_work, i8* %6)
  %cmp12 = icmp eq i32 %call11, 0
  %conv = zext i1 %cmp12 to i32
  %7 = load i32, i32* @__sysy_worker_count, align 4
  %add15 = add i32 %7, %conv
  store i32 %add15, i32* @__sysy_worker_count, align 4
  %add7 = add i32 %add15, 1
  %8 = load i32, i32* @__sysy_thread_count, align 64
  %cmp8 = icmp ult i32 %add7, %8
  %9 = select i1 %cmp12, i1 %cmp8, i1 false
  br i1 %9, label %while.body, label %while.end
while.end:
  %call16 = call i32 @pthread_attr_destroy({ [16 x i64] }* %attributes)
  call void @__sysy_release_margin(i8* %call1)
  br label %return
return:
  ret void
}

define internal fastcc i64 @__sysy_fork_and_join(void (i32, i32)* %body, i32 %first, i32 %limit, i32 %grain) noinline #0 {
entry:
  %0 = xor i32 %first, -1
  %sub1 = add i32 %0, %limit
  %div = udiv i32 %sub1, %grain
  %add = add i32 %div, 1
  store void (i32, i32)* %body, void (i32, i32)** @__sysy_loop.0, align 64
  store i32 %first, i32* @__sysy_loop.1, align 64
  store i32 %limit, i32* @__sysy_loop.2, align 8
  store i32 %grain, i32* @__sysy_loop.3, align 64
  store i32 %add, i32* @__sysy_loop.4, align 16
  store atomic i32 %add, i32* @__sysy_unfinished monotonic, align 64
  %1 = load i32, i32* @__sysy_thread_count, align 64
  %cmp23.not = icmp eq i32 %1, 0
  br i1 %cmp23.not, label %for.end, label %for.body
for.body:
  %2 = phi i32 [ %4, %for.body ], [ %1, %entry ]
  %i.025 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  %start.024 = phi i32 [ %add5, %for.body ], [ 0, %entry ]
  %.frozen = freeze i32 %2
  %div2 = udiv i32 %add, %.frozen
  %3 = mul i32 %div2, %.frozen
  %rem.decomposed = sub i32 %add, %3
  %cmp3 = icmp ult i32 %i.025, %rem.decomposed
  %conv = zext i1 %cmp3 to i32
  %add4 = add i32 %div2, %conv
  %add5 = add i32 %add4, %start.024
  %end = getelementptr inbounds [256 x { i32, i32, [56 x i8] }], [256 x { i32, i32, [56 x i8] }]* @__sysy_shares, i32 0, i32 %i.025, i32 1
  store i32 %add5, i32* %end, align 4
  %unclaimed = getelementptr inbounds [256 x { i32, i32, [56 x i8] }], [256 x { i32, i32, [56 x i8] }]* @__sysy_shares, i32 0, i32 %i.025, i32 0
  store atomic i32 %add4, i32* %unclaimed seq_cst, align 64
  %inc = add nuw i32 %i.025, 1
  %4 = load i32, i32* @__sysy_thread_count, align 64
  %cmp = icmp ult i32 %inc, %4
  br i1 %cmp, label %for.body, label %for.end
for.end:
  tail call fastcc void @__sysy_wake_workers()
  %call = tail call i64 @__sysy_microseconds()
  tail call fastcc void @__sysy_run_chunks({ i32, i32, [56 x i8] }* getelementptr inbounds ([256 x { i32, i32, [56 x i8] }], [256 x { i32, i32, [56 x i8] }]* @__sysy_shares, i32 0, i32 0))
  %5 = load atomic i32, i32* @__sysy_unfinished acquire, align 64
  %cmp1.i.not2631 = icmp eq i32 %5, 0
  br i1 %cmp1.i.not2631, label %while.end, label %for.cond.i
for.cond.i:
  %looks.08.i27 = phi i32 [ %looks.08.i27.be, %for.cond.i.backedge ], [ 0, %for.end ]
  %inc.i = add nuw nsw i32 %looks.08.i27, 1
  %exitcond.not.i = icmp eq i32 %inc.i, 2000
  br i1 %exitcond.not.i, label %while.cond.backedge, label %for.body.i
for.body.i:
  %6 = load atomic i32, i32* @__sysy_unfinished acquire, align 64
  %cmp1.i.not = icmp eq i32 %6, 0
  br i1 %cmp1.i.not, label %while.end, label %for.cond.i.backedge
for.cond.i.backedge:
  %looks.08.i27.be = phi i32 [ %inc.i, %for.body.i ], [ 0, %while.cond.backedge ]
  br label %for.cond.i
while.cond.backedge:
  %call.i = tail call i32 @sched_yield()
  %7 = load atomic i32, i32* @__sysy_unfinished acquire, align 64
  %cmp1.i.not26 = icmp eq i32 %7, 0
  br i1 %cmp1.i.not26, label %while.end, label %for.cond.i.backedge
while.end:
  %call9 = tail call i64 @__sysy_microseconds()
  %sub10 = sub nsw i64 %call9, %call
  ret i64 %sub10
}

define internal i32 @__sysy_is_unwatched() noinline optnone #0 {
entry:
  %0 = load i32, i32* @__sysy_is_unwatched.answer, align 4
  %cmp = icmp slt i32 %0, 0
  br i1 %cmp, label %if.then, label %if.end
if.then:
  %call = tail call i32 @lseek(i32 0, i32 0, i32 1)
  %cmp1 = icmp sgt i32 %call, -1
  br i1 %cmp1, label %land.lhs.true, label %land.end
land.lhs.true:
  %call2 = tail call i32 @isatty(i32 0)
  %tobool.not = icmp eq i32 %call2, 0
  br i1 %tobool.not, label %land.rhs, label %land.end
land.rhs:
  %call3 = tail call i32 @isatty(i32 1)
  %tobool4.not = icmp eq i32 %call3, 0
  %phi.cast = zext i1 %tobool4.not to i32
  br label %land.end
land.end:
  %1 = phi i32 [ 0, %land.lhs.true ], [ 0, %if.then ], [ %phi.cast, %land.rhs ]
  store i32 %1, i32* @__sysy_is_unwatched.answer, align 4
  br label %if.end
if.end:
  %2 = phi i32 [ %1, %land.end ], [ %0, %entry ]
  ret i32 %2
}

declare i32 @lseek(i32, i32, i32)
declare i32 @isatty(i32)
declare i32 @pthread_mutex_lock({ [16 x i64] }*)
declare i32 @pthread_mutex_unlock({ [16 x i64] }*)
declare i32 @pthread_cond_broadcast({ [16 x i64] }*)
declare i32 @pthread_mutex_init({ [16 x i64] }*, i8*)
declare i32 @pthread_cond_init({ [16 x i64] }*, i8*)
declare i32 @pthread_attr_init({ [16 x i64] }*)
declare i32 @pthread_attr_setstacksize({ [16 x i64] }*, i32)
declare i32 @pthread_create(i8**, { [16 x i64] }*, i8* (i8*)*, i8*)

define internal i8* @__sysy_work(i8* %own) #0 {
entry:
  %atomic-load3 = load atomic i32, i32* @__sysy_is_closing seq_cst, align 4
  %tobool.not4 = icmp eq i32 %atomic-load3, 0
  br i1 %tobool.not4, label %while.body.lr.ph, label %while.end
while.body.lr.ph:
  %0 = bitcast i8* %own to { i32, i32, [56 x i8] }*
  %unclaimed.i = bitcast i8* %own to i32*
  br label %while.body
while.body:
  tail call fastcc void @__sysy_run_chunks({ i32, i32, [56 x i8] }* %0)
  %call.i = tail call i64 @__sysy_microseconds()
  br label %while.cond.i
while.cond.i:
  %1 = load atomic i32, i32* %unclaimed.i acquire, align 4
  %cmp1.i.not7.i = icmp eq i32 %1, 0
  br i1 %cmp1.i.not7.i, label %for.cond.i.i, label %wait_for_news.exit
for.cond.i.i:
  %looks.08.i8.i = phi i32 [ %inc.i.i, %for.body.i.i ], [ 0, %while.cond.i ]
  %inc.i.i = add nuw nsw i32 %looks.08.i8.i, 1
  %exitcond.not.i.i = icmp eq i32 %inc.i.i, 2000
  br i1 %exitcond.not.i.i, label %land.rhs.i, label %for.body.i.i
for.body.i.i:
  %2 = load atomic i32, i32* %unclaimed.i acquire, align 4
  %cmp1.i.not.i = icmp eq i32 %2, 0
  br i1 %cmp1.i.not.i, label %for.cond.i.i, label %wait_for_news.exit
land.rhs.i:
  %call.i.i = tail call i32 @sched_yield()
  %atomic-load.i = load atomic i32, i32* @__sysy_is_closing seq_cst, align 4
  %tobool.not.i = icmp eq i32 %atomic-load.i, 0
  br i1 %tobool.not.i, label %while.body.i, label %wait_for_news.exit
while.body.i:
  %call2.i = tail call i64 @__sysy_microseconds()
  %sub.i = sub nsw i64 %call2.i, %call.i
  %cmp.i = icmp ult i64 %sub.i, 101
  br i1 %cmp.i, label %while.cond.i, label %if.end.i
if.end.i:
  %call.i4.i = tail call i32 @pthread_mutex_lock({ [16 x i64] }* @__sysy_sleep_lock)
  store atomic i32 1, i32* @__sysy_has_sleepers seq_cst, align 4
  %atomic-load.i.i = load atomic i32, i32* %unclaimed.i seq_cst, align 4
  %tobool.not.i.i = icmp eq i32 %atomic-load.i.i, 0
  br i1 %tobool.not.i.i, label %land.lhs.true.i.i, label %sleep_unless_there_is_news.exit.i
land.lhs.true.i.i:
  %atomic-load1.i.i = load atomic i32, i32* @__sysy_is_closing seq_cst, align 4
  %tobool2.not.i.i = icmp eq i32 %atomic-load1.i.i, 0
  br i1 %tobool2.not.i.i, label %if.then.i.i, label %sleep_unless_there_is_news.exit.i
if.then.i.i:
  %call3.i.i = tail call i32 @pthread_cond_wait({ [16 x i64] }* @__sysy_wake_signal, { [16 x i64] }* @__sysy_sleep_lock)
  br label %sleep_unless_there_is_news.exit.i
sleep_unless_there_is_news.exit.i:
  %call4.i.i = tail call i32 @pthread_mutex_unlock({ [16 x i64] }* @__sysy_sleep_lock)
  br label %wait_for_news.exit
wait_for_news.exit:
  %atomic-load = load atomic i32, i32* @__sysy_is_closing seq_cst, align 4
  %tobool.not = icmp eq i32 %atomic-load, 0
  br i1 %tobool.not, label %while.body, label %while.end
while.end:
  ret i8* null
}

declare i32 @pthread_attr_destroy({ [16 x i64] }*)
declare i8* @getenv(i8*)
declare i32 @strtol(i8*, i8**, i32)

define internal fastcc void @__sysy_run_chunks({ i32, i32, [56 x i8] }* %own) noinline #0 {
entry:
  br label %do.body
do.body:
  %share.0 = phi { i32, i32, [56 x i8] }* [ %own, %entry ], [ %spec.store.select, %run_share.exit ]
  %done.0 = phi i32 [ 0, %entry ], [ %add, %run_share.exit ]
  %unclaimed.i = getelementptr inbounds { i32, i32, [56 x i8] }, { i32, i32, [56 x i8] }* %share.0, i32 0, i32 0
  %end.i = getelementptr inbounds { i32, i32, [56 x i8] }, { i32, i32, [56 x i8] }* %share.0, i32 0, i32 1
  br label %for.cond.outer.i
for.cond.outer.i:
  %done.0.ph.i = phi i32 [ %add9.i, %if.end.i ], [ 0, %do.body ]
  br label %for.cond.i
for.cond.i:
  %0 = load atomic i32, i32* %unclaimed.i monotonic, align 64
  %tobool.not.i = icmp eq i32 %0, 0
  br i1 %tobool.not.i, label %run_share.exit, label %for.body.i
for.body.i:
  %sub.i = add i32 %0, -1
  %div.i = lshr i32 %sub.i, 2
  %add.i = add nuw nsw i32 %div.i, 1
  %sub2.i = sub i32 %0, %add.i
  %1 = cmpxchg weak i32* %unclaimed.i, i32 %0, i32 %sub2.i acquire monotonic
  %2 = extractvalue { i32, i1 } %1, 1
  br i1 %2, label %if.end.i, label %for.cond.i
if.end.i:
  %3 = load i32, i32* %end.i, align 4
  %sub4.i = sub i32 %3, %0
  %4 = load i32, i32* @__sysy_loop.1, align 64
  %5 = load i32, i32* @__sysy_loop.3, align 64
  %mul.i = mul i32 %5, %sub4.i
  %add5.i = add i32 %mul.i, %4
  %add6.i = add i32 %sub4.i, %add.i
  %6 = load i32, i32* @__sysy_loop.4, align 16
  %cmp.i = icmp eq i32 %add6.i, %6
  %7 = load i32, i32* @__sysy_loop.2, align 8
  %mul7.i = mul i32 %5, %add.i
  %add8.i = add i32 %add5.i, %mul7.i
  %cond.i = select i1 %cmp.i, i32 %7, i32 %add8.i
  %8 = load void (i32, i32)*, void (i32, i32)** @__sysy_loop.0, align 64
  tail call void %8(i32 %add5.i, i32 %cond.i)
  %add9.i = add i32 %add.i, %done.0.ph.i
  br label %for.cond.outer.i
run_share.exit:
  %add = add i32 %done.0.ph.i, %done.0
  %incdec.ptr = getelementptr inbounds { i32, i32, [56 x i8] }, { i32, i32, [56 x i8] }* %share.0, i32 1
  %9 = load i32, i32* @__sysy_thread_count, align 64
  %add.ptr = getelementptr inbounds [256 x { i32, i32, [56 x i8] }], [256 x { i32, i32, [56 x i8] }]* @__sysy_shares, i32 0, i32 %9
  %cmp = icmp eq { i32, i32, [56 x i8] }* %incdec.ptr, %add.ptr
  %spec.store.select = select i1 %cmp, { i32, i32, [56 x i8] }* getelementptr inbounds ([256 x { i32, i32, [56 x i8] }], [256 x { i32, i32, [56 x i8] }]* @__sysy_shares, i32 0, i32 0), { i32, i32, [56 x i8] }* %incdec.ptr
  %cmp1.not = icmp eq { i32, i32, [56 x i8] }* %spec.store.select, %own
  br i1 %cmp1.not, label %do.end, label %do.body
do.end:
  %10 = atomicrmw sub i32* @__sysy_unfinished, i32 %add release
  ret void
}

declare i32 @sched_yield()
declare i32 @pthread_cond_wait({ [16 x i64] }*, { [16 x i64] }*)

; ---- fast_output
@__sysy_printed = internal global i32 0, align 4
@__sysy_output_buffer = internal global [65600 x i8] zeroinitializer, align 1
@__sysy_fast_output.text = private constant [3 x i8] c"%a\00", align 1
@__sysy_fast_output.text.3 = private constant [17 x i8] c"0123456789abcdef\00", align 1
@__sysy_fast_output.text.4 = private constant [3 x i8] c"%f\00", align 1
@__sysy_print_limit = internal global i1 false, align 4
@__sysy_output_state = internal global i32 0, align 4

define internal zeroext i1 @__sysy_shares_streams() noinline optnone #0 {
entry:
  %0 = load volatile i8*, i8** getelementptr inbounds ([20 x i8*], [20 x i8*]* @__sysy_linked_functions, i32 0, i32 0), align 4
  %tobool.not8 = icmp eq i8* %0, null
  br i1 %tobool.not8, label %return, label %for.body
for.cond:
  %arrayidx = getelementptr inbounds [20 x i8*], [20 x i8*]* @__sysy_linked_functions, i32 0, i32 %inc
  %1 = load volatile i8*, i8** %arrayidx, align 4
  %tobool.not = icmp eq i8* %1, null
  br i1 %tobool.not, label %return, label %for.body
for.body:
  %arrayidx10 = phi i8** [ %arrayidx, %for.cond ], [ getelementptr inbounds ([20 x i8*], [20 x i8*]* @__sysy_linked_functions, i32 0, i32 0), %entry ]
  %i.09 = phi i32 [ %inc, %for.cond ], [ 0, %entry ]
  %2 = load volatile i8*, i8** %arrayidx10, align 4
  %3 = ptrtoint i8* %2 to i32
  %rem = and i32 %3, 15
  %cmp.not = icmp eq i32 %rem, 8
  br i1 %cmp.not, label %if.end, label %return
if.end:
  %signature.0.add.ptr.sroa_idx = getelementptr inbounds i8, i8* %2, i32 -8
  %signature.0.add.ptr.sroa_cast = bitcast i8* %signature.0.add.ptr.sroa_idx to i64*
  %signature.0.copyload = load i64, i64* %signature.0.add.ptr.sroa_cast, align 1
  %cmp2.not = icmp eq i64 %signature.0.copyload, 3342648885304852224
  %inc = add nuw nsw i32 %i.09, 1
  br i1 %cmp2.not, label %for.cond, label %return
return:
  %retval.0 = phi i1 [ false, %entry ], [ false, %for.cond ], [ true, %if.end ], [ true, %for.body ]
  ret i1 %retval.0
}

define internal void @__sysy_finish_output() noinline optnone #0 {
entry:
  %call = tail call i32 @fflush(i8* null)
  %0 = load i32, i32* @__sysy_printed, align 4
  %cmp7.not = icmp eq i32 %0, 0
  br i1 %cmp7.not, label %for.end, label %for.body
for.body:
  %1 = phi i32 [ %2, %for.body ], [ %0, %entry ]
  %done.08 = phi i32 [ %add, %for.body ], [ 0, %entry ]
  %add.ptr = getelementptr inbounds [65600 x i8], [65600 x i8]* @__sysy_output_buffer, i32 0, i32 %done.08
  %sub = sub i32 %1, %done.08
  %call1 = tail call i32 @write(i32 1, i8* %add.ptr, i32 %sub)
  %cmp2 = icmp sgt i32 %call1, 0
  %add = add i32 %call1, %done.08
  %2 = load i32, i32* @__sysy_printed, align 4
  %cmp = icmp ugt i32 %2, %add
  %or.cond = select i1 %cmp2, i1 %cmp, i1 false
  br i1 %or.cond, label %for.body, label %for.end
for.end:
  store i32 0, i32* @__sysy_printed, align 4
  ret void
}

declare i32 @write(i32, i8*, i32)

define internal void @__sysy_fast_put_char(i32 %code) noinline #0 {
entry:
  %0 = load i32, i32* @__sysy_printed, align 4
  %.b.i = load i1, i1* @__sysy_print_limit, align 4
  %1 = select i1 %.b.i, i32 65536, i32 0
  %cmp.i = icmp ult i32 %0, %1
  br i1 %cmp.i, label %if.then, label %has_room.exit, !prof !{!"branch_weights", i32 2000, i32 1}
has_room.exit:
  %call.i = tail call fastcc zeroext i1 @__sysy_make_room_to_print()
  br i1 %call.i, label %has_room.exit.if.then_crit_edge, label %if.else
has_room.exit.if.then_crit_edge:
  %.pre = load i32, i32* @__sysy_printed, align 4
  br label %if.then
if.then:
  %2 = phi i32 [ %.pre, %has_room.exit.if.then_crit_edge ], [ %0, %entry ]
  %conv = trunc i32 %code to i8
  %inc = add i32 %2, 1
  store i32 %inc, i32* @__sysy_printed, align 4
  %arrayidx = getelementptr inbounds [65600 x i8], [65600 x i8]* @__sysy_output_buffer, i32 0, i32 %2
  store i8 %conv, i8* %arrayidx, align 1
  br label %if.end
if.else:
  tail call void @__sysy_put_char(i32 %code)
  br label %if.end
if.end:
  ret void
}

define internal void @__sysy_fast_put_byte(i8 %byte) #0 {
entry:
  %conv = zext i8 %byte to i32
  tail call void @__sysy_fast_put_char(i32 %conv)
  ret void
}

define internal void @__sysy_fast_put_string(i8* %text) #0 {
entry:
  %0 = load i8, i8* %text, align 1
  %tobool.not3 = icmp eq i8 %0, 0
  br i1 %tobool.not3, label %for.end, label %for.body
for.body:
  %1 = phi i8 [ %2, %for.body ], [ %0, %entry ]
  %next.04 = phi i8* [ %incdec.ptr, %for.body ], [ %text, %entry ]
  %conv = zext i8 %1 to i32
  tail call void @__sysy_fast_put_char(i32 %conv)
  %incdec.ptr = getelementptr inbounds i8, i8* %next.04, i32 1
  %2 = load i8, i8* %incdec.ptr, align 1
  %tobool.not = icmp eq i8 %2, 0
  br i1 %tobool.not, label %for.end, label %for.body
for.end:
  ret void
}

define internal void @__sysy_fast_put_format(i8* %format, ...) noinline optnone #0 {
entry:
  %arguments = alloca { [4 x i8*] }, align 4
  %0 = bitcast { [4 x i8*] }* %arguments to i8*
  call void @llvm.memset.p0i8.i32(i8* align 4 %0, i8 0, i32 16, i1 false)
  %list = getelementptr inbounds { [4 x i8*] }, { [4 x i8*] }* %arguments, i32 0, i32 0, i32 0
  call void @llvm.va_start(i8* %0)
  %1 = load i32, i32* @__sysy_printed, align 4
  %.b.i = load i1, i1* @__sysy_print_limit, align 4
  %2 = select i1 %.b.i, i32 65536, i32 0
  %cmp.i = icmp ult i32 %1, %2
  br i1 %cmp.i, label %if.end, label %has_room.exit, !prof !{!"branch_weights", i32 2000, i32 1}
has_room.exit:
  %call.i = call fastcc zeroext i1 @__sysy_make_room_to_print()
  br i1 %call.i, label %has_room.exit.if.end_crit_edge, label %if.then
has_room.exit.if.end_crit_edge:
  %.pre = load i32, i32* @__sysy_printed, align 4
  br label %if.end
if.then:
  %arrayidx = getelementptr inbounds { [4 x i8*] }, { [4 x i8*] }* %arguments, i32 0, i32 0, i32 1
  %3 = load i8*, i8** %arrayidx, align 4
  %tobool.not = icmp eq i8* %3, null
  %4 = load i8*, i8** %list, align 4
  %cond = select i1 %tobool.not, i8* %4, i8* %0
  %call4 = call i32 @vprintf(i8* %format, i8* %cond)
  call void @llvm.va_end(i8* %0)
  br label %return
if.end:
  %5 = phi i32 [ %.pre, %has_room.exit.if.end_crit_edge ], [ %1, %entry ]
  %sub = sub i32 65600, %5
  %add.ptr = getelementptr inbounds [65600 x i8], [65600 x i8]* @__sysy_output_buffer, i32 0, i32 %5
  %arrayidx8 = getelementptr inbounds { [4 x i8*] }, { [4 x i8*] }* %arguments, i32 0, i32 0, i32 1
  %6 = load i8*, i8** %arrayidx8, align 4
  %tobool9.not = icmp eq i8* %6, null
  %7 = load i8*, i8** %list, align 4
  %cond16 = select i1 %tobool9.not, i8* %7, i8* %0
  %call17 = call i32 @vsnprintf(i8* %add.ptr, i32 %sub, i8* %format, i8* %cond16)
  call void @llvm.va_end(i8* %0)
  %cmp = icmp ult i32 %call17, %sub
  br i1 %cmp, label %if.then20, label %if.end21
if.then20:
  %8 = load i32, i32* @__sysy_printed, align 4
  %add = add i32 %8, %call17
  store i32 %add, i32* @__sysy_printed, align 4
  br label %return
if.end21:
  call void @__sysy_finish_output()
  call void @llvm.va_start(i8* %0)
  %9 = load i8*, i8** %arrayidx8, align 4
  %tobool26.not = icmp eq i8* %9, null
  %10 = load i8*, i8** %list, align 4
  %cond33 = select i1 %tobool26.not, i8* %10, i8* %0
  %call34 = call i32 @vdprintf(i32 1, i8* %format, i8* %cond33)
  call void @llvm.va_end(i8* %0)
  br label %return
return:
  ret void
}

declare i32 @vsnprintf(i8*, i32, i8*, i8*)

define internal void @__sysy_fast_put_int(i32 %number) noinline #0 {
entry:
  %0 = load i32, i32* @__sysy_printed, align 4
  %.b.i = load i1, i1* @__sysy_print_limit, align 4
  %1 = select i1 %.b.i, i32 65536, i32 0
  %cmp.i8 = icmp ult i32 %0, %1
  br i1 %cmp.i8, label %if.then, label %has_room.exit, !prof !{!"branch_weights", i32 2000, i32 1}
has_room.exit:
  %call.i = tail call fastcc zeroext i1 @__sysy_make_room_to_print()
  br i1 %call.i, label %has_room.exit.if.then_crit_edge, label %if.else
has_room.exit.if.then_crit_edge:
  %.pre = load i32, i32* @__sysy_printed, align 4
  br label %if.then
if.then:
  %2 = phi i32 [ %.pre, %has_room.exit.if.then_crit_edge ], [ %0, %entry ]
  %add.ptr.i9 = getelementptr inbounds [65600 x i8], [65600 x i8]* @__sysy_output_buffer, i32 0, i32 %2
  store i8 45, i8* %add.ptr.i9, align 1
  %number.lobit = lshr i32 %number, 31
  %add.ptr1.i = getelementptr inbounds i8, i8* %add.ptr.i9, i32 %number.lobit
  %3 = tail call i32 @llvm.abs.i32(i32 %number, i1 false)
  %.frozen = freeze i32 %3
  %div.i = udiv i32 %.frozen, 100000000
  %4 = mul i32 %div.i, 100000000
  %rem.i.decomposed = sub i32 %.frozen, %4
  %div.i.i = udiv i32 %rem.i.decomposed, 10000
  %conv.i.i = zext i32 %div.i.i to i64
  %5 = mul i32 %div.i.i, 10000
  %rem.i.i.decomposed = sub i32 %rem.i.decomposed, %5
  %conv1.i.i = zext i32 %rem.i.i.decomposed to i64
  %shl.i.i = shl nuw nsw i64 %conv1.i.i, 32
  %or.i.i = or i64 %shl.i.i, %conv.i.i
  %mul.i.i = mul nuw nsw i64 %or.i.i, 10486
  %shr.i.i = lshr i64 %mul.i.i, 20
  %and.i.i = and i64 %shr.i.i, 545460846719
  %mul2.neg.i.i = mul nsw i64 %and.i.i, -100
  %sub.i.i = add nsw i64 %mul2.neg.i.i, %or.i.i
  %shl3.i.i = shl i64 %sub.i.i, 16
  %or4.i.i = or i64 %shl3.i.i, %and.i.i
  %mul5.i.i = mul i64 %or4.i.i, 103
  %shr6.i.i = lshr i64 %mul5.i.i, 10
  %and7.i.i = and i64 %shr6.i.i, 4222189076152335
  %mul8.neg.i.i = mul nsw i64 %and7.i.i, -10
  %sub9.i.i = add i64 %mul8.neg.i.i, %or4.i.i
  %shl10.i.i = shl i64 %sub9.i.i, 8
  %or11.i.i = or i64 %shl10.i.i, %and7.i.i
  %6 = icmp ult i32 %3, 100000000
  br i1 %6, label %if.then.i, label %if.end.i
if.then.i:
  %or.i = or i64 %or11.i.i, 72057594037927936
  %7 = tail call i64 @llvm.cttz.i64(i64 %or.i, i1 true)
  %cast.i = trunc i64 %7 to i32
  %div1.i = lshr i32 %cast.i, 3
  %sub.i = sub nuw nsw i32 8, %div1.i
  %or.i19.i = or i64 %or11.i.i, 3472328296227680304
  %mul.neg.i.i = mul nsw i32 %sub.i, -8
  %sub.i20.i = add nsw i32 %mul.neg.i.i, 64
  %sh_prom.i.i = zext i32 %sub.i20.i to i64
  %shr.i21.i = lshr i64 %or.i19.i, %sh_prom.i.i
  %text.0..sroa_cast.i.i = bitcast i8* %add.ptr1.i to i64*
  store i64 %shr.i21.i, i64* %text.0..sroa_cast.i.i, align 1
  %add.ptr.i.i = getelementptr inbounds i8, i8* %add.ptr1.i, i32 %sub.i
  br label %spell_unsigned.exit
if.end.i:
  %div3.i = udiv i32 %3, 1000000000
  %8 = trunc i32 %div3.i to i8
  %conv.i = or i8 %8, 48
  store i8 %conv.i, i8* %add.ptr1.i, align 1
  %cmp.i = icmp ugt i32 %3, 999999999
  %conv4.i = zext i1 %cmp.i to i32
  %add.ptr.i = getelementptr inbounds i8, i8* %add.ptr1.i, i32 %conv4.i
  %rem5.lhs.trunc.i = trunc i32 %div.i to i8
  %rem525.i = urem i8 %rem5.lhs.trunc.i, 10
  %conv7.i = or i8 %rem525.i, 48
  %incdec.ptr.i = getelementptr inbounds i8, i8* %add.ptr.i, i32 1
  store i8 %conv7.i, i8* %add.ptr.i, align 1
  %or.i22.i = or i64 %or11.i.i, 3472328296227680304
  %text.0..sroa_cast.i23.i = bitcast i8* %incdec.ptr.i to i64*
  store i64 %or.i22.i, i64* %text.0..sroa_cast.i23.i, align 1
  %add.ptr.i24.i = getelementptr inbounds i8, i8* %incdec.ptr.i, i32 8
  br label %spell_unsigned.exit
spell_unsigned.exit:
  %retval.0.i = phi i8* [ %add.ptr.i24.i, %if.end.i ], [ %add.ptr.i.i, %if.then.i ]
  %sub.ptr.lhs.cast.i = ptrtoint i8* %retval.0.i to i32
  %sub.ptr.sub.i = sub i32 %sub.ptr.lhs.cast.i, ptrtoint ([65600 x i8]* @__sysy_output_buffer to i32)
  store i32 %sub.ptr.sub.i, i32* @__sysy_printed, align 4
  br label %if.end
if.else:
  tail call void @__sysy_put_int(i32 %number)
  br label %if.end
if.end:
  ret void
}

define internal void @__sysy_fast_put_float(float %number) noinline #0 {
entry:
  %0 = bitcast float %number to i32
  %shr = lshr i32 %0, 23
  %and = and i32 %shr, 255
  %shl = shl i32 %0, 9
  %cmp = icmp eq i32 %and, 255
  br i1 %cmp, label %if.then, label %lor.lhs.false
lor.lhs.false:
  %tobool = icmp eq i32 %and, 0
  %tobool1 = icmp ne i32 %shl, 0
  %or.cond = and i1 %tobool1, %tobool
  br i1 %or.cond, label %if.then, label %lor.lhs.false2
lor.lhs.false2:
  %1 = load i32, i32* @__sysy_printed, align 4
  %.b.i = load i1, i1* @__sysy_print_limit, align 4
  %2 = select i1 %.b.i, i32 65536, i32 0
  %cmp.i48 = icmp ult i32 %1, %2
  br i1 %cmp.i48, label %if.end, label %has_room.exit, !prof !{!"branch_weights", i32 2000, i32 1}
has_room.exit:
  %call.i = tail call fastcc zeroext i1 @__sysy_make_room_to_print()
  br i1 %call.i, label %has_room.exit.if.end_crit_edge, label %if.then
has_room.exit.if.end_crit_edge:
  %.pre = load i32, i32* @__sysy_printed, align 4
  br label %if.end
if.then:
  %call4 = tail call double @__sysy_printable(float %number)
  tail call void (i8*, ...) @__sysy_fast_put_format(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_fast_output.text, i32 0, i32 0), double %call4)
  br label %return
if.end:
  %3 = phi i32 [ %.pre, %has_room.exit.if.end_crit_edge ], [ %1, %lor.lhs.false2 ]
  %add.ptr.i49 = getelementptr inbounds [65600 x i8], [65600 x i8]* @__sysy_output_buffer, i32 0, i32 %3
  store i8 45, i8* %add.ptr.i49, align 1
  %.lobit = lshr i32 %0, 31
  %add.ptr1.i = getelementptr inbounds i8, i8* %add.ptr.i49, i32 %.lobit
  %4 = bitcast i8* %add.ptr1.i to i32*
  %5 = select i1 %tobool, i32 774928432, i32 774993968
  store i32 %5, i32* %4, align 1
  %cond10 = select i1 %tobool1, i32 4, i32 3
  %add.ptr = getelementptr inbounds i8, i8* %add.ptr1.i, i32 %cond10
  %tobool11.not51 = icmp eq i32 %shl, 0
  br i1 %tobool11.not51, label %for.end, label %for.body
for.body:
  %fraction.053 = phi i32 [ %shl13, %for.body ], [ %shl, %if.end ]
  %at.052 = phi i8* [ %incdec.ptr, %for.body ], [ %add.ptr, %if.end ]
  %shr12 = lshr i32 %fraction.053, 28
  %arrayidx = getelementptr inbounds [17 x i8], [17 x i8]* @__sysy_fast_output.text.3, i32 0, i32 %shr12
  %6 = load i8, i8* %arrayidx, align 1
  %incdec.ptr = getelementptr inbounds i8, i8* %at.052, i32 1
  store i8 %6, i8* %at.052, align 1
  %shl13 = shl i32 %fraction.053, 4
  %tobool11.not = icmp eq i32 %shl13, 0
  br i1 %tobool11.not, label %for.end, label %for.body
for.end:
  %at.0.lcssa = phi i8* [ %add.ptr, %if.end ], [ %incdec.ptr, %for.body ]
  %sub = add nsw i32 %and, -127
  %cond15 = select i1 %tobool, i32 0, i32 %sub
  %incdec.ptr16 = getelementptr inbounds i8, i8* %at.0.lcssa, i32 1
  store i8 112, i8* %at.0.lcssa, align 1
  %cmp17 = icmp slt i32 %cond15, 0
  %conv = select i1 %cmp17, i8 45, i8 43
  %incdec.ptr19 = getelementptr inbounds i8, i8* %at.0.lcssa, i32 2
  store i8 %conv, i8* %incdec.ptr16, align 1
  %sub23 = sub nsw i32 0, %cond15
  %cond26 = select i1 %cmp17, i32 %sub23, i32 %cond15
  %cond26.frozen = freeze i32 %cond26
  %div.i = udiv i32 %cond26.frozen, 100000000
  %7 = mul i32 %div.i, 100000000
  %rem.i.decomposed = sub i32 %cond26.frozen, %7
  %div.i.i = udiv i32 %rem.i.decomposed, 10000
  %conv.i.i = zext i32 %div.i.i to i64
  %8 = mul i32 %div.i.i, 10000
  %rem.i.i.decomposed = sub i32 %rem.i.decomposed, %8
  %conv1.i.i = zext i32 %rem.i.i.decomposed to i64
  %shl.i.i = shl nuw nsw i64 %conv1.i.i, 32
  %or.i.i = or i64 %shl.i.i, %conv.i.i
  %mul.i.i = mul nuw nsw i64 %or.i.i, 10486
  %shr.i.i = lshr i64 %mul.i.i, 20
  %and.i.i = and i64 %shr.i.i, 545460846719
  %mul2.neg.i.i = mul nsw i64 %and.i.i, -100
  %sub.i.i = add nsw i64 %mul2.neg.i.i, %or.i.i
  %shl3.i.i = shl i64 %sub.i.i, 16
  %or4.i.i = or i64 %shl3.i.i, %and.i.i
  %mul5.i.i = mul i64 %or4.i.i, 103
  %shr6.i.i = lshr i64 %mul5.i.i, 10
  %and7.i.i = and i64 %shr6.i.i, 4222189076152335
  %mul8.neg.i.i = mul nsw i64 %and7.i.i, -10
  %sub9.i.i = add i64 %mul8.neg.i.i, %or4.i.i
  %shl10.i.i = shl i64 %sub9.i.i, 8
  %or11.i.i = or i64 %shl10.i.i, %and7.i.i
  %9 = icmp ult i32 %cond26, 100000000
  br i1 %9, label %if.then.i, label %if.end.i
if.then.i:
  %or.i = or i64 %or11.i.i, 72057594037927936
  %10 = tail call i64 @llvm.cttz.i64(i64 %or.i, i1 true)
  %cast.i = trunc i64 %10 to i32
  %div1.i = lshr i32 %cast.i, 3
  %sub.i = sub nuw nsw i32 8, %div1.i
  %or.i19.i = or i64 %or11.i.i, 3472328296227680304
  %mul.neg.i.i = mul nsw i32 %sub.i, -8
  %sub.i20.i = add nsw i32 %mul.neg.i.i, 64
  %sh_prom.i.i = zext i32 %sub.i20.i to i64
  %shr.i21.i = lshr i64 %or.i19.i, %sh_prom.i.i
  %text.0..sroa_cast.i.i = bitcast i8* %incdec.ptr19 to i64*
  store i64 %shr.i21.i, i64* %text.0..sroa_cast.i.i, align 1
  %add.ptr.i.i = getelementptr inbounds i8, i8* %incdec.ptr19, i32 %sub.i
  br label %spell_unsigned.exit
if.end.i:
  %div3.i = udiv i32 %cond26, 1000000000
  %11 = trunc i32 %div3.i to i8
  %conv.i = or i8 %11, 48
  store i8 %conv.i, i8* %incdec.ptr19, align 1
  %cmp.i = icmp ugt i32 %cond26, 999999999
  %conv4.i = zext i1 %cmp.i to i32
  %add.ptr.i = getelementptr inbounds i8, i8* %incdec.ptr19, i32 %conv4.i
  %rem5.lhs.trunc.i = trunc i32 %div.i to i8
  %rem525.i = urem i8 %rem5.lhs.trunc.i, 10
  %conv7.i = or i8 %rem525.i, 48
  %incdec.ptr.i = getelementptr inbounds i8, i8* %add.ptr.i, i32 1
  store i8 %conv7.i, i8* %add.ptr.i, align 1
  %or.i22.i = or i64 %or11.i.i, 3472328296227680304
  %text.0..sroa_cast.i23.i = bitcast i8* %incdec.ptr.i to i64*
  store i64 %or.i22.i, i64* %text.0..sroa_cast.i23.i, align 1
  %add.ptr.i24.i = getelementptr inbounds i8, i8* %incdec.ptr.i, i32 8
  br label %spell_unsigned.exit
spell_unsigned.exit:
  %retval.0.i = phi i8* [ %add.ptr.i24.i, %if.end.i ], [ %add.ptr.i.i, %if.then.i ]
  %sub.ptr.lhs.cast.i = ptrtoint i8* %retval.0.i to i32
  %sub.ptr.sub.i = sub i32 %sub.ptr.lhs.cast.i, ptrtoint ([65600 x i8]* @__sysy_output_buffer to i32)
  store i32 %sub.ptr.sub.i, i32* @__sysy_printed, align 4
  br label %return
return:
  ret void
}

define internal void @__sysy_fast_put_decimal(float %number) noinline #0 {
entry:
  %0 = tail call float @llvm.fabs.f32(float %number)
  %1 = fpext float %0 to double
  %cmp = fcmp olt float %0, 0x41F0000000000000
  br i1 %cmp, label %lor.lhs.false, label %if.then
lor.lhs.false:
  %2 = load i32, i32* @__sysy_printed, align 4
  %.b.i = load i1, i1* @__sysy_print_limit, align 4
  %3 = select i1 %.b.i, i32 65536, i32 0
  %cmp.i16 = icmp ult i32 %2, %3
  br i1 %cmp.i16, label %if.end, label %has_room.exit, !prof !{!"branch_weights", i32 2000, i32 1}
has_room.exit:
  %call.i = tail call fastcc zeroext i1 @__sysy_make_room_to_print()
  br i1 %call.i, label %has_room.exit.if.end_crit_edge, label %if.then
has_room.exit.if.end_crit_edge:
  %.pre = load i32, i32* @__sysy_printed, align 4
  br label %if.end
if.then:
  %call2 = tail call double @__sysy_printable(float %number)
  tail call void (i8*, ...) @__sysy_fast_put_format(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_fast_output.text.4, i32 0, i32 0), double %call2)
  br label %return
if.end:
  %4 = phi i32 [ %.pre, %has_room.exit.if.end_crit_edge ], [ %2, %lor.lhs.false ]
  %mul = fmul double %1, 1.000000e+06
  %add = fadd double %mul, 0x4330000000000000
  %conv3 = fptosi double %add to i64
  %sub = add i64 %conv3, -4503599627370496
  %5 = bitcast float %number to i32
  %add.ptr.i17 = getelementptr inbounds [65600 x i8], [65600 x i8]* @__sysy_output_buffer, i32 0, i32 %4
  store i8 45, i8* %add.ptr.i17, align 1
  %.lobit = lshr i32 %5, 31
  %add.ptr1.i = getelementptr inbounds i8, i8* %add.ptr.i17, i32 %.lobit
  %sub.frozen = freeze i64 %sub
  %div = udiv i64 %sub.frozen, 1000000
  %conv6 = trunc i64 %div to i32
  %conv6.frozen = freeze i32 %conv6
  %div.i = udiv i32 %conv6.frozen, 100000000
  %6 = mul i32 %div.i, 100000000
  %rem.i.decomposed = sub i32 %conv6.frozen, %6
  %div.i.i = udiv i32 %rem.i.decomposed, 10000
  %conv.i.i = zext i32 %div.i.i to i64
  %7 = mul i32 %div.i.i, 10000
  %rem.i.i.decomposed = sub i32 %rem.i.decomposed, %7
  %conv1.i.i = zext i32 %rem.i.i.decomposed to i64
  %shl.i.i = shl nuw nsw i64 %conv1.i.i, 32
  %or.i.i = or i64 %shl.i.i, %conv.i.i
  %mul.i.i = mul nuw nsw i64 %or.i.i, 10486
  %shr.i.i = lshr i64 %mul.i.i, 20
  %and.i.i = and i64 %shr.i.i, 545460846719
  %mul2.neg.i.i = mul nsw i64 %and.i.i, -100
  %sub.i.i = add nsw i64 %mul2.neg.i.i, %or.i.i
  %shl3.i.i = shl i64 %sub.i.i, 16
  %or4.i.i = or i64 %shl3.i.i, %and.i.i
  %mul5.i.i = mul i64 %or4.i.i, 103
  %shr6.i.i = lshr i64 %mul5.i.i, 10
  %and7.i.i = and i64 %shr6.i.i, 4222189076152335
  %mul8.neg.i.i = mul nsw i64 %and7.i.i, -10
  %sub9.i.i = add i64 %mul8.neg.i.i, %or4.i.i
  %shl10.i.i = shl i64 %sub9.i.i, 8
  %or11.i.i = or i64 %shl10.i.i, %and7.i.i
  %8 = icmp ult i32 %conv6, 100000000
  br i1 %8, label %if.then.i, label %if.end.i
if.then.i:
  %or.i = or i64 %or11.i.i, 72057594037927936
  %9 = tail call i64 @llvm.cttz.i64(i64 %or.i, i1 true)
  %cast.i = trunc i64 %9 to i32
  %div1.i = lshr i32 %cast.i, 3
  %sub.i = sub nuw nsw i32 8, %div1.i
  %or.i19.i = or i64 %or11.i.i, 3472328296227680304
  %mul.neg.i.i = mul nsw i32 %sub.i, -8
  %sub.i20.i = add nsw i32 %mul.neg.i.i, 64
  %sh_prom.i.i = zext i32 %sub.i20.i to i64
  %shr.i21.i = lshr i64 %or.i19.i, %sh_prom.i.i
  %text.0..sroa_cast.i.i = bitcast i8* %add.ptr1.i to i64*
  store i64 %shr.i21.i, i64* %text.0..sroa_cast.i.i, align 1
  %add.ptr.i.i = getelementptr inbounds i8, i8* %add.ptr1.i, i32 %sub.i
  br label %spell_unsigned.exit
if.end.i:
  %div3.i = udiv i32 %conv6, 1000000000
  %10 = trunc i32 %div3.i to i8
  %conv.i = or i8 %10, 48
  store i8 %conv.i, i8* %add.ptr1.i, align 1
  %cmp.i = icmp ugt i32 %conv6, 999999999
  %conv4.i = zext i1 %cmp.i to i32
  %add.ptr.i = getelementptr inbounds i8, i8* %add.ptr1.i, i32 %conv4.i
  %rem5.lhs.trunc.i = trunc i32 %div.i to i8
  %rem525.i = urem i8 %rem5.lhs.trunc.i, 10
  %conv7.i = or i8 %rem525.i, 48
  %incdec.ptr.i = getelementptr inbounds i8, i8* %add.ptr.i, i32 1
  store i8 %conv7.i, i8* %add.ptr.i, align 1
  %or.i22.i = or i64 %or11.i.i, 3472328296227680304
  %text.0..sroa_cast.i23.i = bitcast i8* %incdec.ptr.i to i64*
  store i64 %or.i22.i, i64* %text.0..sroa_cast.i23.i, align 1
  %add.ptr.i24.i = getelementptr inbounds i8, i8* %incdec.ptr.i, i32 8
  br label %spell_unsigned.exit
spell_unsigned.exit:
  %retval.0.i = phi i8* [ %add.ptr.i24.i, %if.end.i ], [ %add.ptr.i.i, %if.then.i ]
  %incdec.ptr = getelementptr inbounds i8, i8* %retval.0.i, i32 1
  store i8 46, i8* %retval.0.i, align 1
  %11 = mul i64 %div, 1000000
  %rem.decomposed = sub i64 %sub.frozen, %11
  %conv8 = trunc i64 %rem.decomposed to i32
  %div.i19 = udiv i32 %conv8, 10000
  %conv.i20 = zext i32 %div.i19 to i64
  %12 = mul i32 %div.i19, 10000
  %rem.i21.decomposed = sub i32 %conv8, %12
  %conv1.i = zext i32 %rem.i21.decomposed to i64
  %shl.i = shl nuw nsw i64 %conv1.i, 32
  %or.i22 = or i64 %shl.i, %conv.i20
  %mul.i = mul nuw nsw i64 %or.i22, 10486
  %shr.i = lshr i64 %mul.i, 20
  %and.i = and i64 %shr.i, 545460846719
  %mul2.neg.i = mul nsw i64 %and.i, -100
  %sub.i23 = add nsw i64 %mul2.neg.i, %or.i22
  %shl3.i = shl i64 %sub.i23, 16
  %or4.i = or i64 %shl3.i, %and.i
  %mul5.i = mul i64 %or4.i, 103
  %shr6.i = lshr i64 %mul5.i, 10
  %and7.i = and i64 %shr6.i, 4222189076152335
  %mul8.neg.i = mul nsw i64 %and7.i, -10
  %sub9.i = add i64 %mul8.neg.i, %or4.i
  %shl10.i = shl i64 %sub9.i, 8
  %or11.i = or i64 %shl10.i, %and7.i
  %or.i24 = lshr i64 %or11.i, 16
  %shr.i25 = or i64 %or.i24, 52983525027888
  %text.0..sroa_cast.i = bitcast i8* %incdec.ptr to i64*
  store i64 %shr.i25, i64* %text.0..sroa_cast.i, align 1
  %add.ptr.i26 = getelementptr inbounds i8, i8* %retval.0.i, i32 7
  %sub.ptr.lhs.cast.i = ptrtoint i8* %add.ptr.i26 to i32
  %sub.ptr.sub.i = sub i32 %sub.ptr.lhs.cast.i, ptrtoint ([65600 x i8]* @__sysy_output_buffer to i32)
  store i32 %sub.ptr.sub.i, i32* @__sysy_printed, align 4
  br label %return
return:
  ret void
}

define internal void @__sysy_fast_put_int_array(i32 %count, i32* %array) #0 {
entry:
  tail call void @__sysy_fast_put_int(i32 %count)
  tail call void @__sysy_fast_put_char(i32 58)
  %cmp4 = icmp sgt i32 %count, 0
  br i1 %cmp4, label %for.body, label %for.end
for.body:
  %i.05 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  tail call void @__sysy_fast_put_char(i32 32)
  %arrayidx = getelementptr inbounds i32, i32* %array, i32 %i.05
  %0 = load i32, i32* %arrayidx, align 4
  tail call void @__sysy_fast_put_int(i32 %0)
  %inc = add nuw nsw i32 %i.05, 1
  %exitcond.not = icmp eq i32 %inc, %count
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  tail call void @__sysy_fast_put_char(i32 10)
  ret void
}

define internal void @__sysy_fast_put_float_array(i32 %count, float* %array) #0 {
entry:
  tail call void @__sysy_fast_put_int(i32 %count)
  tail call void @__sysy_fast_put_char(i32 58)
  %cmp4 = icmp sgt i32 %count, 0
  br i1 %cmp4, label %for.body, label %for.end
for.body:
  %i.05 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  tail call void @__sysy_fast_put_char(i32 32)
  %arrayidx = getelementptr inbounds float, float* %array, i32 %i.05
  %0 = load float, float* %arrayidx, align 4
  tail call void @__sysy_fast_put_float(float %0)
  %inc = add nuw nsw i32 %i.05, 1
  %exitcond.not = icmp eq i32 %inc, %count
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  tail call void @__sysy_fast_put_char(i32 10)
  ret void
}

define internal void @__sysy_fast_put_decimal_array(i32 %count, float* %array) #0 {
entry:
  tail call void @__sysy_fast_put_int(i32 %count)
  tail call void @__sysy_fast_put_char(i32 58)
  %cmp4 = icmp sgt i32 %count, 0
  br i1 %cmp4, label %for.body, label %for.end
for.body:
  %i.05 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  tail call void @__sysy_fast_put_char(i32 32)
  %arrayidx = getelementptr inbounds float, float* %array, i32 %i.05
  %0 = load float, float* %arrayidx, align 4
  tail call void @__sysy_fast_put_decimal(float %0)
  %inc = add nuw nsw i32 %i.05, 1
  %exitcond.not = icmp eq i32 %inc, %count
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  tail call void @__sysy_fast_put_char(i32 10)
  ret void
}

define internal fastcc zeroext i1 @__sysy_make_room_to_print() noinline optnone #0 {
entry:
  %0 = load i32, i32* @__sysy_output_state, align 4
  %cmp = icmp eq i32 %0, 0
  br i1 %cmp, label %if.then, label %if.end
if.then:
  %call = tail call i32 @isatty(i32 1)
  %tobool.not = icmp eq i32 %call, 0
  br i1 %tobool.not, label %lor.rhs, label %lor.end
lor.rhs:
  %call1 = tail call zeroext i1 @__sysy_shares_streams()
  %phi.sel = select i1 %call1, i32 2, i32 1
  br label %lor.end
lor.end:
  %1 = phi i32 [ 2, %if.then ], [ %phi.sel, %lor.rhs ]
  store i32 %1, i32* @__sysy_output_state, align 4
  br label %if.end
if.end:
  %2 = phi i32 [ %1, %lor.end ], [ %0, %entry ]
  %cmp2 = icmp eq i32 %2, 2
  br i1 %cmp2, label %return, label %if.end4
if.end4:
  tail call void @__sysy_finish_output()
  store i1 true, i1* @__sysy_print_limit, align 4
  br label %return
return:
  %3 = xor i1 %cmp2, true
  ret i1 %3
}

declare i64 @llvm.cttz.i64(i64, i1)
declare float @llvm.fabs.f32(float)
declare i32 @llvm.abs.i32(i32, i1)

; ---- fast_input
@__sysy_unread = internal global i8* getelementptr inbounds ([1 x i8], [1 x i8]* @__sysy_no_input, i32 0, i32 0), align 4
@__sysy_unread_end = internal global i8* getelementptr inbounds ([1 x i8], [1 x i8]* @__sysy_no_input, i32 0, i32 0), align 4
@__sysy_input_state = internal global i32 0, align 4
@__sysy_fast_input.text = private constant [3 x i8] c"%d\00", align 1
@__sysy_fast_input.text.1 = private constant [3 x i8] c"%f\00", align 1
@__sysy_no_input = internal global [1 x i8] zeroinitializer, align 1
@__sysy_input_buffer = internal global i8* null, align 4
@__sysy_input_size = internal global i32 0, align 4
@__sysy_fast_input.text.2 = private constant [2 x i8] c"r\00", align 1
@__sysy_digit_in_base.values_plus_one = internal constant <{ [103 x i8], [153 x i8] }> <{ [103 x i8] c"\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\02\03\04\05\06\07\08\09\0A\00\00\00\00\00\00\00\0B\0C\0D\0E\0F\10\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\0B\0C\0D\0E\0F\10", [153 x i8] zeroinitializer }>, align 1
@__sysy_times_power_of_ten.ones = internal constant [8 x double] [double 1.000000e+00, double 1.000000e+01, double 1.000000e+02, double 1.000000e+03, double 1.000000e+04, double 1.000000e+05, double 1.000000e+06, double 1.000000e+07], align 8
@__sysy_times_power_of_ten.eights = internal constant [8 x double] [double 1.000000e+00, double 1.000000e+08, double 1.000000e+16, double 0x44EA784379D99DB4, double 1.000000e+32, double 1.000000e+40, double 1.000000e+48, double 1.000000e+56], align 8
@__sysy_fast_input.text.3 = private constant [7 x i8] c"+-._()\00", align 1

define internal i32 @__sysy_fast_get_char() noinline #0 {
entry:
  %0 = load i8*, i8** @__sysy_unread, align 4
  %1 = load i8*, i8** @__sysy_unread_end, align 4
  %cmp = icmp ult i8* %0, %1
  br i1 %cmp, label %if.then, label %lor.lhs.false
lor.lhs.false:
  %call = tail call fastcc zeroext i1 @__sysy_read_more()
  br i1 %call, label %lor.lhs.false.if.then_crit_edge, label %if.end
lor.lhs.false.if.then_crit_edge:
  %.pre = load i8*, i8** @__sysy_unread, align 4
  br label %if.then
if.then:
  %2 = phi i8* [ %.pre, %lor.lhs.false.if.then_crit_edge ], [ %0, %entry ]
  %incdec.ptr = getelementptr inbounds i8, i8* %2, i32 1
  store i8* %incdec.ptr, i8** @__sysy_unread, align 4
  %3 = load i8, i8* %2, align 1
  %conv = zext i8 %3 to i32
  br label %return
if.end:
  %4 = load i32, i32* @__sysy_input_state, align 4
  %cmp1.not = icmp eq i32 %4, 3
  br i1 %cmp1.not, label %if.end4, label %return
if.end4:
  tail call void @__sysy_finish_output()
  %call5 = tail call i32 @__sysy_get_char()
  br label %return
return:
  %retval.0 = phi i32 [ %conv, %if.then ], [ %call5, %if.end4 ], [ -1, %if.end ]
  ret i32 %retval.0
}

define internal fastcc zeroext i1 @__sysy_read_more() noinline optnone #0 {
entry:
  %0 = load i32, i32* @__sysy_input_state, align 4
  %cmp = icmp ugt i32 %0, 1
  br i1 %cmp, label %return, label %if.end
if.end:
  %cmp1 = icmp eq i32 %0, 0
  br i1 %cmp1, label %land.lhs.true, label %lor.lhs.false
land.lhs.true:
  %call = tail call zeroext i1 @__sysy_shares_streams()
  br i1 %call, label %if.then3, label %lor.lhs.false
lor.lhs.false:
  %1 = load i8*, i8** @__sysy_unread_end, align 4
  %2 = load i8*, i8** @__sysy_unread, align 4
  %sub.ptr.lhs.cast.i = ptrtoint i8* %1 to i32
  %sub.ptr.rhs.cast.i = ptrtoint i8* %2 to i32
  %sub.ptr.sub.i = sub i32 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %tobool.not.i = icmp eq i32 %sub.ptr.sub.i, 0
  br i1 %tobool.not.i, label %if.end.i, label %if.then.i
if.then.i:
  %3 = load i8*, i8** @__sysy_input_buffer, align 4
  %call.i = tail call i8* @memmove(i8* %3, i8* %2, i32 %sub.ptr.sub.i)
  br label %if.end.i
if.end.i:
  %4 = load i8*, i8** @__sysy_input_buffer, align 4
  %5 = load i32, i32* @__sysy_input_size, align 4
  %cmp.i = icmp eq i32 %sub.ptr.sub.i, %5
  br i1 %cmp.i, label %if.then1.i, label %if.end4
if.then1.i:
  %mul.i = shl i32 %sub.ptr.sub.i, 1
  %cond.i = select i1 %tobool.not.i, i32 65536, i32 %mul.i
  %add.i = or i32 %cond.i, 1
  %call3.i = tail call i8* @realloc(i8* %4, i32 %add.i)
  %tobool4.not.i = icmp eq i8* %call3.i, null
  br i1 %tobool4.not.i, label %if.then3, label %if.end6.i
if.end6.i:
  store i32 %cond.i, i32* @__sysy_input_size, align 4
  br label %if.end4
if.then3:
  %6 = load i8*, i8** @__sysy_input_buffer, align 4
  %tobool.not = icmp eq i8* %6, null
  %cond = select i1 %tobool.not, i32 3, i32 2
  br label %return.sink.split
if.end4:
  %grown.0.i = phi i8* [ %call3.i, %if.end6.i ], [ %4, %if.end.i ]
  store i8* %grown.0.i, i8** @__sysy_input_buffer, align 4
  store i8* %grown.0.i, i8** @__sysy_unread, align 4
  %add.ptr.i = getelementptr inbounds i8, i8* %grown.0.i, i32 %sub.ptr.sub.i
  store i8* %add.ptr.i, i8** @__sysy_unread_end, align 4
  tail call void @__sysy_finish_output()
  %7 = load i8*, i8** @__sysy_unread_end, align 4
  %8 = load i32, i32* @__sysy_input_size, align 4
  %9 = load i8*, i8** @__sysy_unread, align 4
  %sub.ptr.lhs.cast = ptrtoint i8* %7 to i32
  %sub.ptr.rhs.cast = ptrtoint i8* %9 to i32
  %sub.ptr.sub.neg = sub i32 %8, %sub.ptr.lhs.cast
  %sub = add i32 %sub.ptr.sub.neg, %sub.ptr.rhs.cast
  %call5 = tail call i32 @read(i32 0, i8* %7, i32 %sub)
  %cmp6 = icmp sgt i32 %call5, 0
  %10 = load i8*, i8** @__sysy_unread_end, align 4
  br i1 %cmp6, label %if.then7, label %if.end8
if.then7:
  %add.ptr = getelementptr inbounds i8, i8* %10, i32 %call5
  store i8* %add.ptr, i8** @__sysy_unread_end, align 4
  br label %if.end8
if.end8:
  %11 = phi i8* [ %add.ptr, %if.then7 ], [ %10, %if.end4 ]
  %cond10 = phi i32 [ 1, %if.then7 ], [ 2, %if.end4 ]
  store i8 0, i8* %11, align 1
  br label %return.sink.split
return.sink.split:
  %cond10.sink = phi i32 [ %cond10, %if.end8 ], [ %cond, %if.then3 ]
  %retval.0.ph = phi i1 [ %cmp6, %if.end8 ], [ false, %if.then3 ]
  store i32 %cond10.sink, i32* @__sysy_input_state, align 4
  br label %return
return:
  %retval.0 = phi i1 [ false, %entry ], [ %retval.0.ph, %return.sink.split ]
  ret i1 %retval.0
}

define internal i8 @__sysy_fast_get_byte() #0 {
entry:
  %call = tail call i32 @__sysy_fast_get_char()
  %conv = trunc i32 %call to i8
  ret i8 %conv
}

define internal i32 @__sysy_fast_get_line_as_int() noinline #0 {
entry:
  %0 = load i8*, i8** @__sysy_unread, align 4
  %1 = load i8, i8* %0, align 1
  %cmp = icmp eq i8 %1, 45
  %conv2 = zext i1 %cmp to i32
  %add.ptr = getelementptr inbounds i8, i8* %0, i32 %conv2
  %2 = load i8, i8* %add.ptr, align 1
  %conv.i31 = zext i8 %2 to i32
  %sub.i32 = add nsw i32 %conv.i31, -48
  %cmp333 = icmp ult i32 %sub.i32, 10
  br i1 %cmp333, label %for.body, label %if.then
for.body:
  %sub.i36 = phi i32 [ %sub.i, %for.body ], [ %sub.i32, %entry ]
  %magnitude.035 = phi i32 [ %add, %for.body ], [ 0, %entry ]
  %at.034 = phi i8* [ %incdec.ptr, %for.body ], [ %add.ptr, %entry ]
  %mul = mul i32 %magnitude.035, 10
  %add = add i32 %sub.i36, %mul
  %incdec.ptr = getelementptr inbounds i8, i8* %at.034, i32 1
  %3 = load i8, i8* %incdec.ptr, align 1
  %conv.i = zext i8 %3 to i32
  %sub.i = add nsw i32 %conv.i, -48
  %cmp3 = icmp ult i32 %sub.i, 10
  br i1 %cmp3, label %for.body, label %for.end
for.end:
  %cmp7 = icmp eq i8 %3, 13
  %conv8 = zext i1 %cmp7 to i32
  %add.ptr9 = getelementptr inbounds i8, i8* %incdec.ptr, i32 %conv8
  %cmp10 = icmp eq i8* %incdec.ptr, %add.ptr
  br i1 %cmp10, label %if.then, label %lor.lhs.false
lor.lhs.false:
  %4 = load i8, i8* %add.ptr9, align 1
  %cmp13.not = icmp eq i8 %4, 10
  br i1 %cmp13.not, label %if.end, label %if.then
if.then:
  %call15 = tail call i32 @__sysy_parse_line(i32 ()* @__sysy_fast_next_in_line)
  br label %return
if.end:
  %add.ptr16 = getelementptr inbounds i8, i8* %add.ptr9, i32 1
  store i8* %add.ptr16, i8** @__sysy_unread, align 4
  %sub = sub i32 0, %add
  %cond = select i1 %cmp, i32 %sub, i32 %add
  br label %return
return:
  %retval.0 = phi i32 [ %call15, %if.then ], [ %cond, %if.end ]
  ret i32 %retval.0
}

define internal i32 @__sysy_fast_next_in_line() #0 {
entry:
  %0 = load i8*, i8** @__sysy_unread, align 4
  %1 = load i8*, i8** @__sysy_unread_end, align 4
  %cmp = icmp eq i8* %0, %1
  br i1 %cmp, label %land.lhs.true, label %if.end4
land.lhs.true:
  %call = tail call fastcc zeroext i1 @__sysy_read_more()
  br i1 %call, label %land.lhs.true.if.end4_crit_edge, label %if.then
land.lhs.true.if.end4_crit_edge:
  %.pre = load i8*, i8** @__sysy_unread, align 4
  br label %if.end4
if.then:
  %2 = load i32, i32* @__sysy_input_state, align 4
  %cmp1.not = icmp eq i32 %2, 3
  br i1 %cmp1.not, label %if.end, label %return
if.end:
  tail call void @__sysy_finish_output()
  %call3 = tail call i32 @__sysy_next_in_line()
  br label %return
if.end4:
  %3 = phi i8* [ %.pre, %land.lhs.true.if.end4_crit_edge ], [ %0, %entry ]
  %incdec.ptr = getelementptr inbounds i8, i8* %3, i32 1
  store i8* %incdec.ptr, i8** @__sysy_unread, align 4
  %4 = load i8, i8* %3, align 1
  %cmp5.not = icmp eq i8 %4, 13
  br i1 %cmp5.not, label %if.end8, label %if.then7
if.then7:
  %conv = zext i8 %4 to i32
  br label %return
if.end8:
  %5 = load i8*, i8** @__sysy_unread_end, align 4
  %cmp9 = icmp ult i8* %incdec.ptr, %5
  br i1 %cmp9, label %land.lhs.true13, label %lor.lhs.false
lor.lhs.false:
  %call11 = tail call fastcc zeroext i1 @__sysy_read_more()
  br i1 %call11, label %lor.lhs.false.land.lhs.true13_crit_edge, label %return
lor.lhs.false.land.lhs.true13_crit_edge:
  %.pre21 = load i8*, i8** @__sysy_unread, align 4
  br label %land.lhs.true13
land.lhs.true13:
  %6 = phi i8* [ %.pre21, %lor.lhs.false.land.lhs.true13_crit_edge ], [ %incdec.ptr, %if.end8 ]
  %7 = load i8, i8* %6, align 1
  %cmp15 = icmp eq i8 %7, 10
  br i1 %cmp15, label %if.then17, label %return
if.then17:
  %incdec.ptr18 = getelementptr inbounds i8, i8* %6, i32 1
  store i8* %incdec.ptr18, i8** @__sysy_unread, align 4
  br label %return
return:
  %retval.0 = phi i32 [ %conv, %if.then7 ], [ %call3, %if.end ], [ -1, %if.then ], [ 10, %if.then17 ], [ 10, %land.lhs.true13 ], [ 10, %lor.lhs.false ]
  ret i32 %retval.0
}

define internal void @__sysy_fast_get_string(i8* %buffer, i32 %size) #0 {
entry:
  tail call void @__sysy_keep_line(i32 ()* @__sysy_fast_next_in_line, i8* %buffer, i32 %size)
  ret void
}

define internal i32 @__sysy_fast_get_int() noinline #0 {
entry:
  %number = alloca i32, align 4
  br label %for.cond
for.cond:
  %0 = load i8*, i8** @__sysy_unread, align 4
  br label %while.cond.i
while.cond.i:
  %at.0.i = phi i8* [ %0, %for.cond ], [ %incdec.ptr.i, %while.body.i ]
  %1 = load i8, i8* %at.0.i, align 1
  switch i8 %1, label %skip_blanks.exit [
    i8 32, label %while.body.i
    i8 13, label %while.body.i
    i8 12, label %while.body.i
    i8 11, label %while.body.i
    i8 10, label %while.body.i
    i8 9, label %while.body.i
  ]
while.body.i:
  %incdec.ptr.i = getelementptr inbounds i8, i8* %at.0.i, i32 1
  br label %while.cond.i
skip_blanks.exit:
  store i8* %at.0.i, i8** @__sysy_unread, align 4
  %cmp = icmp eq i8 %1, 45
  %cmp4 = icmp eq i8 %1, 43
  %spec.select = or i1 %cmp, %cmp4
  %lor.ext = zext i1 %spec.select to i32
  %add.ptr = getelementptr inbounds i8, i8* %at.0.i, i32 %lor.ext
  %2 = load i8, i8* %add.ptr, align 1
  %conv.i43 = zext i8 %2 to i32
  %sub.i44 = add nsw i32 %conv.i43, -48
  %cmp845 = icmp ult i32 %sub.i44, 10
  br i1 %cmp845, label %for.body, label %for.end
for.body:
  %sub.i48 = phi i32 [ %sub.i, %for.body ], [ %sub.i44, %skip_blanks.exit ]
  %magnitude.047 = phi i32 [ %add, %for.body ], [ 0, %skip_blanks.exit ]
  %at.046 = phi i8* [ %incdec.ptr, %for.body ], [ %add.ptr, %skip_blanks.exit ]
  %mul = mul i32 %magnitude.047, 10
  %add = add i32 %sub.i48, %mul
  %incdec.ptr = getelementptr inbounds i8, i8* %at.046, i32 1
  %3 = load i8, i8* %incdec.ptr, align 1
  %conv.i = zext i8 %3 to i32
  %sub.i = add nsw i32 %conv.i, -48
  %cmp8 = icmp ult i32 %sub.i, 10
  br i1 %cmp8, label %for.body, label %for.end
for.end:
  %at.0.lcssa = phi i8* [ %add.ptr, %skip_blanks.exit ], [ %incdec.ptr, %for.body ]
  %magnitude.0.lcssa = phi i32 [ 0, %skip_blanks.exit ], [ %add, %for.body ]
  %4 = load i8*, i8** @__sysy_unread_end, align 4
  %cmp11 = icmp ult i8* %at.0.lcssa, %4
  br i1 %cmp11, label %land.lhs.true, label %lor.lhs.false
land.lhs.true:
  %sub.ptr.lhs.cast = ptrtoint i8* %at.0.lcssa to i32
  %sub.ptr.rhs.cast = ptrtoint i8* %add.ptr to i32
  %5 = xor i32 %sub.ptr.rhs.cast, -1
  %sub = add i32 %sub.ptr.lhs.cast, %5
  %cmp13 = icmp ult i32 %sub, 9
  br i1 %cmp13, label %if.then, label %for.end23
if.then:
  store i8* %at.0.lcssa, i8** @__sysy_unread, align 4
  %sub17 = sub i32 0, %magnitude.0.lcssa
  %cond = select i1 %cmp, i32 %sub17, i32 %magnitude.0.lcssa
  br label %return
lor.lhs.false:
  %call20 = tail call fastcc zeroext i1 @__sysy_read_more()
  br i1 %call20, label %for.cond, label %for.end23
for.end23:
  store i32 0, i32* %number, align 4
  %6 = bitcast i32* %number to i8*
  call fastcc void @__sysy_scan_with_libc(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_fast_input.text, i32 0, i32 0), i8* %6)
  %7 = load i32, i32* %number, align 4
  br label %return
return:
  %retval.0 = phi i32 [ %cond, %if.then ], [ %7, %for.end23 ]
  ret i32 %retval.0
}

define internal fastcc void @__sysy_scan_with_libc(i8* %format, i8* %result) noinline optnone #0 {
entry:
  %0 = load i32, i32* @__sysy_input_state, align 4
  %cmp = icmp eq i32 %0, 3
  br i1 %cmp, label %if.then, label %if.end
if.then:
  tail call void @__sysy_finish_output()
  tail call void @__sysy_scan(i8* %format, i8* %result)
  br label %return
if.end:
  store i32 -1, i32* @__sysy_scan_result, align 4
  %1 = load i8*, i8** @__sysy_unread, align 4
  %2 = load i8*, i8** @__sysy_unread_end, align 4
  %cmp1 = icmp ult i8* %1, %2
  br i1 %cmp1, label %cond.end, label %return
cond.end:
  %sub.ptr.lhs.cast = ptrtoint i8* %2 to i32
  %sub.ptr.rhs.cast = ptrtoint i8* %1 to i32
  %sub.ptr.sub = sub i32 %sub.ptr.lhs.cast, %sub.ptr.rhs.cast
  %call = tail call i8* @fmemopen(i8* %1, i32 %sub.ptr.sub, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @__sysy_fast_input.text.2, i32 0, i32 0))
  %tobool.not = icmp eq i8* %call, null
  br i1 %tobool.not, label %return, label %if.end3
if.end3:
  %call4 = tail call i32 (i8*, i8*, ...) @fscanf(i8* %call, i8* %format, i8* %result)
  store i32 %call4, i32* @__sysy_scan_result, align 4
  %call5 = tail call i32 @ftell(i8* %call)
  %3 = load i8*, i8** @__sysy_unread, align 4
  %add.ptr = getelementptr inbounds i8, i8* %3, i32 %call5
  store i8* %add.ptr, i8** @__sysy_unread, align 4
  %call6 = tail call i32 @fclose(i8* %call)
  br label %return
return:
  ret void
}

define internal i32 @__sysy_fast_get_int_line() #0 {
entry:
  %call = tail call i32 @__sysy_fast_get_int()
  br label %while.cond
while.cond:
  %code.0 = phi i32 [ 0, %entry ], [ %call2, %while.body ]
  switch i32 %code.0, label %while.body [
    i32 -1, label %while.end
    i32 10, label %while.end
  ]
while.body:
  %call2 = tail call i32 @__sysy_fast_get_char()
  br label %while.cond
while.end:
  ret i32 %call
}

define internal float @__sysy_fast_get_float() noinline #0 {
entry:
  %number4 = alloca float, align 4
  br label %do.body
do.body:
  %0 = load i8*, i8** @__sysy_unread, align 4
  br label %while.cond.i
while.cond.i:
  %at.0.i = phi i8* [ %0, %do.body ], [ %incdec.ptr.i, %while.body.i ]
  %1 = load i8, i8* %at.0.i, align 1
  switch i8 %1, label %skip_blanks.exit [
    i8 32, label %while.body.i
    i8 13, label %while.body.i
    i8 12, label %while.body.i
    i8 11, label %while.body.i
    i8 10, label %while.body.i
    i8 9, label %while.body.i
  ]
while.body.i:
  %incdec.ptr.i = getelementptr inbounds i8, i8* %at.0.i, i32 1
  br label %while.cond.i
skip_blanks.exit:
  store i8* %at.0.i, i8** @__sysy_unread, align 4
  %cmp.i = icmp eq i8 %1, 45
  %cmp4.i = icmp eq i8 %1, 43
  %narrow.i = or i1 %cmp.i, %cmp4.i
  %2 = zext i1 %narrow.i to i32
  %add.ptr.i = getelementptr inbounds i8, i8* %at.0.i, i32 %2
  %3 = load i8, i8* %add.ptr.i, align 1
  %cmp7.i = icmp eq i8 %3, 48
  br i1 %cmp7.i, label %land.end.i, label %cond.false.i
land.end.i:
  %arrayidx9.i = getelementptr inbounds i8, i8* %add.ptr.i, i32 1
  %4 = load i8, i8* %arrayidx9.i, align 1
  %5 = and i8 %4, -33
  %cmp11.i = icmp eq i8 %5, 88
  %add.ptr15.i = getelementptr inbounds i8, i8* %add.ptr.i, i32 2
  br i1 %cmp11.i, label %for.cond.i.preheader.i, label %for.body.i93.i.preheader
for.cond.i.preheader.i:
  %6 = load i8, i8* %add.ptr15.i, align 1
  %conv.i.i.i162.i = zext i8 %6 to i32
  %arrayidx.i.i163.i = getelementptr inbounds [256 x i8], [256 x i8]* bitcast (<{ [103 x i8], [153 x i8] }>* @__sysy_digit_in_base.values_plus_one to [256 x i8]*), i32 0, i32 %conv.i.i.i162.i
  %7 = load i8, i8* %arrayidx.i.i163.i, align 1
  %conv.i.i164.i = zext i8 %7 to i32
  %sub.i.i165.i = add nsw i32 %conv.i.i164.i, -1
  %cmp.i166.i = icmp ult i32 %sub.i.i165.i, 16
  br i1 %cmp.i166.i, label %for.body.i.i, label %for.end.i.i
for.body.i.i:
  %sub.i.i170.i = phi i32 [ %sub.i.i.i, %for.body.i.i ], [ %sub.i.i165.i, %for.cond.i.preheader.i ]
  %at.addr.0.i169.i = phi i8* [ %incdec.ptr.i.i, %for.body.i.i ], [ %add.ptr15.i, %for.cond.i.preheader.i ]
  %digits.0.i168.i = phi i64 [ %digits.1.i.i, %for.body.i.i ], [ 0, %for.cond.i.preheader.i ]
  %power.0.i167.i = phi i32 [ %power.1.i.i, %for.body.i.i ], [ 0, %for.cond.i.preheader.i ]
  %cmp2.i.i = icmp ult i64 %digits.0.i168.i, 576460752303423487
  %mul.i.i = shl i64 %digits.0.i168.i, 4
  %conv5.i.i = zext i32 %sub.i.i170.i to i64
  %add.i.i = add nuw i64 %mul.i.i, %conv5.i.i
  %not.cmp2.i.i = xor i1 %cmp2.i.i, true
  %inc.i.i = zext i1 %not.cmp2.i.i to i32
  %power.1.i.i = add nuw nsw i32 %power.0.i167.i, %inc.i.i
  %digits.1.i.i = select i1 %cmp2.i.i, i64 %add.i.i, i64 %digits.0.i168.i
  %incdec.ptr.i.i = getelementptr inbounds i8, i8* %at.addr.0.i169.i, i32 1
  %8 = load i8, i8* %incdec.ptr.i.i, align 1
  %conv.i.i.i.i = zext i8 %8 to i32
  %arrayidx.i.i.i = getelementptr inbounds [256 x i8], [256 x i8]* bitcast (<{ [103 x i8], [153 x i8] }>* @__sysy_digit_in_base.values_plus_one to [256 x i8]*), i32 0, i32 %conv.i.i.i.i
  %9 = load i8, i8* %arrayidx.i.i.i, align 1
  %conv.i.i.i = zext i8 %9 to i32
  %sub.i.i.i = add nsw i32 %conv.i.i.i, -1
  %cmp.i.i = icmp ult i32 %sub.i.i.i, 16
  br i1 %cmp.i.i, label %for.body.i.i, label %for.end.i.i
for.end.i.i:
  %power.0.i.lcssa.i = phi i32 [ 0, %for.cond.i.preheader.i ], [ %power.1.i.i, %for.body.i.i ]
  %digits.0.i.lcssa.i = phi i64 [ 0, %for.cond.i.preheader.i ], [ %digits.1.i.i, %for.body.i.i ]
  %at.addr.0.i.lcssa.i = phi i8* [ %add.ptr15.i, %for.cond.i.preheader.i ], [ %incdec.ptr.i.i, %for.body.i.i ]
  %.lcssa.i = phi i8 [ %6, %for.cond.i.preheader.i ], [ %8, %for.body.i.i ]
  %cmp7.not.i.i = icmp eq i8 %.lcssa.i, 46
  br i1 %cmp7.not.i.i, label %for.cond15.outer.i.i, label %cond.end.i
for.cond15.i.i:
  %at.addr.1.i.i = phi i8* [ %incdec.ptr16.i.i, %for.body20.i.i ], [ %at.addr.1.ph.i.i, %for.cond15.outer.i.i ]
  %incdec.ptr16.i.i = getelementptr inbounds i8, i8* %at.addr.1.i.i, i32 1
  %10 = load i8, i8* %incdec.ptr16.i.i, align 1
  %conv.i.i54.i.i = zext i8 %10 to i32
  %arrayidx.i57.i.i = getelementptr inbounds [256 x i8], [256 x i8]* bitcast (<{ [103 x i8], [153 x i8] }>* @__sysy_digit_in_base.values_plus_one to [256 x i8]*), i32 0, i32 %conv.i.i54.i.i
  %11 = load i8, i8* %arrayidx.i57.i.i, align 1
  %conv.i58.i.i = zext i8 %11 to i32
  %sub.i59.i.i = add nsw i32 %conv.i58.i.i, -1
  %cmp18.i.i = icmp ult i32 %sub.i59.i.i, 16
  br i1 %cmp18.i.i, label %for.body20.i.i, label %cond.end.i
for.body20.i.i:
  br i1 %cmp21.not.i.i, label %if.end24.i.i, label %for.cond15.i.i
if.end24.i.i:
  %mul26.i.i = shl nuw nsw i64 %digits.2.ph.i.i, 4
  %conv27.i.i = zext i32 %sub.i59.i.i to i64
  %add28.i.i = add nuw nsw i64 %mul26.i.i, %conv27.i.i
  %dec.i.i = add nsw i32 %power.2.ph.i.i, -1
  br label %for.cond15.outer.i.i
for.cond15.outer.i.i:
  %power.2.ph.i.i = phi i32 [ %dec.i.i, %if.end24.i.i ], [ %power.0.i.lcssa.i, %for.end.i.i ]
  %digits.2.ph.i.i = phi i64 [ %add28.i.i, %if.end24.i.i ], [ %digits.0.i.lcssa.i, %for.end.i.i ]
  %at.addr.1.ph.i.i = phi i8* [ %incdec.ptr16.i.i, %if.end24.i.i ], [ %at.addr.0.i.lcssa.i, %for.end.i.i ]
  %cmp21.not.i.i = icmp ult i64 %digits.2.ph.i.i, 576460752303423487
  br label %for.cond15.i.i
cond.false.i:
  %conv.i.i.i81152.i = zext i8 %3 to i32
  %sub.i.i.i153.i = add nsw i32 %conv.i.i.i81152.i, -48
  %cmp.i83154.i = icmp ult i32 %sub.i.i.i153.i, 10
  br i1 %cmp.i83154.i, label %for.body.i93.i.preheader, label %for.end.i95.i
for.body.i93.i.preheader:
  %sub.i.i.i158.i.ph = phi i32 [ 0, %land.end.i ], [ %sub.i.i.i153.i, %cond.false.i ]
  br label %for.body.i93.i
for.body.i93.i:
  %sub.i.i.i158.i = phi i32 [ %sub.i.i.i.i, %for.body.i93.i ], [ %sub.i.i.i158.i.ph, %for.body.i93.i.preheader ]
  %at.addr.0.i80157.i = phi i8* [ %incdec.ptr.i92.i, %for.body.i93.i ], [ %add.ptr.i, %for.body.i93.i.preheader ]
  %digits.0.i79156.i = phi i64 [ %digits.1.i91.i, %for.body.i93.i ], [ 0, %for.body.i93.i.preheader ]
  %power.0.i78155.i = phi i32 [ %power.1.i90.i, %for.body.i93.i ], [ 0, %for.body.i93.i.preheader ]
  %cmp2.i84.i = icmp ult i64 %digits.0.i79156.i, 922337203685477580
  %mul.i85.i = mul i64 %digits.0.i79156.i, 10
  %conv5.i86.i = zext i32 %sub.i.i.i158.i to i64
  %add.i87.i = add i64 %mul.i85.i, %conv5.i86.i
  %not.cmp2.i88.i = xor i1 %cmp2.i84.i, true
  %inc.i89.i = zext i1 %not.cmp2.i88.i to i32
  %power.1.i90.i = add nuw nsw i32 %power.0.i78155.i, %inc.i89.i
  %digits.1.i91.i = select i1 %cmp2.i84.i, i64 %add.i87.i, i64 %digits.0.i79156.i
  %incdec.ptr.i92.i = getelementptr inbounds i8, i8* %at.addr.0.i80157.i, i32 1
  %12 = load i8, i8* %incdec.ptr.i92.i, align 1
  %conv.i.i.i81.i = zext i8 %12 to i32
  %sub.i.i.i.i = add nsw i32 %conv.i.i.i81.i, -48
  %cmp.i83.i = icmp ult i32 %sub.i.i.i.i, 10
  br i1 %cmp.i83.i, label %for.body.i93.i, label %for.end.i95.i
for.end.i95.i:
  %power.0.i78.lcssa.i = phi i32 [ 0, %cond.false.i ], [ %power.1.i90.i, %for.body.i93.i ]
  %digits.0.i79.lcssa.i = phi i64 [ 0, %cond.false.i ], [ %digits.1.i91.i, %for.body.i93.i ]
  %at.addr.0.i80.lcssa.i = phi i8* [ %add.ptr.i, %cond.false.i ], [ %incdec.ptr.i92.i, %for.body.i93.i ]
  %.lcssa151.i = phi i8 [ %3, %cond.false.i ], [ %12, %for.body.i93.i ]
  %cmp7.not.i94.i = icmp eq i8 %.lcssa151.i, 46
  br i1 %cmp7.not.i94.i, label %for.cond15.outer.i111.i, label %cond.end.i
for.cond15.i99.i:
  %at.addr.1.i96.i = phi i8* [ %incdec.ptr16.i97.i, %for.body20.i101.i ], [ %at.addr.1.ph.i109.i, %for.cond15.outer.i111.i ]
  %incdec.ptr16.i97.i = getelementptr inbounds i8, i8* %at.addr.1.i96.i, i32 1
  %13 = load i8, i8* %incdec.ptr16.i97.i, align 1
  %conv.i.i54.i98.i = zext i8 %13 to i32
  %sub.i.i55.i.i = add nsw i32 %conv.i.i54.i98.i, -48
  %cmp18.i100.i = icmp ult i32 %sub.i.i55.i.i, 10
  br i1 %cmp18.i100.i, label %for.body20.i101.i, label %cond.end.i
for.body20.i101.i:
  br i1 %cmp21.not.i110.i, label %if.end24.i106.i, label %for.cond15.i99.i
if.end24.i106.i:
  %mul26.i102.i = mul nuw nsw i64 %digits.2.ph.i108.i, 10
  %conv27.i103.i = zext i32 %sub.i.i55.i.i to i64
  %add28.i104.i = add nuw nsw i64 %mul26.i102.i, %conv27.i103.i
  %dec.i105.i = add nsw i32 %power.2.ph.i107.i, -1
  br label %for.cond15.outer.i111.i
for.cond15.outer.i111.i:
  %power.2.ph.i107.i = phi i32 [ %dec.i105.i, %if.end24.i106.i ], [ %power.0.i78.lcssa.i, %for.end.i95.i ]
  %digits.2.ph.i108.i = phi i64 [ %add28.i104.i, %if.end24.i106.i ], [ %digits.0.i79.lcssa.i, %for.end.i95.i ]
  %at.addr.1.ph.i109.i = phi i8* [ %incdec.ptr16.i97.i, %if.end24.i106.i ], [ %at.addr.0.i80.lcssa.i, %for.end.i95.i ]
  %cmp21.not.i110.i = icmp ult i64 %digits.2.ph.i108.i, 922337203685477580
  br label %for.cond15.i99.i
cond.end.i:
  %14 = phi i8 [ %.lcssa.i, %for.end.i.i ], [ %.lcssa151.i, %for.end.i95.i ], [ %10, %for.cond15.i.i ], [ %13, %for.cond15.i99.i ]
  %15 = phi i8 [ %6, %for.end.i.i ], [ %3, %for.end.i95.i ], [ %6, %for.cond15.i.i ], [ %3, %for.cond15.i99.i ]
  %16 = phi i8* [ %add.ptr15.i, %for.end.i.i ], [ %add.ptr.i, %for.end.i95.i ], [ %add.ptr15.i, %for.cond15.i.i ], [ %add.ptr.i, %for.cond15.i99.i ]
  %17 = phi i1 [ true, %for.end.i.i ], [ false, %for.end.i95.i ], [ true, %for.cond15.i.i ], [ false, %for.cond15.i99.i ]
  %mantissa.sroa.8.0.i = phi i32 [ %power.0.i.lcssa.i, %for.end.i.i ], [ %power.0.i78.lcssa.i, %for.end.i95.i ], [ %power.2.ph.i.i, %for.cond15.i.i ], [ %power.2.ph.i107.i, %for.cond15.i99.i ]
  %mantissa.sroa.4.0.i = phi i64 [ %digits.0.i.lcssa.i, %for.end.i.i ], [ %digits.0.i79.lcssa.i, %for.end.i95.i ], [ %digits.2.ph.i.i, %for.cond15.i.i ], [ %digits.2.ph.i108.i, %for.cond15.i99.i ]
  %mantissa.sroa.0.0.i = phi i8* [ %at.addr.0.i.lcssa.i, %for.end.i.i ], [ %at.addr.0.i80.lcssa.i, %for.end.i95.i ], [ %incdec.ptr16.i.i, %for.cond15.i.i ], [ %incdec.ptr16.i97.i, %for.cond15.i99.i ]
  %sub.ptr.lhs.cast.i = ptrtoint i8* %mantissa.sroa.0.0.i to i32
  %sub.ptr.rhs.cast.i = ptrtoint i8* %16 to i32
  %sub.ptr.sub.i = sub i32 %sub.ptr.lhs.cast.i, %sub.ptr.rhs.cast.i
  %cmp20.i = icmp eq i8 %15, 46
  %conv21.i = zext i1 %cmp20.i to i32
  %cmp22.not.i = icmp sgt i32 %sub.ptr.sub.i, %conv21.i
  br i1 %cmp22.not.i, label %if.end25.i, label %while.cond.i10.preheader
if.end25.i:
  %mul.i = shl nsw i32 %mantissa.sroa.8.0.i, 2
  %cond.i = select i1 %17, i32 %mul.i, i32 %mantissa.sroa.8.0.i
  %conv37.i = select i1 %17, i8 112, i8 101
  %18 = or i8 %14, 32
  %cmp.not.i.i = icmp eq i8 %18, %conv37.i
  br i1 %cmp.not.i.i, label %if.end.i.i, label %read_exponent.exit.i
if.end.i.i:
  %incdec.ptr.i119.i = getelementptr inbounds i8, i8* %mantissa.sroa.0.0.i, i32 1
  %19 = load i8, i8* %incdec.ptr.i119.i, align 1
  %cmp4.i.i = icmp eq i8 %19, 45
  %cmp8.i.i = icmp eq i8 %19, 43
  %narrow.i.i = or i1 %cmp4.i.i, %cmp8.i.i
  %20 = zext i1 %narrow.i.i to i32
  %add.ptr.i.i = getelementptr inbounds i8, i8* %incdec.ptr.i119.i, i32 %20
  %21 = load i8, i8* %add.ptr.i.i, align 1
  %conv.i.i120.i = zext i8 %21 to i32
  %22 = add nsw i32 %conv.i.i120.i, -58
  %cmp10.i.i = icmp ult i32 %22, -10
  br i1 %cmp10.i.i, label %read_exponent.exit.i, label %for.body.preheader.i.i
for.body.preheader.i.i:
  %sub.i4046.i.i = add nsw i32 %conv.i.i120.i, -48
  br label %for.body.i124.i
for.body.i124.i:
  %sub.i4050.i.i = phi i32 [ %sub.i40.i.i, %for.inc.i.i ], [ %sub.i4046.i.i, %for.body.preheader.i.i ]
  %exponent.049.i.i = phi i32 [ %add.i122.i, %for.inc.i.i ], [ 0, %for.body.preheader.i.i ]
  %at.addr.048.i.i = phi i8* [ %incdec.ptr22.i.i, %for.inc.i.i ], [ %add.ptr.i.i, %for.body.preheader.i.i ]
  %mul.i121.i = mul nsw i32 %exponent.049.i.i, 10
  %add.i122.i = add i32 %mul.i121.i, %sub.i4050.i.i
  %cmp18.i123.i = icmp sgt i32 %add.i122.i, 9999
  br i1 %cmp18.i123.i, label %read_exponent.exit.i, label %for.inc.i.i
for.inc.i.i:
  %incdec.ptr22.i.i = getelementptr inbounds i8, i8* %at.addr.048.i.i, i32 1
  %23 = load i8, i8* %incdec.ptr22.i.i, align 1
  %conv.i39.i.i = zext i8 %23 to i32
  %sub.i40.i.i = add nsw i32 %conv.i39.i.i, -48
  %cmp15.i.i = icmp ult i32 %sub.i40.i.i, 10
  br i1 %cmp15.i.i, label %for.body.i124.i, label %for.end.i125.i
for.end.i125.i:
  %sub.i.i = sub nsw i32 0, %add.i122.i
  %cond.i.i = select i1 %cmp4.i.i, i32 %sub.i.i, i32 %add.i122.i
  %add25.i.i = add nsw i32 %cond.i.i, %cond.i
  br label %read_exponent.exit.i
read_exponent.exit.i:
  %power.0.i = phi i32 [ %cond.i, %if.end.i.i ], [ %add25.i.i, %for.end.i125.i ], [ %cond.i, %if.end25.i ], [ %cond.i, %for.body.i124.i ]
  %retval.0.i.i = phi i8* [ null, %if.end.i.i ], [ %incdec.ptr22.i.i, %for.end.i125.i ], [ %mantissa.sroa.0.0.i, %if.end25.i ], [ null, %for.body.i124.i ]
  %conv39.i = sitofp i64 %mantissa.sroa.4.0.i to double
  br i1 %17, label %cond.true42.i, label %cond.false44.i
cond.true42.i:
  %24 = add i32 %power.0.i, -256
  %25 = icmp ult i32 %24, -511
  br i1 %25, label %cond.end46.i, label %if.end.i128.i
if.end.i128.i:
  %add.i126.i = add nsw i32 %power.0.i, 1023
  %26 = zext i32 %add.i126.i to i64
  %shl.i.i = shl nuw nsw i64 %26, 52
  %27 = bitcast i64 %shl.i.i to double
  %mul.i127.i = fmul double %conv39.i, %27
  br label %cond.end46.i
cond.false44.i:
  %cmp.i130.i = icmp slt i32 %power.0.i, 0
  %sub.i131.i = sub nsw i32 0, %power.0.i
  %cond.i132.i = select i1 %cmp.i130.i, i32 %sub.i131.i, i32 %power.0.i
  %cmp1.i.i = icmp ugt i32 %cond.i132.i, 63
  br i1 %cmp1.i.i, label %cond.end46.i, label %if.end.i134.i
if.end.i134.i:
  %rem.i.i = and i32 %cond.i132.i, 7
  %arrayidx.i.i = getelementptr inbounds [8 x double], [8 x double]* @__sysy_times_power_of_ten.ones, i32 0, i32 %rem.i.i
  %28 = load double, double* %arrayidx.i.i, align 8
  %div.i.i = lshr i32 %cond.i132.i, 3
  %arrayidx2.i.i = getelementptr inbounds [8 x double], [8 x double]* @__sysy_times_power_of_ten.eights, i32 0, i32 %div.i.i
  %29 = load double, double* %arrayidx2.i.i, align 8
  %mul.i133.i = fmul double %28, %29
  br i1 %cmp.i130.i, label %cond.true4.i.i, label %cond.false6.i.i
cond.true4.i.i:
  %div5.i.i = fdiv double %conv39.i, %mul.i133.i
  br label %cond.end46.i
cond.false6.i.i:
  %mul7.i.i = fmul double %mul.i133.i, %conv39.i
  br label %cond.end46.i
cond.end46.i:
  %cond47.i = phi double [ %mul.i127.i, %if.end.i128.i ], [ 0.000000e+00, %cond.true42.i ], [ 0.000000e+00, %cond.false44.i ], [ %div5.i.i, %cond.true4.i.i ], [ %mul7.i.i, %cond.false6.i.i ]
  %tobool49.not.i = icmp eq i64 %mantissa.sroa.4.0.i, 0
  br i1 %tobool49.not.i, label %parse_float.exit, label %land.lhs.true.i
land.lhs.true.i:
  %30 = bitcast double %cond47.i to i64
  %rem.i136.i = and i64 %30, 536870911
  %31 = add nsw i64 %rem.i136.i, -268435473
  %cmp.i137.i = icmp ult i64 %31, -33
  %cmp1.i138.i = fcmp oge double %cond47.i, 0x3810000000000000
  %or.cond.i.i = and i1 %cmp1.i138.i, %cmp.i137.i
  %cmp2.i139.i = fcmp olt double %cond47.i, 0x47E0000000000000
  %spec.select.i.i = and i1 %cmp2.i139.i, %or.cond.i.i
  br i1 %spec.select.i.i, label %parse_float.exit, label %while.cond.i10.preheader
parse_float.exit:
  %tobool.not = icmp ne i8* %retval.0.i.i, null
  %32 = load i8*, i8** @__sysy_unread_end, align 4
  %cmp = icmp ult i8* %retval.0.i.i, %32
  %or.cond = select i1 %tobool.not, i1 %cmp, i1 false
  br i1 %or.cond, label %if.then, label %while.cond.i10.preheader
while.cond.i10.preheader:
  br label %while.cond.i10
if.then:
  %fneg.i = fneg double %cond47.i
  %cond58.i = select i1 %cmp.i, double %fneg.i, double %cond47.i
  %conv59.i = fptrunc double %cond58.i to float
  store i8* %retval.0.i.i, i8** @__sysy_unread, align 4
  br label %return
while.cond.i10:
  %33 = phi i8 [ %.pre, %while.body.i12 ], [ %1, %while.cond.i10.preheader ]
  %at.0.i7 = phi i8* [ %incdec.ptr.i11, %while.body.i12 ], [ %at.0.i, %while.cond.i10.preheader ]
  %conv.i.i = zext i8 %33 to i32
  %sub.i.i8 = add nsw i32 %conv.i.i, -48
  %cmp.i9 = icmp ult i32 %sub.i.i8, 10
  br i1 %cmp.i9, label %while.body.i12, label %lor.lhs.false.i
lor.lhs.false.i:
  %or.i = or i32 %conv.i.i, 32
  %sub.i = add nsw i32 %or.i, -97
  %cmp1.i = icmp ult i32 %sub.i, 26
  br i1 %cmp1.i, label %while.body.i12, label %lor.rhs.i
lor.rhs.i:
  %tobool.not.i = icmp eq i8 %33, 0
  br i1 %tobool.not.i, label %has_whole_word.exit, label %land.rhs.i
land.rhs.i:
  %call5.i = tail call i8* @strchr(i8* getelementptr inbounds ([7 x i8], [7 x i8]* @__sysy_fast_input.text.3, i32 0, i32 0), i32 %conv.i.i)
  %tobool6.not.i = icmp eq i8* %call5.i, null
  br i1 %tobool6.not.i, label %has_whole_word.exit, label %while.body.i12
while.body.i12:
  %incdec.ptr.i11 = getelementptr inbounds i8, i8* %at.0.i7, i32 1
  %.pre = load i8, i8* %incdec.ptr.i11, align 1
  br label %while.cond.i10
has_whole_word.exit:
  %34 = load i8*, i8** @__sysy_unread_end, align 4
  %cmp7.i13 = icmp ult i8* %at.0.i7, %34
  br i1 %cmp7.i13, label %do.end, label %land.rhs
land.rhs:
  %call3 = tail call fastcc zeroext i1 @__sysy_read_more()
  br i1 %call3, label %do.body, label %do.end
do.end:
  store float 0.000000e+00, float* %number4, align 4
  %35 = bitcast float* %number4 to i8*
  call fastcc void @__sysy_scan_with_libc(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @__sysy_fast_input.text.1, i32 0, i32 0), i8* %35)
  %retval.0.in.sroa.speculate.load.do.end = load float, float* %number4, align 4
  br label %return
return:
  %retval.0.in.sroa.speculated = phi float [ %conv59.i, %if.then ], [ %retval.0.in.sroa.speculate.load.do.end, %do.end ]
  ret float %retval.0.in.sroa.speculated
}

define internal i32 @__sysy_fast_get_int_array(i32* %array) #0 {
entry:
  %call.i = tail call i32 @__sysy_fast_get_int()
  %cmp.i = icmp sgt i32 %call.i, 0
  br i1 %cmp.i, label %for.body.preheader, label %for.end
for.body.preheader:
  %0 = ptrtoint i32* %array to i32
  %mul.i = shl i32 %call.i, 2
  %add.i = add i32 %mul.i, %0
  tail call void @__sysy_advise_huge_pages(i32 %0, i32 %add.i)
  br label %for.body
for.body:
  %i.07 = phi i32 [ %inc, %for.body ], [ 0, %for.body.preheader ]
  %call1 = tail call i32 @__sysy_fast_get_int()
  %arrayidx = getelementptr inbounds i32, i32* %array, i32 %i.07
  store i32 %call1, i32* %arrayidx, align 4
  %inc = add nuw nsw i32 %i.07, 1
  %exitcond.not = icmp eq i32 %inc, %call.i
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  ret i32 %call.i
}

define internal i32 @__sysy_fast_get_float_array(float* %array) #0 {
entry:
  %call.i = tail call i32 @__sysy_fast_get_int()
  %cmp.i = icmp sgt i32 %call.i, 0
  br i1 %cmp.i, label %for.body.preheader, label %for.end
for.body.preheader:
  %0 = ptrtoint float* %array to i32
  %mul.i = shl i32 %call.i, 2
  %add.i = add i32 %mul.i, %0
  tail call void @__sysy_advise_huge_pages(i32 %0, i32 %add.i)
  br label %for.body
for.body:
  %i.07 = phi i32 [ %inc, %for.body ], [ 0, %for.body.preheader ]
  %call1 = tail call float @__sysy_fast_get_float()
  %arrayidx = getelementptr inbounds float, float* %array, i32 %i.07
  store float %call1, float* %arrayidx, align 4
  %inc = add nuw nsw i32 %i.07, 1
  %exitcond.not = icmp eq i32 %inc, %call.i
  br i1 %exitcond.not, label %for.end, label %for.body
for.end:
  ret i32 %call.i
}

declare i32 @read(i32, i8*, i32)
declare i8* @memmove(i8*, i8*, i32)
declare i8* @fmemopen(i8*, i32, i8*)
declare i32 @ftell(i8*)
