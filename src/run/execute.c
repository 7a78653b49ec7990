// The loop that runs steps. Each step ends in its own jump to the next one's code, which the
// processor predicts far better than one `switch` for all.
//
// Steps are counted without a cost for each: a call pays for the whole of its routine, a jump
// forward gets back what it skips, and a jump backward pays for what will run again.
#include "run/machine.h"

bool spend_steps(Machine *machine, uint64_t count) {
  const RunSettings *settings = machine->settings;
  machine->steps_left -= (int64_t)count;
  while (machine->steps_left < 0) {
    uint64_t more = settings->more_steps ? settings->more_steps(settings->observer) : 0;
    if (!more) {
      machine->result =
          (RunResult){ENDED_BY_STEPS, EXIT_FAILURE, machine->step->inst->origin.offset};
      return false;
    }
    machine->steps_left += (int64_t)more;
  }
  return true;
}

ALWAYS_INLINE Word right_of(const Step *step, const Word *registers) {
  return (Word)((uint64_t)registers[step->right] + (uint64_t)step->constant);
}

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

#define RESULT registers[step->result]
#define LEFT registers[step->left]
#define RIGHT right_of(step, registers)
#define ADDRESS(stride) ((uint64_t)LEFT * (stride) + (uint64_t)RIGHT)

#define GO_ON(distance) goto *code_of[(step += (distance))->kind]

// Calls a function that may look at the machine, or end the run.
#define OUTSIDE(call)                                                                              \
  do {                                                                                             \
    machine->step = step;                                                                          \
    machine->frame = frame;                                                                        \
    machine->top = top;                                                                            \
    machine->steps_left = steps_left;                                                              \
    if (!(call)) return;                                                                           \
    steps_left = machine->steps_left;                                                              \
  } while (0)

#define UNLESS(condition, call)                                                                    \
  if (__builtin_expect(!(condition), false)) OUTSIDE(call)

#define PAY(count) UNLESS((steps_left -= (count)) >= 0, spend_steps(machine, 0))

#define JUMP_TO_TARGET()                                                                           \
  PAY(1 - (int64_t)step->target);                                                                  \
  GO_ON(step->target)

// A shift by too much may be done on a guess, and then any result will do.
#define DO_INTEGER_STEP(name, operation, width)                                                    \
  do_##name                                                                                        \
      : if (!evaluate_integers(ARITH_##operation, (width) ? (width) : 64, LEFT, RIGHT, &RESULT)) { \
    UNLESS(ARITH_##operation != ARITH_DIV && ARITH_##operation != ARITH_REM,                       \
           crash_in_division(machine, RIGHT));                                                     \
    RESULT = 0;                                                                                    \
  }                                                                                                \
  GO_ON(1);

#define ON_FLOATS(operation)                                                                       \
  evaluate_floats(ARITH_##operation, float_of_word(LEFT), float_of_word(RIGHT))
#define DO_FLOAT_STEP(name, operation)                                                             \
  do_##name : RESULT = word_of_float(ON_FLOATS(operation));                                        \
  GO_ON(1);
#define DO_FLOAT_COMPARISON_STEP(name, operation)                                                  \
  do_##name : RESULT = ON_FLOATS(operation) != 0;                                                  \
  GO_ON(1);

#define DO_BRANCH_STEP(comparison, opposite)                                                       \
  do_UNLESS_##comparison : if (evaluate_words(ARITH_##comparison, 64, LEFT, RIGHT)) GO_ON(1);      \
  JUMP_TO_TARGET();

#define DO_ACCESS_STEPS(load, store, Type)                                                         \
  do_##load : {                                                                                    \
    uint64_t address = ADDRESS(sizeof(Type));                                                      \
    UNLESS(address <= top - sizeof(Type), readable(machine, (Word)address, sizeof(Type)));         \
    Type value;                                                                                    \
    memcpy(&value, memory + (Word)address, sizeof value);                                          \
    RESULT = (Word)value;                                                                          \
    GO_ON(1);                                                                                      \
  }                                                                                                \
  do_##store : {                                                                                   \
    uint64_t address = ADDRESS(sizeof(Type));                                                      \
    UNLESS(address <= top - sizeof(Type), writable(machine, (Word)address, sizeof(Type)));         \
    memcpy(memory + address, &(Type){(Type)RESULT}, sizeof(Type));                                 \
    GO_ON(1);                                                                                      \
  }

