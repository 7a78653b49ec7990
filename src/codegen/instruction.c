// One IR instruction as LLVM text.
//
// Most are one line. Where LLVM needs a step in between, such as a cast of an address, that step
// gets a helper name like `%.3`, so that each IR value still takes exactly one number.
#include "codegen/runtime.h"

// Declares an intrinsic, unless the module already does.
#define DECLARE(writer, ...)                                                                       \
  (emit_to((writer), &(writer)->scratch, "declare " __VA_ARGS__), declare_scratch(writer))

static void declare_scratch(Writer *writer) {
  Buffer *text = &writer->scratch;
  buffer_char(text, '\n');
  const char *name = strchr(buffer_text(text), '@') + 1;
  if (is_first_writing(writer, name, strcspn(name, "(")))
    buffer_bytes(&writer->declarations, text->bytes, text->length);
  text->length = 0;
}

// With the name of the instruction's value, if it has one.
static void start_line(Writer *writer, const Inst *inst) {
  EMIT(writer, inst->type == &ir_void ? "  " : "  $v = ", inst);
}

static uint32_t start_helper(Writer *writer) {
  EMIT(writer, "  %.$u = ", writer->helper_count);
  return writer->helper_count++;
}

// Returns how to write the address as a pointer to `pointee`.
static Spelling cast_address(Writer *writer, const Inst *address, const IrType *pointee) {
  if (writer->settings->has_opaque_pointers) {
    emit_to(writer, &writer->scratch, "$v", address);
    return keep_scratch(writer);
  }
  uint32_t helper = start_helper(writer);
  EMIT(writer, "bitcast $o to $t*\n", address, pointee);
  emit_to(writer, &writer->scratch, "%.$u", helper);
  return keep_scratch(writer);
}

// ---- Arithmetic.

static void write_binary(Writer *writer, const Inst *inst) {
  bool is_exact = inst->flags & NO_SIGNED_WRAP && inst->op <= OP_MUL;
  EMIT(writer, is_exact ? "  $v = $n nsw $o, $v" : "  $v = $n $o, $v", inst,
       opcode_info[inst->op].llvm, ir_operand(inst, 0), ir_operand(inst, 1));
}

// An instruction whose operands all come with their types.
static void write_plain(Writer *writer, const Inst *inst) {
  EMIT(writer, "  $v = $n $o", inst, opcode_info[inst->op].llvm, ir_operand(inst, 0));
  for (uint32_t i = 1; i < inst->operand_count; i++) EMIT(writer, ", $o", ir_operand(inst, i));
  if (ir_has_trait(inst, IS_CONVERSION)) EMIT(writer, " to $t", inst->type);
  if (inst->op == OP_SELECT && writer->settings->marks_selects)
    EMIT(writer, ", !unpredictable !{}");
}

// How intrinsics spell an operation.
static const char *signed_name(Opcode op) {
  return op == OP_MIN ? "smin" : op == OP_MAX ? "smax" : opcode_info[op].name;
}

static void write_arithmetic_intrinsic(Writer *writer, const Inst *inst) {
  const IrType *type = inst->type;
  const Inst *first = ir_operand(inst, 0);
  start_line(writer, inst);
  if (inst->op == OP_LEADING_ZEROS) {
    DECLARE(writer, "$t @llvm.ctlz.$m($t, i1)", type, type, type);
    EMIT(writer, "call $t @llvm.ctlz.$m($o, i1 false)", type, type, first);
  } else if (inst->op == OP_COUNT_ONES || inst->op == OP_SQUARE_ROOT) {
    const char *name = inst->op == OP_COUNT_ONES ? "ctpop" : "sqrt";
    DECLARE(writer, "$t @llvm.$s.$m($t)", type, name, type, type);
    EMIT(writer, "call $t @llvm.$s.$m($o)", type, name, type, first);
  } else if (inst->op == OP_REDUCE) {
    const char *name = signed_name(inst->combine);
    DECLARE(writer, "$t @llvm.vector.reduce.$s.$m($t)", type, name, first->type, first->type);
    EMIT(writer, "call $t @llvm.vector.reduce.$s.$m($o)", type, name, first->type, first);
  } else {
    const char *name = signed_name(inst->op);
    DECLARE(writer, "$t @llvm.$s.$m($t, $t)", type, name, type, type, type);
    EMIT(writer, "call $t @llvm.$s.$m($o, $o)", type, name, type, first, ir_operand(inst, 1));
  }
}

