// From a function's IR to its steps, in one walk after a count of each value's uses.
//
// Three things make the steps few. A scalar variable lives in a register, which a load of it only
// borrows. A value that is stored there at once is computed straight into it. And a comparison or
// an address that only the next instruction uses becomes part of that one's step.
#include "ir/runtime.h"
#include "run/machine.h"

// Each store to a variable looks through the loads that borrow, so they are kept few.
enum { MOST_BORROWERS = 16 };

typedef struct {
  Machine *machine;
  Arena *arena;
  Routine *routine;
  Steps steps;
  VECTOR(int32_t) labels; // the index of each one's step

  // Registers are taken as from a stack, and a region gives back all that it took.
  Register next_register;
  VECTOR(Register) free_registers;
  uint32_t first_free;              // those before it belong to outer regions
  VECTOR(Register) spent_registers; // free once the instruction at hand has its steps
  VECTOR(const Inst *) borrowers;
  const Region *region;
} Decoder;

static Value *value_of(const Decoder *decoder, const Inst *inst) {
  return &decoder->machine->values[inst->id];
}

// ---- Counting uses.

static bool is_scalar(const IrType *type) {
  return type->kind != IR_ARRAY && type->kind != IR_VECTOR;
}

static void note_use_of_alloca(Value *local, const Inst *alloca, const Inst *user,
                               bool is_address) {
  const Inst *accessed = user->op == OP_STORE ? ir_operand(user, 1) : user;
  local->is_in_memory |=
      !is_address || (user->op != OP_LOAD && user->op != OP_STORE) || !is_scalar(accessed->type);
  if (!local->is_accessed)
    local->starts_set = user->op == OP_STORE && user->region == alloca->region;
  local->is_accessed = true;
}

static void count_uses(Decoder *decoder, const Function *function) {
  EACH_NESTED_INST (inst, &function->body) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
      const Inst *operand = ir_operand(inst, i);
      if (operand->op == OP_ALLOCA)
        note_use_of_alloca(value_of(decoder, operand), operand, inst, i == 0);
      else if (!ir_has_trait(operand, IS_UNLISTED))
        value_of(decoder, operand)->uses_left++;
    }
  }
}

static bool is_in_register(const Decoder *decoder, const Inst *address) {
  return address->op == OP_ALLOCA && !value_of(decoder, address)->is_in_memory &&
         is_scalar(address->variable->type);
}

// Whether its one use is as that operand of the next instruction.
static bool feeds_next(const Decoder *decoder, const Inst *inst, Opcode op, uint32_t position) {
  return inst->next->op == op && ir_operand(inst->next, position) == inst &&
         value_of(decoder, inst)->uses_left == 1;
}

// ---- Steps, labels and registers.

static void emit(Decoder *decoder, Step step) {
  VECTOR_PUSH(decoder->arena, decoder->steps, step);
}

static void emit_with(Decoder *decoder, StepKind kind, Register result, Register left, Place right,
                      const Inst *inst) {
  emit(decoder, (Step){kind, {result}, left, right.base, {right.constant}, .inst = inst});
}

static void emit_move(Decoder *decoder, Register to, Place from) {
  if (to != from.base || from.constant) emit_with(decoder, STEP_MOVE, to, 0, from, nullptr);
}

static uint32_t new_label(Decoder *decoder) {
  VECTOR_PUSH(decoder->arena, decoder->labels, 0);
  return decoder->labels.count - 1;
}

static void place_label(Decoder *decoder, uint32_t label) {
  decoder->labels.items[label] = (int32_t)decoder->steps.count;
}

static void need_registers(Decoder *decoder, uint32_t count) {
  if (count > decoder->routine->register_count) decoder->routine->register_count = count;
}

static Register new_registers(Decoder *decoder, uint32_t count) {
  if (count == 1 && decoder->free_registers.count > decoder->first_free)
    return VECTOR_POP(decoder->free_registers);
  decoder->next_register += count;
  need_registers(decoder, decoder->next_register);
  return decoder->next_register - count;
}

