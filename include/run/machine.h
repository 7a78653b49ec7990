// The state of one run, which the files of src/run share.
//
// A program's address is an offset from `memory`:
//
//   | constants | margin | globals | local arrays of each call | margin | free
//               0                                                     top
//
// So one unsigned comparison with `top` admits a write, and a read of anything but a constant. The
// margins let a slight overrun pass, as it does in compiled code. Registers and frames lie in a
// second block, which no address reaches:
//
//   | registers of each call -> |  free  | <- frames |
#ifndef SYSYC_RUN_MACHINE_H
#define SYSYC_RUN_MACHINE_H

#include "run/code.h"
#include "run/interpreter.h"

enum { MEMORY_MARGIN = 4096 };

// What the slow steps count as, so that steps measure time.
enum { STEPS_PER_LANE = 8, STEPS_PER_TRANSFER = 64, BYTES_PER_STEP = 8 };

// A value is a register plus a constant.
typedef struct {
  Register base;
  Word constant;
} Place;

// What the decoder knows of an instruction.
typedef struct {
  Word constant; // with `base`, its place; for a construct, its label
  Register base;
  uint32_t uses_left : 28;
  bool borrows : 1;      // a load whose place is still its variable's register
  bool is_in_memory : 1; // an alloca whose address is used as a value
  bool is_accessed : 1;  // an alloca
  bool starts_set : 1;   // an alloca that is surely written before it is read
} Value;

// A call that has not returned.
typedef struct {
  const Step *call;
  uint64_t top; // the caller's
} Frame;

typedef struct {
  const Module *module;
  const RunSettings *settings;
  Arena arena, scratch;
  Value *values;     // by id
  Routine *routines; // by id

  char *memory;
  uint64_t constant_bytes, memory_bytes; // below and above address 0
  uint64_t array_stack_bytes, call_stack_bytes;
  Word *first_register;
  Frame *frames_end;

  // While it runs, `execute` has these in variables, and keeps them here only for what it calls.
  uint64_t top;
  Frame *frame; // the newest
  int64_t steps_left;
  const Step *step;

  RunResult result;
} Machine;

// Each function here that returns a bool returns false once the run has ended.

// ---- memory.c

// Gives each global its address and its initial value.
bool set_up_memory(Machine *machine);
void free_memory(Machine *machine);

// Where the bytes are; or null, and the run has ended.
char *readable(Machine *machine, Word address, uint64_t size);
char *writable(Machine *machine, Word address, uint64_t size);

// The same for a string, which must be a constant.
const char *readable_text(Machine *machine, Word address);

bool load_word(Machine *machine, Word address, const IrType *type, Word *word);
bool store_word(Machine *machine, Word address, const IrType *type, Word word);

// ---- decode.c

Routine *routine_of(Machine *machine, const Function *function);
void decode(Machine *machine, Routine *routine);

// ---- execute.c

void execute(Machine *machine);

// Counts steps, and asks for more if none are left.
bool spend_steps(Machine *machine, uint64_t count);

// ---- general.c

bool do_general_step(Machine *machine, Word *registers);

// ---- library.c

int service_of(const Machine *machine, const Function *external);
void open_library(const RunSettings *settings);

// Flushes the output and prints the timers.
void close_library();
bool call_library(Machine *machine, const Word *arguments, Word *result);

// As printf would. The values are those of the call's operands, from number `first` on.
bool print_format(Machine *machine, FILE *stream, const char *format, const Word *arguments,
                  uint32_t first);

// ---- faults.c. Each ends the run with a report.

bool crash(Machine *machine, int status, const char *message);
bool crash_in_division(Machine *machine, Word divisor);
bool crash_in_access(Machine *machine, Word address, bool is_write);
bool crash_on_full_stack(Machine *machine);
bool fail_check(Machine *machine, const Word *arguments);

#endif
