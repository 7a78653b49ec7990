; The pool of threads behind parallel loops; include/ir/runtime.h has the contract.
;
; A loop is counted in grains. To fork, the caller describes the loop and then sets `unclaimed`.
; Any thread claims a chunk by lowering that count, and reads the description only afterwards: a
; loop cannot end while a chunk of it is being run, so what it reads belongs to its claim. To join,
; the caller waits for `unfinished` to reach zero, and so never for a thread that has claimed nothing.

@__sysy_loop_body = internal global void (i32, i32)* null, align 64
@__sysy_loop_first = internal global i32 0
@__sysy_loop_limit = internal global i32 0
@__sysy_loop_grain = internal global i32 0
@__sysy_loop_grains = internal global i32 0
@__sysy_unclaimed = internal global i32 0, align 64
@__sysy_unfinished = internal global i32 0, align 64

; The threads that were asked for, the caller included; 0 until the first fork.
@__sysy_thread_count = internal global i32 0, align 64
@__sysy_worker_count = internal global i32 0
@__sysy_workers = internal global [256 x %size_t] zeroinitializer
@__sysy_has_sleepers = internal global i32 0
@__sysy_is_closing = internal global i32 0
; All zeros is how Linux spells PTHREAD_MUTEX_INITIALIZER and PTHREAD_COND_INITIALIZER.
@__sysy_sleep_lock = internal global [8 x i64] zeroinitializer, align 8
@__sysy_wake_signal = internal global [8 x i64] zeroinitializer, align 8

@__sysy_threads_name = private constant [13 x i8] c"SYSY_THREADS\00"
@__sysy_quota_path = private constant [23 x i8] c"/sys/fs/cgroup/cpu.max\00"
@__sysy_quota_format = private constant [5 x i8] c"%d%d\00"
@__sysy_read_mode = private constant [2 x i8] c"r\00"

; Runs chunks until none is left. Each is a share of what remains, so they start large, to be few,
; and end small, so that the threads finish together.
define internal void @__sysy_run_chunks() #0 {
entry:
  %threads = load i32, i32* @__sysy_thread_count
  %shares = shl i32 %threads, 1
  br label %look
look:
  %left = load atomic i32, i32* @__sysy_unclaimed monotonic, align 4
  %is.empty = icmp eq i32 %left, 0
  br i1 %is.empty, label %done, label %claim
claim:
  %but.one = sub i32 %left, 1
  %share = udiv i32 %but.one, %shares
  %taken = add i32 %share, 1
  %rest = sub i32 %left, %taken
  %swap = cmpxchg i32* @__sysy_unclaimed, i32 %left, i32 %rest acquire monotonic
  %is.mine = extractvalue { i32, i1 } %swap, 1
  br i1 %is.mine, label %run, label %look
run:
  %body = load void (i32, i32)*, void (i32, i32)** @__sysy_loop_body
  %first = load i32, i32* @__sysy_loop_first
  %limit = load i32, i32* @__sysy_loop_limit
  %grain = load i32, i32* @__sysy_loop_grain
  %grains = load i32, i32* @__sysy_loop_grains
  %before = sub i32 %grains, %left
  %skipped = mul i32 %before, %grain
  %from = add i32 %first, %skipped
  %length = mul i32 %taken, %grain
  %end = add i32 %from, %length
  %is.last = icmp eq i32 %rest, 0
  %to = select i1 %is.last, i32 %limit, i32 %end
  call void %body(i32 %from, i32 %to)
  atomicrmw sub i32* @__sysy_unfinished, i32 %taken release
  br label %look
done:
  ret void
}

; Watches a count for about a microsecond, and tells whether it came to be zero, or not zero, as
; wanted. If not, it offers the processor to any thread that is waiting for one.
define internal i1 @__sysy_watch(i32* %count, i1 %wants.zero) #0 {
entry:
  br label %look
look:
  %looks = phi i32 [ 0, %entry ], [ %more.looks, %again ]
  %value = load atomic i32, i32* %count acquire, align 4
  %is.zero = icmp eq i32 %value, 0
  %has.come = icmp eq i1 %is.zero, %wants.zero
  br i1 %has.come, label %done, label %again
again:
  %more.looks = add i32 %looks, 1
  %is.patient = icmp ult i32 %more.looks, 2000
  br i1 %is.patient, label %look, label %yield
yield:
  call i32 @sched_yield()
  br label %done
done:
  ret i1 %has.come
}

; A worker stays awake for 100 microseconds after its last chunk, because loops come in bursts.
define internal i8* @__sysy_work(i8* %unused) #0 {
entry:
  br label %work
