// The loop that runs steps. The jump from one step's code to the next costs more than most steps.
// So each step holds the address of its code, and each common pair of steps has code that does
// both.
//
// Steps are counted without a cost for each: a call pays for the whole of its routine, a jump
// forward gets back what it skips, and a jump backward pays for what will run again.
#include "run/machine.h"

bool spend_steps(Machine *machine, uint64_t count) {
  const RunSettings *settings = machine->settings;
  machine->steps_left -= (int64_t)count;
  while (machine->steps_left < 0) {
    size_t depth = (size_t)(machine->frames_end - machine->frame);
    uint64_t more = settings->more_steps ? settings->more_steps(settings->observer, depth) : 0;
    if (!more) {
      machine->result =
          (RunResult){ENDED_BY_STEPS, EXIT_FAILURE, machine->step->inst->origin.offset};
      return false;
    }
    machine->steps_left += (int64_t)more;
  }
  return true;
}

// ---- Steps that call nothing. The kind is a constant wherever these are inlined.

#define RARELY(condition) __builtin_expect(condition, false)

typedef struct {
  char *start;
  uint64_t constant_bytes, top;
} Memory;

ALWAYS_INLINE Word right_of(const Step *step, const Word *registers) {
  return (Word)((uint64_t)registers[step->right] + (uint64_t)step->constant);
}

ALWAYS_INLINE Word address_of(const Step *step, const Word *registers, uint64_t stride) {
  return (Word)((uint64_t)registers[step->left] * stride + (uint64_t)right_of(step, registers));
}

ALWAYS_INLINE bool try_load(const Step *step, const Word *registers, Memory memory, size_t size,
                            Word *result) {
  Word address = address_of(step, registers, size);
  if (RARELY((uint64_t)address > memory.top - size) && ~(uint64_t)address >= memory.constant_bytes)
    return false;
  *result = read_word(memory.start + address, size);
  return true;
}

ALWAYS_INLINE bool try_store(const Step *step, const Word *registers, Memory memory, size_t size,
                             Word value) {
  Word address = address_of(step, registers, size);
  if (RARELY((uint64_t)address > memory.top - size)) return false;
  write_word(memory.start + address, size, value);
  return true;
}