// The fence costs no instruction, and is the one thing that LLVM does not look through on any
// target. It takes floats alone. Where LLVM only generates code, `freeze` does as well.
static void write_opaque(Writer *writer, const Inst *inst) {
  if (!writer->settings->has_fences) {
    EMIT(writer, "  $v = freeze $o", inst, ir_operand(inst, 0));
    return;
  }
  uint32_t lanes = inst->type->length, floats = start_helper(writer);
  EMIT(writer, "bitcast $o to <$u x float>\n", ir_operand(inst, 0), lanes);
  DECLARE(writer, "<$u x float> @llvm.arithmetic.fence.v$uf32(<$u x float>)", lanes, lanes, lanes);
  uint32_t fenced = start_helper(writer);
  EMIT(writer, "call <$u x float> @llvm.arithmetic.fence.v$uf32(<$u x float> %.$u)\n", lanes, lanes,
       lanes, floats);
  start_line(writer, inst);
  EMIT(writer, "bitcast <$u x float> %.$u to $t", lanes, fenced, inst->type);
}

// ---- Memory.

static void write_address(Writer *writer, const Inst *inst) {
  const Inst *base = ir_operand(inst, 0);
  const char *promise = inst->flags & MAY_BE_OUTSIDE ? "" : "inbounds ";
  // The first index moves the pointer by whole objects. So an element of an array takes a 0 first.
  EMIT(writer,
       inst->op == OP_ELEMENT ? "  $v = getelementptr $s$t, $o, i32 0, $o"
                              : "  $v = getelementptr $s$t, $o, $o",
       inst, promise, base->type->element, base, ir_operand(inst, 1));
}

// Each alias class is a type of its own to LLVM's type-based alias analysis.
static void put_alias_class(Writer *writer, const Inst *access) {
  const void *key = map_key_of_hash((uint64_t)access->alias_class << 1);
  uint32_t tag = (uint32_t)map_get_number(&writer->alias_tags, key);
  if (!tag) {
    uint32_t type = new_metadata(writer);
    tag = new_metadata(writer);
    map_put_number(&writer->alias_tags, key, tag);
    EMIT_METADATA(writer, "!$u = !{!\"class $u\", !{!\"sysyc\"}}\n", type, access->alias_class);
    EMIT_METADATA(writer, "!$u = !{!$u, !$u, i64 0}\n", tag, type, type);
  }
  EMIT(writer, ", !tbaa !$u", tag);
}

// Without a data layout LLVM takes an i64 to be aligned to four bytes only.
static void put_alignment(Writer *writer, const IrType *scalar) {
  if (scalar == &ir_long) EMIT(writer, ", align 8");
}

static void write_load(Writer *writer, const Inst *inst) {
  EMIT(writer, "  $v = load $t, $o", inst, inst->type, ir_operand(inst, 0));
  put_alignment(writer, inst->type);
}

static void write_store(Writer *writer, const Inst *inst) {
  EMIT(writer, "  store $o, $o", ir_operand(inst, 1), ir_operand(inst, 0));
  put_alignment(writer, ir_operand(inst, 1)->type);
}

static int64_t alignment_of(const Inst *address) {
  return (int64_t)ir_innermost_type(address->type->element)->size;
}

// Where libc has debug info, a debugger would step into its memset. It steps over the runtime.
static bool hides_libc(const Writer *writer) {
  return writer->debug && !writer->settings->is_optimised;
}

static void write_clear(Writer *writer, const Inst *inst) {
  const Inst *to = ir_operand(inst, 0), *size = ir_operand(inst, 1);
  Spelling bytes = cast_address(writer, to, &ir_byte);
  if (hides_libc(writer)) {
    need_piece(writer, "__sysy_clear");
    EMIT(writer, "  call void @__sysy_clear(i8* $n, $o)", bytes, size);
    return;
  }
  DECLARE(writer, "void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)");
  EMIT(writer, "  call void @llvm.memset.p0i8.i64(i8* align $d $n, i8 0, $o, i1 false)",
       alignment_of(to), bytes, size);
}