work:
  call void @__sysy_run_chunks()
  %since = call i64 @__sysy_microseconds()
  br label %watch
watch:
  %has.work = call i1 @__sysy_watch(i32* @__sysy_unclaimed, i1 false)
  br i1 %has.work, label %work, label %idle
idle:
  %closing = load atomic i32, i32* @__sysy_is_closing seq_cst, align 4
  %is.closing = icmp ne i32 %closing, 0
  br i1 %is.closing, label %done, label %time
time:
  %now = call i64 @__sysy_microseconds()
  %waited = sub i64 %now, %since
  %is.tired = icmp ugt i64 %waited, 100
  br i1 %is.tired, label %announce, label %watch
announce:
  ; Either this thread sees the new work, or the caller sees that it sleeps.
  call i32 @pthread_mutex_lock([8 x i64]* @__sysy_sleep_lock)
  store atomic i32 1, i32* @__sysy_has_sleepers seq_cst, align 4
  %left = load atomic i32, i32* @__sysy_unclaimed seq_cst, align 4
  %closing.now = load atomic i32, i32* @__sysy_is_closing seq_cst, align 4
  %news = or i32 %left, %closing.now
  %has.news = icmp ne i32 %news, 0
  br i1 %has.news, label %awake, label %sleep
sleep:
  call i32 @pthread_cond_wait([8 x i64]* @__sysy_wake_signal, [8 x i64]* @__sysy_sleep_lock)
  br label %awake
awake:
  call i32 @pthread_mutex_unlock([8 x i64]* @__sysy_sleep_lock)
  br label %work
done:
  ret i8* null
}

define internal void @__sysy_wake_workers() #0 {
entry:
  %sleepers = load atomic i32, i32* @__sysy_has_sleepers seq_cst, align 4
  %has.sleepers = icmp ne i32 %sleepers, 0
  br i1 %has.sleepers, label %wake, label %done
wake:
  call i32 @pthread_mutex_lock([8 x i64]* @__sysy_sleep_lock)
  store atomic i32 0, i32* @__sysy_has_sleepers seq_cst, align 4
  call i32 @pthread_mutex_unlock([8 x i64]* @__sysy_sleep_lock)
  call i32 @pthread_cond_broadcast([8 x i64]* @__sysy_wake_signal)
  br label %done
done:
  ret void
}

; The processors that the process may run on, within its container's quota of time. More than 16
; cost more to wake than the loops of a SysY program repay.
define internal i32 @__sysy_usable_processors() #0 {
entry:
  %mask = alloca [16 x i64]
  %quota.at = alloca i32
  %period.at = alloca i32
  store [16 x i64] zeroinitializer, [16 x i64]* %mask
  call i32 @sched_getaffinity(i32 0, %size_t 128, [16 x i64]* %mask)
  %allowed = call i32 @__sched_cpucount(%size_t 128, [16 x i64]* %mask)
  %are.many = icmp ugt i32 %allowed, 16
  %useful = select i1 %are.many, i32 16, i32 %allowed
  %path = bitcast [23 x i8]* @__sysy_quota_path to i8*
  %mode = bitcast [2 x i8]* @__sysy_read_mode to i8*
  %file = call i8* @fopen(i8* %path, i8* %mode)
  %is.open = icmp ne i8* %file, null
  br i1 %is.open, label %read, label %unlimited
read:
  %format = bitcast [5 x i8]* @__sysy_quota_format to i8*
  %fields = call i32 (i8*, i8*, ...) @fscanf(i8* %file, i8* %format, i32* %quota.at, i32* %period.at)
  call i32 @fclose(i8* %file)
  %has.quota = icmp eq i32 %fields, 2
  br i1 %has.quota, label %limited, label %unlimited
limited:
  %quota = load i32, i32* %quota.at
  %period = load i32, i32* %period.at
  %granted = udiv i32 %quota, %period
  %is.fewer = icmp ult i32 %granted, %useful
  %count = select i1 %is.fewer, i32 %granted, i32 %useful
  ret i32 %count
unlimited:
  ret i32 %useful
}

; SYSY_THREADS if that is a positive number, and otherwise the processors. From 1 to 256.
define internal i32 @__sysy_wanted_threads() #0 {
entry:
  %name = bitcast [13 x i8]* @__sysy_threads_name to i8*
  %setting = call i8* @getenv(i8* %name)
  %is.set = icmp ne i8* %setting, null
  br i1 %is.set, label %parse, label %count
parse:
  %asked = call i32 @atoi(i8* %setting)
  %is.valid = icmp sgt i32 %asked, 0
  br i1 %is.valid, label %clamp, label %count
count:
  %processors = call i32 @__sysy_usable_processors()
  br label %clamp