static void spend(Decoder *decoder, Register spent) {
  VECTOR_PUSH(decoder->arena, decoder->spent_registers, spent);
}

static void free_spent_registers(Decoder *decoder) {
  while (decoder->spent_registers.count)
    VECTOR_PUSH(decoder->arena, decoder->free_registers, VECTOR_POP(decoder->spent_registers));
}

static Register define(Decoder *decoder, const Inst *inst) {
  return value_of(decoder, inst)->base = new_registers(decoder, lane_count(inst->type));
}

// Gives the loads of a variable, or of all if that is null, registers of their own.
static void end_borrowing(Decoder *decoder, const Inst *variable) {
  uint32_t kept = 0;
  VECTOR_EACH (const Inst *, load, decoder->borrowers) {
    Value *value = value_of(decoder, *load);
    if (!value->uses_left) continue;
    if (variable && ir_operand(*load, 0) != variable) {
      decoder->borrowers.items[kept++] = *load;
      continue;
    }
    Place borrowed = {value->base, 0};
    emit_move(decoder, define(decoder, *load), borrowed);
    value->borrows = false;
  }
  decoder->borrowers.count = kept;
}

// To be called once the operands have been used.
static Register result_register(Decoder *decoder, const Inst *inst) {
  if (inst->type == &ir_void) return ZERO_REGISTER;
  if (!feeds_next(decoder, inst, OP_STORE, 1) ||
      !is_in_register(decoder, ir_operand(inst->next, 0)))
    return define(decoder, inst);
  const Inst *variable = ir_operand(inst->next, 0);
  end_borrowing(decoder, variable);
  Value *value = value_of(decoder, inst);
  value->borrows = true;
  return value->base = value_of(decoder, variable)->base;
}

// ---- Operands.

static Word constant_word(const Inst *constant) {
  const IrType *type = ir_lane_type(constant->type);
  if (type == &ir_float) return word_of_float((float)constant->real);
  return type == &ir_double ? word_of_double(constant->real) : constant->integer;
}

static Place lane_of(const Decoder *decoder, const Inst *inst, uint32_t lane) {
  if (inst->op == OP_CONSTANT) return (Place){ZERO_REGISTER, constant_word(inst)};
  if (inst->op == OP_LANE_NUMBERS) return (Place){ZERO_REGISTER, lane};
  const Value *value = value_of(decoder, inst);
  return (Place){value->base + lane, value->constant};
}

// A use in a nested region may come round again, so only one in the value's own region frees it.
static Place use(Decoder *decoder, const Inst *user, uint32_t position) {
  const Inst *inst = ir_operand(user, position);
  if (inst->op != OP_ALLOCA && !ir_has_trait(inst, IS_UNLISTED)) {
    Value *value = value_of(decoder, inst);
    if (!--value->uses_left && inst->region == decoder->region && !value->borrows && value->base)
      spend(decoder, value->base);
  }
  return lane_of(decoder, inst, 0);
}

static void move_lanes(Decoder *decoder, Register to, const Inst *inst) {
  for (uint32_t lane = 0; lane < lane_count(inst->type); lane++)
    emit_move(decoder, to + lane, lane_of(decoder, inst, lane));
}

static Register copy_of(Decoder *decoder, const Inst *inst) {
  Register copy = new_registers(decoder, lane_count(inst->type));
  move_lanes(decoder, copy, inst);
  spend(decoder, copy);
  return copy;
}

static Register use_in_register(Decoder *decoder, const Inst *user, uint32_t position) {
  const Inst *inst = ir_operand(user, position);
  Place place = use(decoder, user, position);
  bool is_there = !place.constant && (place.base || is_scalar(inst->type));
  return is_there ? place.base : copy_of(decoder, inst);
}

// ---- Arithmetic.

static void decode_general(Decoder *decoder, const Inst *inst) {
  Register operands[3] = {};
  for (uint32_t i = 0; i < inst->operand_count; i++)
    operands[i] = use_in_register(decoder, inst, i);
  Register result = result_register(decoder, inst);
  emit(
      decoder,
      (Step){STEP_GENERAL, {result}, operands[0], operands[1], .third = operands[2], .inst = inst});
}

