// An interpreter of the IR, for passes that learn what code does by running it.
//
// It follows control flow, does arithmetic on integers and addresses, and reads constant globals.
// All else is up to a domain, which may bring symbolic values of its own. It gets stuck at a branch
// on anything but a number, at a counted loop, and when its steps run out.
#ifndef SYSYC_OPT_INTERPRETER_H
#define SYSYC_OPT_INTERPRETER_H

#include "ir/edit.h"

typedef enum { VALUE_UNKNOWN, VALUE_NUMBER, VALUE_ADDRESS, VALUE_SYMBOLIC } ValueKind;

typedef struct {
  ValueKind kind;
  int64_t number;     // an integer, or an address's offset in scalars
  const void *symbol; // an address's global, or what the domain likes
} Value;

typedef struct Interpreter Interpreter;

// Gives the value of an instruction that the interpreter cannot run by itself.
typedef Value Domain(Interpreter *interpreter, const Inst *inst);

struct Interpreter {
  Module *module;
  Domain *domain;
  void *state; // the domain's
  Map values;  // of the running function
  int64_t steps_left;
  bool is_stuck;
};

static const Value UNKNOWN_VALUE = {VALUE_UNKNOWN, 0, nullptr};

static inline Value known_number(int64_t number) {
  return (Value){VALUE_NUMBER, number, nullptr};
}

static inline Value get_stuck(Interpreter *interpreter) {
  interpreter->is_stuck = true;
  return UNKNOWN_VALUE;
}

Interpreter new_interpreter(Module *module, Arena *arena, Domain *domain, void *state,
                            int64_t steps);

void bind_value(Interpreter *interpreter, const Inst *inst, Value value);

// What was neither run nor bound is unknown, unless it is an address or arithmetic on known values.
Value value_of(Interpreter *interpreter, const Inst *inst);

static inline Value operand_value(Interpreter *interpreter, const Inst *inst, uint32_t position) {
  return value_of(interpreter, ir_operand(inst, position));
}

// Returns the terminator that took control out of the region, or null if the interpreter got stuck.
const Inst *run_region(Interpreter *interpreter, const Region *region);

#endif
