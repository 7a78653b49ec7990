; starttime and stoptime. Each pair adds a line to a log in memory, which is printed at exit.

@__sysy_timer_log = internal global i8* null
@__sysy_timer_text = internal global i8* null
@__sysy_timer_length = internal global %size_t 0
@__sysy_timer_line = internal global i32 0
@__sysy_timer_start = internal global i64 0
@__sysy_timer_total = internal global i64 0

@__sysy_timer_format = private constant [18 x i8] c"Timer\40%04d-%04d: \00"
@__sysy_total_format = private constant [10 x i8] c"%sTOTAL: \00"
@__sysy_duration_format = private constant [26 x i8] c"%lldH-%lldM-%lldS-%lldus\0A\00"

define internal i64 @__sysy_microseconds() #0 {
  %time = alloca [2 x %size_t], align 8
  ; 1 is CLOCK_MONOTONIC. Going through a pointer widens a word of either size.
  call i32 @clock_gettime(i32 1, [2 x %size_t]* %time)
  %words = bitcast [2 x %size_t]* %time to i8**
  %fraction.at = getelementptr i8*, i8** %words, i32 1
  %seconds.word = load i8*, i8** %words
  %fraction.word = load i8*, i8** %fraction.at
  %seconds = ptrtoint i8* %seconds.word to i64
  %nanoseconds = ptrtoint i8* %fraction.word to i64
  %whole = mul i64 %seconds, 1000000
  %part = udiv i64 %nanoseconds, 1000
  %now = add i64 %whole, %part
  ret i64 %now
}

define internal void @__sysy_print_duration(i8* %file, i64 %microseconds) #0 {
  %fraction = urem i64 %microseconds, 1000000
  %all.seconds = udiv i64 %microseconds, 1000000
  %seconds = urem i64 %all.seconds, 60
  %all.minutes = udiv i64 %all.seconds, 60
  %minutes = urem i64 %all.minutes, 60
  %hours = udiv i64 %all.minutes, 60
  %format = bitcast [26 x i8]* @__sysy_duration_format to i8*
  call i32 (i8*, i8*, ...) @fprintf(i8* %file, i8* %format, i64 %hours, i64 %minutes, i64 %seconds, i64 %fraction)
  ret void
}

define weak void @_sysy_starttime(i32 signext %line) #0 {
entry:
  %log = load i8*, i8** @__sysy_timer_log
  %is.first = icmp eq i8* %log, null
  br i1 %is.first, label %open, label %start
open:
  ; The log is printed by @__sysy_finish_timers
  %opened = call i8* @open_memstream(i8** @__sysy_timer_text, %size_t* @__sysy_timer_length)
  store i8* %opened, i8** @__sysy_timer_log
  br label %start
start:
  store i32 %line, i32* @__sysy_timer_line
  %now = call i64 @__sysy_microseconds()
  store i64 %now, i64* @__sysy_timer_start
  ret void
}

define weak void @_sysy_stoptime(i32 signext %line) #0 {
entry:
  %now = call i64 @__sysy_microseconds()
  %log = load i8*, i8** @__sysy_timer_log
  %was.started = icmp ne i8* %log, null
  br i1 %was.started, label %record, label %done
record:
  %start = load i64, i64* @__sysy_timer_start
  %taken = sub i64 %now, %start
  %before = load i64, i64* @__sysy_timer_total
  %total = add i64 %before, %taken
  store i64 %total, i64* @__sysy_timer_total
  %first.line = load i32, i32* @__sysy_timer_line
  %format = bitcast [18 x i8]* @__sysy_timer_format to i8*
  call i32 (i8*, i8*, ...) @fprintf(i8* %log, i8* %format, i32 %first.line, i32 %line)
  call void @__sysy_print_duration(i8* %log, i64 %taken)
  br label %done
done:
  ret void
}

define internal void @__sysy_finish_timers() #0 {
entry:
  %log = load i8*, i8** @__sysy_timer_log
  %was.used = icmp ne i8* %log, null
  br i1 %was.used, label %print, label %done
print:
  call i32 @fclose(i8* %log)
  %text = load i8*, i8** @__sysy_timer_text
  %errors = load i8*, i8** @stderr
  %format = bitcast [10 x i8]* @__sysy_total_format to i8*
  call i32 (i8*, i8*, ...) @fprintf(i8* %errors, i8* %format, i8* %text)
  %total = load i64, i64* @__sysy_timer_total
  call void @__sysy_print_duration(i8* %errors, i64 %total)
  call void @free(i8* %text)
  br label %done
done:
  ret void
}

; PKU's library links the timers under their names in the source, and passes no line.
define weak void @starttime() #0 {
  call void @_sysy_starttime(i32 0)
  ret void
}

define weak void @stoptime() #0 {
  call void @_sysy_stoptime(i32 0)
  ret void
}