// For an instruction on scalars.
static StepKind step_kind_of(const Inst *inst) {
  const IrType *type = ir_operand(inst, 0)->type;
  unsigned bits = type == &ir_int ? 32 : type == &ir_long ? 64 : 0;
#define X(step, opcode, width)                                                                     \
  if (inst->op == OP_##opcode && (!(width) || (width) == bits)) return STEP_##step;
  INTEGER_STEPS(X)
#undef X
#define X(step, ...)                                                                               \
  if (inst->op == OP_##step && type == &ir_float) return STEP_##step;
  FLOAT_STEPS(X)
#undef X
  switch (inst->op) {
  case OP_ZEXT:
    return type == &ir_bool ? STEP_MOVE : type == &ir_byte ? STEP_UNSIGNED_BYTE : STEP_GENERAL;
  case OP_TRUNC: return inst->type == &ir_byte ? STEP_SIGNED_BYTE : STEP_GENERAL;
  case OP_SEXT: return type == &ir_bool ? STEP_GENERAL : STEP_MOVE;
  case OP_TO_FLOAT:
    return type == &ir_int && inst->type == &ir_float ? STEP_TO_FLOAT : STEP_GENERAL;
  case OP_TO_INT: return type == &ir_float && inst->type == &ir_int ? STEP_TO_INT : STEP_GENERAL;
  case OP_BITCAST: return is_scalar(inst->type) ? STEP_MOVE : STEP_GENERAL;
  case OP_ADDRESS:
  case OP_FREEZE: return STEP_MOVE;
  default: return STEP_GENERAL;
  }
}

static void decode_arithmetic(Decoder *decoder, const Inst *inst) {
  StepKind kind = is_scalar(ir_operand(inst, 0)->type) ? step_kind_of(inst) : STEP_GENERAL;
  if (kind == STEP_GENERAL) {
    decode_general(decoder, inst);
    return;
  }
  bool swaps = ir_has_trait(inst, IS_COMMUTATIVE) && ir_operand(inst, 0)->op == OP_CONSTANT;
  Register left = inst->operand_count == 2 ? use_in_register(decoder, inst, swaps) : ZERO_REGISTER;
  Place right = use(decoder, inst, swaps ? 0 : inst->operand_count - 1);
  emit_with(decoder, kind, result_register(decoder, inst), left, right, inst);
}

// ---- Memory.

static void decode_alloca(Decoder *decoder, const Inst *inst) {
  Register local = define(decoder, inst);
  if (!is_in_register(decoder, inst)) {
    decoder->routine->array_bytes += whole_words(inst->variable->type->size);
    Place depth = {ZERO_REGISTER, (Word)decoder->routine->array_bytes + MEMORY_MARGIN};
    emit_with(decoder, STEP_LOCAL, local, 0, depth, inst);
  } else if (!value_of(decoder, inst)->starts_set) {
    emit_move(decoder, local, (Place){});
  }
}

static bool has_own_step(const IrType *accessed) {
  return accessed == &ir_int || accessed == &ir_float || accessed == &ir_byte;
}

static bool is_part_of_access(const Decoder *decoder, const Inst *address) {
  if (address->op != OP_ELEMENT && address->op != OP_OFFSET) return false;
  if (feeds_next(decoder, address, OP_LOAD, 0)) return has_own_step(address->next->type);
  return feeds_next(decoder, address, OP_STORE, 0) &&
         has_own_step(ir_operand(address->next, 1)->type);
}

// Gives the base, into which a constant index goes.
static Place use_indexing(Decoder *decoder, const Inst *address, Register *index) {
  Place base = use(decoder, address, 0), subscript = use(decoder, address, 1);
  *index = subscript.base;
  base.constant =
      (Word)((uint64_t)base.constant + (uint64_t)subscript.constant * address->type->element->size);
  return base;
}

static void decode_address(Decoder *decoder, const Inst *inst) {
  if (is_part_of_access(decoder, inst)) return;
  Register index;
  Place base = use_indexing(decoder, inst, &index);
  if (!index && !base.base) {
    value_of(decoder, inst)->constant = base.constant;
    return;
  }
  emit_with(decoder, STEP_INDEX, result_register(decoder, inst), index, base, nullptr);
  VECTOR_LAST(decoder->steps).stride = inst->type->element->size;
}

static void decode_variable_access(Decoder *decoder, const Inst *inst, const Inst *variable) {
  Register home = value_of(decoder, variable)->base;
  if (inst->op == OP_STORE) {
    Place stored = use(decoder, inst, 1);
    end_borrowing(decoder, variable);
    emit_move(decoder, home, stored);
    return;
  }
  if (decoder->borrowers.count == MOST_BORROWERS) end_borrowing(decoder, nullptr);
  value_of(decoder, inst)->base = home;
  value_of(decoder, inst)->borrows = true;
  VECTOR_PUSH(decoder->arena, decoder->borrowers, inst);
}

static void decode_access(Decoder *decoder, const Inst *inst) {
  const Inst *address = ir_operand(inst, 0);
  bool is_load = inst->op == OP_LOAD;
  const IrType *type = is_load ? inst->type : ir_operand(inst, 1)->type;
  if (is_in_register(decoder, address)) {
    decode_variable_access(decoder, inst, address);
  } else if (has_own_step(type)) {
    Register index = ZERO_REGISTER;
    Place base = address == inst->previous && is_part_of_access(decoder, address)
                     ? use_indexing(decoder, address, &index)
                     : use(decoder, inst, 0);
    StepKind load = type == &ir_byte ? STEP_LOAD_BYTE : STEP_LOAD;
    StepKind store = type == &ir_byte ? STEP_STORE_BYTE : STEP_STORE;
    Register value = is_load ? result_register(decoder, inst) : use_in_register(decoder, inst, 1);
    emit_with(decoder, is_load ? load : store, value, index, base, inst);
  } else {
    decode_general(decoder, inst);
  }
}

// ---- Calls. The callee's registers start where those in use end.

static void emit_call(Decoder *decoder, const Inst *inst, const Function *callee, uint32_t first,
                      uint32_t count) {
  for (uint32_t i = 0; i < inst->operand_count; i++) use(decoder, inst, i);
  // An argument may borrow the variable that takes the result, and is read before that is written.
  Register result =
      inst->type == &ir_void ? new_registers(decoder, 1) : result_register(decoder, inst);
  if (inst->type == &ir_void) spend(decoder, result);
  need_registers(decoder, decoder->next_register + FIRST_PARAM_REGISTER + count);
  emit(decoder, (Step){callee->is_external ? STEP_LIBRARY : STEP_CALL,
                       {result},
                       decoder->next_register,
                       count,
                       .routine = routine_of(decoder->machine, callee),
                       .inst = inst});
  for (uint32_t i = first; i < first + count; i++)
    emit_with(decoder, STEP_ARGUMENT, 0, 0, lane_of(decoder, ir_operand(inst, i), 0), inst);
}

// One chunk does all the rounds.
static void decode_parallel_for(Decoder *decoder, const Inst *inst) {
  uint32_t end = new_label(decoder);
  Register first = copy_of(decoder, ir_operand(inst, 1));
  emit_with(decoder, STEP_UNLESS_LT, end, first, lane_of(decoder, ir_operand(inst, 2), 0), inst);
  emit_call(decoder, inst, ir_operand(inst, 0)->callee, 1, 2);
  place_label(decoder, end);
}

static void decode_call(Decoder *decoder, const Inst *inst) {
  const char *external = inst->callee->is_external ? inst->callee->name : "";
  if (strcmp(external, RUNTIME_PARALLEL_FOR) == 0)
    decode_parallel_for(decoder, inst);
  else if (strcmp(external, RUNTIME_SPARE_MEMORY) != 0) // which memory.c has made a constant
    emit_call(decoder, inst, inst->callee, 0, inst->operand_count);
}

// ---- Control. A construct has two labels in a row.

enum { END_LABEL, AGAIN_LABEL, ELSE_LABEL = AGAIN_LABEL };

static uint32_t label_of(const Decoder *decoder, const Inst *construct, uint32_t which) {
  return (uint32_t)value_of(decoder, construct)->constant + which;
}

// STEP_JUMP unless it is a comparison that becomes part of a branch.
static StepKind branch_kind_of(const Decoder *decoder, const Inst *condition) {
  if (!ir_has_trait(condition, IS_COMPARISON) || !feeds_next(decoder, condition, OP_IF, 0))
    return STEP_JUMP;
#define X(comparison, opposite)                                                                    \
  if (condition->op == OP_##comparison) return STEP_UNLESS_##comparison;
  BRANCH_STEPS(X)
#undef X
  return STEP_JUMP;
}

static void decode_region(Decoder *decoder, const Region *region);

static void decode_if(Decoder *decoder, const Inst *inst) {
  const Inst *condition = ir_operand(inst, 0);
  StepKind kind = condition == inst->previous ? branch_kind_of(decoder, condition) : STEP_JUMP;
  bool compares = kind != STEP_JUMP;
  Register left = use_in_register(decoder, compares ? condition : inst, 0);
  Place right = compares ? use(decoder, condition, 1) : (Place){};
  end_borrowing(decoder, nullptr);
  uint32_t otherwise = label_of(decoder, inst, ELSE_LABEL);
  emit_with(decoder, compares ? kind : STEP_UNLESS_NE, otherwise, left, right, inst);
  free_spent_registers(decoder);
  decode_region(decoder, ir_body(inst));
  place_label(decoder, otherwise);
  decode_region(decoder, ir_else(inst));
}

// Its operands count as used only after its body, since a `for` reads its limit in each round.
static void decode_block_or_loop(Decoder *decoder, const Inst *inst) {
  end_borrowing(decoder, nullptr);
  InstList params = inst->construct->params;
  bool is_counted = inst->op == OP_FOR;
  for (uint32_t i = 0; i < params.count; i++)
    move_lanes(decoder, define(decoder, params.items[i]), ir_operand(inst, i + (is_counted && i)));
  place_label(decoder, label_of(decoder, inst, AGAIN_LABEL));
  if (is_counted) {
    emit_with(decoder, STEP_UNLESS_LT, label_of(decoder, inst, END_LABEL),
              value_of(decoder, params.items[0])->base, lane_of(decoder, ir_operand(inst, 1), 0),
              inst);
    for (uint32_t i = 1; i < params.count; i++)
      value_of(decoder, inst->construct->results.items[i - 1])->base =
          value_of(decoder, params.items[i])->base;
  }
  decode_region(decoder, ir_body(inst));
  for (uint32_t i = 0; i < inst->operand_count; i++) use(decoder, inst, i);
}

static void decode_construct(Decoder *decoder, const Inst *inst) {
  value_of(decoder, inst)->constant = new_label(decoder);
  new_label(decoder);
  if (inst->op != OP_FOR)
    VECTOR_EACH (Inst *, result, inst->construct->results) define(decoder, *result);
  if (inst->op == OP_IF)
    decode_if(decoder, inst);
  else
    decode_block_or_loop(decoder, inst);
  place_label(decoder, label_of(decoder, inst, END_LABEL));
}

static void decode_exit(Decoder *decoder, const Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++)
    move_lanes(decoder, value_of(decoder, inst->target->construct->results.items[i])->base,
               ir_operand(inst, i));
  emit_with(decoder, STEP_JUMP, label_of(decoder, inst->target, END_LABEL), 0, (Place){}, inst);
}

// The params change all at once, so one that another takes its value from is copied first.
static void decode_repeat(Decoder *decoder, const Inst *inst) {
  const Inst *loop = inst->target;
  Inst **params = loop->construct->params.items;
  uint32_t first = loop->op == OP_FOR;
  Register *copies = ARENA_ARRAY(decoder->arena, Register, inst->operand_count);
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    const Inst *next = ir_operand(inst, i);
    if (next->op == OP_PARAM && next->owner == loop && next != params[first + i])
      copies[i] = copy_of(decoder, next);
  }
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    const Inst *next = ir_operand(inst, i);
    Register param = value_of(decoder, params[first + i])->base;
    for (uint32_t lane = 0; lane < lane_count(next->type); lane++)
      emit_move(decoder, param + lane,
                copies[i] ? (Place){copies[i] + lane, 0} : lane_of(decoder, next, lane));
  }
  if (first) {
    Register index = value_of(decoder, params[0])->base;
    emit_move(decoder, index, (Place){index, 1});
  }
  emit_with(decoder, STEP_JUMP, label_of(decoder, loop, AGAIN_LABEL), 0, (Place){}, inst);
}