// Returns false, having done nothing, where the result is undefined.
ALWAYS_INLINE bool try_step(StepKind kind, const Step *step, Word *registers, Memory memory) {
  Word *result = &registers[step->result];
  Word left = registers[step->left], right = right_of(step, registers);
  switch (kind) {
#define X(name, operation, width)                                                                  \
  case STEP_##name:                                                                                \
    return evaluate_integers(ARITH_##operation, (width) ? (width) : 64, left, right, result);
    INTEGER_STEPS(X)
#undef X
#define X(name, operation, finish)                                                                 \
  case STEP_##name:                                                                                \
    *result =                                                                                      \
        finish(evaluate_floats(ARITH_##operation, float_of_word(left), float_of_word(right)));     \
    break;
    FLOAT_STEPS(X)
#undef X
  case STEP_MOVE: *result = right; break;
  case STEP_UNSIGNED_BYTE: *result = (uint8_t)right; break;
  case STEP_SIGNED_BYTE: *result = wrap_integer((uint64_t)right, 8); break;
  case STEP_TO_FLOAT: *result = word_of_float((float)(int32_t)right); break;
  case STEP_TO_INT: *result = truncated(float_of_word(right), 32); break;
  case STEP_LOCAL: *result = (Word)memory.top - step->constant; break;
  case STEP_INDEX: *result = address_of(step, registers, step->stride); break;
  case STEP_LOAD: return try_load(step, registers, memory, sizeof(int32_t), result);
  case STEP_STORE: return try_store(step, registers, memory, sizeof(int32_t), *result);
  case STEP_LOAD_BYTE: return try_load(step, registers, memory, 1, result);
  case STEP_STORE_BYTE: return try_store(step, registers, memory, 1, *result);
  default: abort();
  }
  return true;
}

ALWAYS_INLINE bool is_taken(StepKind kind, const Step *step, const Word *registers) {
  switch (kind) {
#define X(comparison, opposite)                                                                    \
  case STEP_UNLESS_##comparison:                                                                   \
    return evaluate_words(ARITH_##opposite, 64, registers[step->left], right_of(step, registers));
    BRANCH_STEPS(X)
#undef X
  default: return true;
  }
}

// After try_step has failed. A shift by too much may be done on a guess, and any result will do.
static bool settle_undefined_step(Machine *machine, Word *registers) {
  const Step *step = machine->step;
  const Inst *inst = step->inst;
  if (ir_has_trait(inst, MAY_TRAP)) return crash_in_division(machine, right_of(step, registers));
  if (inst->op != OP_LOAD && inst->op != OP_STORE) {
    registers[step->result] = 0;
    return true;
  }
  uint64_t size = step->kind == STEP_LOAD || step->kind == STEP_STORE ? sizeof(int32_t) : 1;
  return crash_in_access(machine, address_of(step, registers, size), inst->op == OP_STORE);
}

// ---- Calls.

// Returns the callee's registers.
ALWAYS_INLINE Word *pass_arguments(const Step *call, Word *registers) {
  Word *callee = registers + call->left;
  callee[ZERO_REGISTER] = 0;
  for (uint32_t i = 0; i < call->right; i++)
    callee[FIRST_PARAM_REGISTER + i] = right_of(call + 1 + i, registers);
  return callee;
}

ALWAYS_INLINE bool has_room_for(const Machine *machine, const Routine *routine,
                                const Word *registers, const Frame *frame, uint64_t top) {
  size_t needed = routine->register_count * sizeof(Word) + sizeof(Frame);
  return (size_t)((const char *)frame - (const char *)registers) >= needed &&
         machine->memory_bytes - top >= routine->array_bytes;
}

typedef const void *const CodeOfKinds[STEP_KIND_COUNT];

// The second step of a pair keeps code of its own, for a jump that lands on it.
static void prepare(Machine *machine, Routine *routine, CodeOfKinds singles, CodeOfKinds *pairs) {
  decode(machine, routine);
  Step *end = routine->steps + routine->step_count;
  for (Step *step = routine->steps; step < end; step++) {
    const void *both = step + 1 < end ? pairs[step->kind][step[1].kind] : nullptr;
    step->code = both ? both : singles[step->kind];
  }
}

// ---- The loop.

// A macro cannot be expanded inside itself, so the second of a pair has a list of its own.
// clang-format off
#define FIRST_OF_PAIRS(X)                                                                          \
  X(MOVE) X(ADD) X(SUB) X(MUL) X(DIV) X(REM) X(FADD) X(FSUB) X(FMUL) X(INDEX) X(LOAD) X(STORE)
#define SECOND_OF_PAIRS(X, first)                                                                  \
  X(first, MOVE) X(first, ADD) X(first, SUB) X(first, MUL) X(first, DIV) X(first, REM)             \
  X(first, FADD) X(first, FSUB) X(first, FMUL) X(first, INDEX) X(first, LOAD) X(first, STORE)
#define JUMPS_OF_PAIRS(X, first)                                                                   \
  X(first, UNLESS_EQ) X(first, UNLESS_NE) X(first, UNLESS_LT) X(first, UNLESS_GE)                  \
  X(first, UNLESS_LE) X(first, UNLESS_GT) X(first, JUMP)

#define GO_ON(distance) goto *(step += (distance))->code

// Calls a function that may look at the machine, or end the run.
#define OUTSIDE(call)                                                                              \
  do {                                                                                             \
    machine->step = step;                                                                          \
    machine->frame = frame;                                                                        \
    machine->top = memory.top;                                                                     \
    machine->steps_left = steps_left;                                                              \
    if (!(call)) return;                                                                           \
    steps_left = machine->steps_left;                                                              \
  } while (0)

#define DO_SIMPLE(name)                                                                            \
  if (RARELY(!try_step(STEP_##name, step, registers, memory))) goto undefined;                     \
  step++;
#define DO_JUMP(name)                                                                              \
  if (!is_taken(STEP_##name, step, registers)) GO_ON(1);                                           \
  steps_left += step->target - 1;                                                                  \
  if (RARELY(steps_left < 0)) goto out_of_steps;                                                   \
  GO_ON(step->target);

// The code of each kind of step and pair, under a label, and its entry in a table.
#define SIMPLE(name, ...)         do_##name: DO_SIMPLE(name) GO_ON(0);
#define BRANCH(comparison, ...)   do_UNLESS_##comparison: DO_JUMP(UNLESS_##comparison)
#define PAIR(one, two)            do_##one##_##two: DO_SIMPLE(one) DO_SIMPLE(two) GO_ON(0);
#define PAIR_WITH_JUMP(one, two)  do_##one##_##two: DO_SIMPLE(one) DO_JUMP(two)
#define PAIRS(one)                SECOND_OF_PAIRS(PAIR, one) JUMPS_OF_PAIRS(PAIR_WITH_JUMP, one)

#define CODE_OF(name, ...)        [STEP_##name] = &&do_##name,
#define CODE_OF_BRANCH(name, ...) CODE_OF(UNLESS_##name)
#define CODE_OF_PAIR(one, two)    [STEP_##one][STEP_##two] = &&do_##one##_##two,
#define CODE_OF_PAIRS(one) SECOND_OF_PAIRS(CODE_OF_PAIR, one) JUMPS_OF_PAIRS(CODE_OF_PAIR, one)

// NOLINTNEXTLINE(readability-function-size): one function, so that its variables stay in registers
void execute(Machine *machine) {
  static CodeOfKinds singles = {BRANCH_STEPS(CODE_OF_BRANCH) CONTROL_STEPS(CODE_OF)
                                OTHER_STEPS(CODE_OF) INTEGER_STEPS(CODE_OF) FLOAT_STEPS(CODE_OF)};
  static CodeOfKinds pairs[STEP_KIND_COUNT] = {FIRST_OF_PAIRS(CODE_OF_PAIRS)};

  const Function *main = machine->module->main;
  const Step start = {STEP_CALL, .routine = routine_of(machine, main), .inst = main->body.first};
  const Step *step = &start;
  Word *registers = machine->first_register;
  Memory memory = {machine->memory, machine->constant_bytes, machine->top};
  Frame *frame = machine->frame;
  int64_t steps_left = machine->steps_left;
  goto do_CALL;

  INTEGER_STEPS(SIMPLE)
  FLOAT_STEPS(SIMPLE)
  OTHER_STEPS(SIMPLE)
  BRANCH_STEPS(BRANCH)
  FIRST_OF_PAIRS(PAIRS)
  // clang-format on

do_JUMP:
  DO_JUMP(JUMP)
out_of_steps:
  OUTSIDE(spend_steps(machine, 0));
  GO_ON(step->target);
undefined:
  OUTSIDE(settle_undefined_step(machine, registers));
  GO_ON(1);
do_GENERAL:
  OUTSIDE(do_general_step(machine, registers));
  GO_ON(1);
do_COUNT:
  machine->settings->counts[step->inst->id]++;
  GO_ON(1);
do_LIBRARY:
  OUTSIDE(call_library(machine, pass_arguments(step, registers) + FIRST_PARAM_REGISTER,
                       &registers[step->result]));
  GO_ON(1 + step->right);

do_CALL: {
  Routine *routine = step->routine;
  if (!routine->steps) prepare(machine, routine, singles, pairs);
  if (RARELY(!has_room_for(machine, routine, registers + step->left, frame, memory.top)))
    OUTSIDE(crash_on_full_stack(machine));
  steps_left -= routine->step_count;
  if (RARELY(steps_left < 0)) OUTSIDE(spend_steps(machine, 0));
  *--frame = (Frame){step, memory.top};
  memory.top += routine->array_bytes;
  registers = pass_arguments(step, registers);
  step = routine->steps;
  GO_ON(0);
}

do_RETURN: {
  Word returned = right_of(step, registers);
  step = frame->call;
  memory.top = frame++->top;
  if (step == &start) {
    machine->result = (RunResult){ENDED_BY_RETURN, (uint8_t)returned, main->offset};
    return;
  }
  registers -= step->left;
  registers[step->result] = returned;
  GO_ON(1 + step->right);
}

do_ARGUMENT:
do_UNREACHABLE:
  OUTSIDE(crash(machine, STATUS_OF_SIGSEGV, "code that cannot be reached is run"));
}