clamp:
  %wanted = phi i32 [ %asked, %parse ], [ %processors, %count ]
  %are.many = icmp sgt i32 %wanted, 256
  %capped = select i1 %are.many, i32 256, i32 %wanted
  %is.none = icmp slt i32 %capped, 1
  %threads = select i1 %is.none, i32 1, i32 %capped
  ret i32 %threads
}

; Starts as many of the workers as it can, each with as much stack as main would like.
define internal void @__sysy_start_workers() #0 {
entry:
  ; They are stopped by @__sysy_finish_workers
  %attributes = alloca [16 x i64], align 8
  %threads = call i32 @__sysy_wanted_threads()
  store i32 %threads, i32* @__sysy_thread_count
  %frames = load i64, i64* @__sysy_frame_bytes
  %spare = load i64, i64* @__sysy_spare_stack_bytes
  %bytes = add i64 %frames, %spare
  %size = call %size_t @__sysy_to_size(i64 %bytes)
  call i32 @pthread_attr_init([16 x i64]* %attributes)
  call i32 @pthread_attr_setstacksize([16 x i64]* %attributes, %size_t %size)
  br label %test
test:
  %started = phi i32 [ 0, %entry ], [ %running, %start ]
  %running = add i32 %started, 1
  %wants.more = icmp slt i32 %running, %threads
  br i1 %wants.more, label %start, label %done
start:
  %worker = getelementptr [256 x %size_t], [256 x %size_t]* @__sysy_workers, i32 0, i32 %started
  %error = call i32 @pthread_create(%size_t* %worker, [16 x i64]* %attributes, i8* (i8*)* @__sysy_work, i8* null)
  %has.started = icmp eq i32 %error, 0
  br i1 %has.started, label %test, label %done
done:
  store i32 %started, i32* @__sysy_worker_count
  call i32 @pthread_attr_destroy([16 x i64]* %attributes)
  ret void
}

; lli frees the program's code before it exits, so no worker may be left in it.
define internal void @__sysy_finish_workers() #0 {
entry:
  store atomic i32 1, i32* @__sysy_is_closing seq_cst, align 4
  call void @__sysy_wake_workers()
  %count = load i32, i32* @__sysy_worker_count
  br label %test
test:
  %index = phi i32 [ 0, %entry ], [ %next, %join ]
  %has.more = icmp slt i32 %index, %count
  br i1 %has.more, label %join, label %done
join:
  %worker.at = getelementptr [256 x %size_t], [256 x %size_t]* @__sysy_workers, i32 0, i32 %index
  %worker = load %size_t, %size_t* %worker.at
  call i32 @pthread_join(%size_t %worker, i8** null)
  %next = add i32 %index, 1
  br label %test
done:
  ret void
}

define internal void @__sysy_parallel_for(i8* %address, i32 %first, i32 %limit, i32 %grain) noinline #0 {
entry:
  %body = bitcast i8* %address to void (i32, i32)*
  %has.rounds = icmp slt i32 %first, %limit
  br i1 %has.rounds, label %measure, label %done
measure:
  %rounds = sub i32 %limit, %first
  %is.divisible = icmp ugt i32 %rounds, %grain
  br i1 %is.divisible, label %pool, label %alone
pool:
  %threads = load i32, i32* @__sysy_thread_count
  %is.first = icmp eq i32 %threads, 0
  br i1 %is.first, label %start, label %choose
start:
  call void @__sysy_start_workers()
  br label %choose
choose:
  %workers = load i32, i32* @__sysy_worker_count
  %has.workers = icmp ne i32 %workers, 0
  br i1 %has.workers, label %fork, label %alone
alone:
  call void %body(i32 %first, i32 %limit)
  br label %done
fork:
  %but.one = sub i32 %rounds, 1
  %whole = udiv i32 %but.one, %grain
  %grains = add i32 %whole, 1
  store void (i32, i32)* %body, void (i32, i32)** @__sysy_loop_body
  store i32 %first, i32* @__sysy_loop_first
  store i32 %limit, i32* @__sysy_loop_limit
  store i32 %grain, i32* @__sysy_loop_grain
  store i32 %grains, i32* @__sysy_loop_grains
  store atomic i32 %grains, i32* @__sysy_unfinished monotonic, align 4
  store atomic i32 %grains, i32* @__sysy_unclaimed seq_cst, align 4
  call void @__sysy_wake_workers()
  call void @__sysy_run_chunks()
  br label %join
join:
  %has.ended = call i1 @__sysy_watch(i32* @__sysy_unfinished, i1 true)
  br i1 %has.ended, label %done, label %join
done:
  ret void
}