// ---- The walk.

static void decode_inst(Decoder *decoder, const Inst *inst) {
  switch (inst->op) {
  case OP_ALLOCA: decode_alloca(decoder, inst); break;
  case OP_ELEMENT:
  case OP_OFFSET: decode_address(decoder, inst); break;
  case OP_LOAD:
  case OP_STORE: decode_access(decoder, inst); break;
  case OP_CALL: decode_call(decoder, inst); break;
  case OP_BLOCK:
  case OP_IF:
  case OP_LOOP:
  case OP_FOR: decode_construct(decoder, inst); break;
  case OP_EXIT: decode_exit(decoder, inst); break;
  case OP_REPEAT: decode_repeat(decoder, inst); break;
  case OP_RETURN:
    emit_with(decoder, STEP_RETURN, 0, 0, inst->operand_count ? use(decoder, inst, 0) : (Place){},
              inst);
    break;
  case OP_UNREACHABLE: emit_with(decoder, STEP_UNREACHABLE, 0, 0, (Place){}, inst); break;
  default:
    if (branch_kind_of(decoder, inst) == STEP_JUMP) decode_arithmetic(decoder, inst);
  }
}

static void decode_region(Decoder *decoder, const Region *region) {
  const Region *outer = decoder->region;
  Register outer_next = decoder->next_register;
  uint32_t outer_first_free = decoder->first_free;
  decoder->region = region;
  decoder->first_free = decoder->free_registers.count;

  bool counts = decoder->machine->settings->counts;
  EACH_INST (inst, region) {
    if (counts && (!inst->previous || ir_has_trait(inst->previous, IS_CONSTRUCT)))
      emit_with(decoder, STEP_COUNT, 0, 0, (Place){}, inst);
    decode_inst(decoder, inst);
    free_spent_registers(decoder);
  }

  decoder->borrowers.count = 0;
  decoder->free_registers.count = decoder->first_free;
  decoder->first_free = outer_first_free;
  decoder->next_register = outer_next;
  decoder->region = outer;
}

Routine *routine_of(Machine *machine, const Function *function) {
  Routine *routine = &machine->routines[function->id];
  if (!routine->function && function->is_external) routine->service = service_of(machine, function);
  routine->function = function;
  return routine;
}

void decode(Machine *machine, Routine *routine) {
  const Function *function = routine->function;
  Decoder decoder = {.machine = machine, .arena = &machine->scratch, .routine = routine};
  new_registers(&decoder, FIRST_PARAM_REGISTER);
  VECTOR_EACH (Inst *, param, function->params) define(&decoder, *param);
  count_uses(&decoder, function);
  decode_region(&decoder, &function->body);
  emit_with(&decoder, STEP_UNREACHABLE, 0, 0, (Place){}, function->body.last); // for last labels

  VECTOR_EACH (Step, step, decoder.steps)
    if (is_jump(step)) step->target = decoder.labels.items[step->target];
  tidy_jumps(decoder.arena, &decoder.steps);
  routine->step_count = decoder.steps.count;
  routine->steps = memcpy(ARENA_ARRAY(&machine->arena, Step, routine->step_count),
                          decoder.steps.items, routine->step_count * sizeof(Step));
  arena_reset(decoder.arena);
}