static void write_copy(Writer *writer, const Inst *inst) {
  const Inst *to = ir_operand(inst, 0), *from = ir_operand(inst, 1), *size = ir_operand(inst, 2);
  Spelling target = cast_address(writer, to, &ir_byte);
  Spelling source = cast_address(writer, from, &ir_byte);
  if (hides_libc(writer)) {
    need_piece(writer, "__sysy_copy");
    EMIT(writer, "  call void @__sysy_copy(i8* $n, i8* $n, $o)", target, source, size);
    return;
  }
  DECLARE(writer, "void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)");
  EMIT(writer, "  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align $d $n, ", alignment_of(to),
       target);
  EMIT(writer, "i8* align $d $n, $o, i1 false)", alignment_of(from), source, size);
}

// The join at the end of a parallel loop orders everything, so no more than atomicity is needed.
static void write_atomic(Writer *writer, const Inst *inst) {
  start_helper(writer);
  EMIT(writer, "atomicrmw $s $o, $o monotonic", opcode_info[inst->combine].name,
       ir_operand(inst, 0), ir_operand(inst, 1));
}

// ---- Vectors.

// The bools become the bits of an integer.
static void write_lane_count(Writer *writer, const Inst *inst) {
  uint32_t lanes = ir_operand(inst, 0)->type->length, bits = start_helper(writer);
  EMIT(writer, "bitcast $o to i$u\n", ir_operand(inst, 0), lanes);
  uint32_t word = start_helper(writer);
  EMIT(writer, "$s i$u %.$u to i32\n", lanes < 32 ? "zext" : "bitcast", lanes, bits);
  start_line(writer, inst);
  DECLARE(writer, "i32 @llvm.ctpop.$m(i32)", inst->type);
  EMIT(writer, "call i32 @llvm.ctpop.$m(i32 %.$u)", inst->type, word);
}

static void write_vector_access(Writer *writer, const Inst *inst) {
  const Inst *value = ir_has_trait(inst, READS_MEMORY) ? inst : ir_operand(inst, 1);
  const Inst *mask = ir_operand(inst, inst->operand_count - 1);
  const IrType *type = value->type;
  int64_t alignment = (int64_t)type->element->size;
  Spelling address = cast_address(writer, ir_operand(inst, 0), type);
  start_line(writer, inst);
  if (inst->op == OP_LOAD) {
    EMIT(writer, "load $t, $t* $n, align $d", type, type, address, alignment);
  } else if (inst->op == OP_STORE) {
    EMIT(writer, "store $o, $t* $n, align $d", value, type, address, alignment);
  } else if (inst->op == OP_MASKED_LOAD) {
    DECLARE(writer, "$t @llvm.masked.load.$m.p0$m($t*, i32, $t, $t)", type, type, type, type,
            mask->type, type);
    EMIT(writer, "call $t @llvm.masked.load.$m.p0$m($t* $n, i32 $d, $o, $t zeroinitializer)", type,
         type, type, type, address, alignment, mask, type);
  } else {
    DECLARE(writer, "void @llvm.masked.store.$m.p0$m($t, $t*, i32, $t)", type, type, type, type,
            mask->type);
    EMIT(writer, "call void @llvm.masked.store.$m.p0$m($o, $t* $n, i32 $d, $o)", type, type, value,
         type, address, alignment, mask);
  }
}

static void write_gather(Writer *writer, const Inst *inst) {
  const IrType *type = inst->type, *lane = type->element;
  const Inst *mask = ir_operand(inst, 2);
  uint32_t lanes = type->length, addresses = start_helper(writer);
  EMIT(writer, "getelementptr $t, $o, $o\n", lane, ir_operand(inst, 0), ir_operand(inst, 1));
  DECLARE(writer, "$t @llvm.masked.gather.$m.v$up0$m(<$u x $t*>, i32, $t, $t)", type, type, lanes,
          lane, lanes, lane, mask->type, type);
  start_line(writer, inst);
  EMIT(writer, "call $t @llvm.masked.gather.$m.v$up0$m", type, type, lanes, lane);
  EMIT(writer, "(<$u x $t*> %.$u, i32 $d, $o, $t zeroinitializer)", lanes, lane, addresses,
       (int64_t)lane->size, mask, type);
}

static void write_splat(Writer *writer, const Inst *inst) {
  const IrType *type = inst->type;
  uint32_t first_lane = start_helper(writer);
  EMIT(writer, "insertelement $t poison, $o, i32 0\n", type, ir_operand(inst, 0));
  start_line(writer, inst);
  EMIT(writer, "shufflevector $t %.$u, $t poison, <$u x i32> zeroinitializer", type, first_lane,
       type, type->length);
}