#define CODE_OF(name) [STEP_##name] = &&do_##name,
#define CODE_OF_ROW(name, ...) CODE_OF(name)
#define CODE_OF_BRANCH(comparison, opposite) CODE_OF(UNLESS_##comparison)

// NOLINTNEXTLINE(readability-function-size): one function, so that its variables stay in registers
void execute(Machine *machine) {
  // clang-format off
  static const void *const code_of[] = {
      BRANCH_STEPS(CODE_OF_BRANCH) OTHER_STEPS(CODE_OF) INTEGER_STEPS(CODE_OF_ROW)
      FLOAT_STEPS(CODE_OF_ROW) FLOAT_COMPARISON_STEPS(CODE_OF_ROW)};
  // clang-format on
  const Function *main = machine->module->main;
  const Step start = {STEP_CALL, .routine = routine_of(machine, main), .inst = main->body.first};
  const Step *step = &start;
  Word *registers = machine->first_register;
  char *const memory = machine->memory;
  uint64_t top = machine->top;
  Frame *frame = machine->frame;
  int64_t steps_left = machine->steps_left;
  GO_ON(0);

  INTEGER_STEPS(DO_INTEGER_STEP)
  FLOAT_STEPS(DO_FLOAT_STEP)
  FLOAT_COMPARISON_STEPS(DO_FLOAT_COMPARISON_STEP)
  BRANCH_STEPS(DO_BRANCH_STEP)
  DO_ACCESS_STEPS(LOAD, STORE, int32_t)
  DO_ACCESS_STEPS(LOAD_BYTE, STORE_BYTE, int8_t)
do_JUMP:
  JUMP_TO_TARGET();
do_MOVE:
  RESULT = RIGHT;
  GO_ON(1);
do_TO_FLOAT:
  RESULT = word_of_float((float)RIGHT);
  GO_ON(1);
do_TO_INT:
  RESULT = truncated_float(RIGHT);
  GO_ON(1);
do_LOCAL:
  RESULT = (Word)top - step->constant;
  GO_ON(1);
do_INDEX:
  RESULT = (Word)ADDRESS(step->stride);
  GO_ON(1);
do_GENERAL:
  OUTSIDE(do_general_step(machine, registers));
  GO_ON(1);
do_COUNT:
  machine->settings->counts[step->inst->id]++;
  GO_ON(1);
do_LIBRARY:
  OUTSIDE(call_library(machine, pass_arguments(step, registers) + FIRST_PARAM_REGISTER, &RESULT));
  GO_ON(1 + step->right);

do_CALL : {
  Routine *routine = step->routine;
  if (!routine->steps) decode(machine, routine);
  UNLESS(has_room_for(machine, routine, registers + step->left, frame, top),
         crash_on_full_stack(machine));
  PAY(routine->step_count);
  *--frame = (Frame){step, top};
  top += routine->array_bytes;
  registers = pass_arguments(step, registers);
  step = routine->steps;
  GO_ON(0);
}

do_RETURN : {
  Word result = RIGHT;
  step = frame->call;
  top = frame++->top;
  if (step == &start) {
    machine->result = (RunResult){ENDED_BY_RETURN, (uint8_t)result, main->offset};
    return;
  }
  registers -= step->left;
  RESULT = result;
  GO_ON(1 + step->right);
}

do_ARGUMENT:
do_UNREACHABLE:
  OUTSIDE(crash(machine, STATUS_OF_SIGSEGV, "code that cannot be reached is run"));
}