static void write_shuffle(Writer *writer, const Inst *inst) {
  start_line(writer, inst);
  EMIT(writer, "shufflevector $o, $o, <$u x i32> ", ir_operand(inst, 0), ir_operand(inst, 1),
       inst->type->length);
  for (uint32_t lane = 0; lane < inst->type->length; lane++)
    EMIT(writer, lane ? ", i32 $d" : "<i32 $d", (int64_t)inst->lanes[lane]);
  buffer_char(&writer->out, '>');
}

// ---- Calls.

// The course's functions keep to their own buffers and to the arrays that they are given. The
// timers and sysyc's own entry points, whose names start with an underscore, promise nothing: work
// must not move across the former, and the latter call back into the program.
static bool keeps_to_itself(const Function *callee) {
  return callee->is_external && callee->name[0] != '_';
}

static void put_variadic_signature(Writer *writer, const Function *callee) {
  buffer_string(&writer->out, " (");
  VECTOR_EACH (Inst *, param, callee->params) EMIT(writer, "$t, ", (*param)->type);
  buffer_string(&writer->out, "...)");
}

static void write_call(Writer *writer, const Inst *call) {
  const Function *callee = call->callee;
  bool is_described = writer->settings->is_optimised && keeps_to_itself(callee);
  start_line(writer, call);
  EMIT(writer, "call $t", call->type);
  if (callee->is_variadic) put_variadic_signature(writer, callee);
  EMIT(writer, " $n(", function_name(writer, callee));
  for (uint32_t i = 0; i < call->operand_count; i++) {
    const Inst *argument = ir_operand(call, i);
    if (i) EMIT(writer, ", ");
    bool is_lent = is_described && argument->type->kind == IR_POINTER;
    EMIT(writer, is_lent ? "$t nocapture $v" : "$t $v", argument->type, argument);
  }
  buffer_char(&writer->out, ')');
  if (is_described) buffer_string(&writer->out, " inaccessiblemem_or_argmemonly");
}

// ---- The choice.

static void write_access(Writer *writer, const Inst *inst) {
  if (inst->op == OP_LOAD && inst->type->kind != IR_VECTOR)
    write_load(writer, inst);
  else if (inst->op == OP_STORE && ir_operand(inst, 1)->type->kind != IR_VECTOR)
    write_store(writer, inst);
  else if (inst->op == OP_GATHER)
    write_gather(writer, inst);
  else
    write_vector_access(writer, inst);
  if (inst->alias_class) put_alias_class(writer, inst);
  if (inst->flags & HAS_BOUNDS) // LLVM's ranges are open at the top, and may wrap
    EMIT(writer, ", !range !{i32 $d, i32 $d}", (int64_t)inst->bounds.low,
         wrap_integer((uint64_t)inst->bounds.high + 1, 32));
}

void write_instruction(Writer *writer, const Inst *inst) {
  switch (inst->op) {
  case OP_LOAD:
  case OP_STORE:
  case OP_MASKED_LOAD:
  case OP_MASKED_STORE:
  case OP_GATHER: write_access(writer, inst); break;
  case OP_ELEMENT:
  case OP_OFFSET: write_address(writer, inst); break;
  case OP_CLEAR: write_clear(writer, inst); break;
  case OP_COPY: write_copy(writer, inst); break;
  case OP_ATOMIC: write_atomic(writer, inst); break;
  case OP_CALL: write_call(writer, inst); break;
  case OP_MIN:
  case OP_MAX:
  case OP_LEADING_ZEROS:
  case OP_COUNT_ONES:
  case OP_SQUARE_ROOT:
  case OP_REDUCE: write_arithmetic_intrinsic(writer, inst); break;
  case OP_COUNT_LANES: write_lane_count(writer, inst); break;
  case OP_OPAQUE: write_opaque(writer, inst); break;
  case OP_SPLAT: write_splat(writer, inst); break;
  case OP_SHUFFLE: write_shuffle(writer, inst); break;
  default:
    if (opcode_info[inst->op].arithmetic != ARITH_NONE)
      write_binary(writer, inst);
    else
      write_plain(writer, inst);
  }
}
