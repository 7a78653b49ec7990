// Run-time checks on memory: that an access is inside its array, and reads what has been set.
//
// An address travels with the Extent of the array that it came from, so a subscript may run past
// its row but not out of the array, through any chain of parameters. A local without an initialiser
// has a mark for each scalar, which a write sets and a read tests; all else is set from the start.
#include "irgen/checks.h"

typedef enum { ARRAY_HAS_MARKS = 1, ARRAY_IS_CONSTANT = 2 } ArrayTraits;
enum { TRAIT_BITS = 2 };

// ---- Variables.

void guard_new_local(Lowering *lowering, const Symbol *symbol) {
  Module *module = lowering->module;
  Builder *builder = &lowering->builder;
  Tracked *tracked = &lowering->checks->symbols[symbol->id];
  bool is_array = symbol->type->kind == TYPE_ARRAY;
  if (symbol->initialiser) {
    tracked->is_unfinished = !is_array;
    return;
  }
  uint32_t count = symbol->type->scalar_count;
  const Name *name = ir_name_after(module, symbol->name->text, "is_set");
  const IrType *type = is_array ? ir_array_type(&module->types, &ir_byte, count) : &ir_bool;
  tracked->marks = build_alloca(builder, ir_new_variable(module, name, type));
  if (is_array)
    clear_array(lowering, tracked->marks);
  else
    build_store(builder, tracked->marks, build_bool(builder, false));
}

void guard_initialised(Lowering *lowering, const Symbol *symbol) {
  lowering->checks->symbols[symbol->id].is_unfinished = false;
}

static void guard_scalar(Lowering *lowering, const Symbol *symbol, Access access) {
  Builder *builder = &lowering->builder;
  const Tracked *tracked = &lowering->checks->symbols[symbol->id];
  if (!tracked->marks && !tracked->is_unfinished) return;
  if (access == ACCESS_WRITE) {
    build_store(builder, tracked->marks, build_bool(builder, true));
    return;
  }
  Inst *is_set = tracked->marks ? build_load(builder, tracked->marks) : build_bool(builder, false);
  Inst *check = begin_fault(lowering, build_not(builder, is_set));
  end_fault(
      lowering, check,
      arena_format(lowering->module->arena, "%s is read before it is set", symbol->name->text), 0);
}

// ---- Extents.

// As it was declared: `a[3][4]`.
static const char *array_text(Lowering *lowering, const Symbol *symbol) {
  Arena *arena = lowering->module->arena;
  return arena_format(arena, "%s%s", symbol->name->text,
                      strchr(type_text(arena, symbol->type), '['));
}

static Extent extent_of(Lowering *lowering, const Symbol *symbol) {
  Tracked *tracked = &lowering->checks->symbols[symbol->id];
  if (tracked->extent.traits) return tracked->extent;
  int64_t traits = (int64_t)add_text(lowering, array_text(lowering, symbol)) << TRAIT_BITS;
  if (tracked->marks) traits |= ARRAY_HAS_MARKS;
  if (symbol->is_const) traits |= ARRAY_IS_CONSTANT;
  tracked->extent =
      (Extent){.position = long_constant(lowering, 0),
               .size = long_constant(lowering, symbol->type->scalar_count),
               .traits = build_int(&lowering->builder, traits),
               .marks = tracked->marks ? tracked->marks : lowering->checks->no_marks->address};
  return tracked->extent;
}

void add_extent_params(Lowering *lowering, const Symbol *parameter) {
  Module *module = lowering->module;
  Function *function = lowering->function;
  Extent *extent = &lowering->checks->symbols[parameter->id].extent;
  extent->position = ir_add_function_param(module, function, &ir_long);
  extent->size = ir_add_function_param(module, function, &ir_long);
  extent->traits = ir_add_function_param(module, function, &ir_int);
  extent->marks =
      ir_add_function_param(module, function, ir_pointer_type(&module->types, &ir_byte));
}

static Inst *has_trait(Lowering *lowering, const Extent *extent, ArrayTraits trait) {
  Builder *builder = &lowering->builder;
  return build_with_constant(builder, OP_NE,
                             build_with_constant(builder, OP_AND, extent->traits, trait), 0);
}

static Inst *mark_address(Lowering *lowering, const Extent *extent) {
  Builder *builder = &lowering->builder;
  if (extent->marks->type->element->kind == IR_ARRAY)
    return build_element(builder, extent->marks, extent->position);
  return build_offset(builder, extent->marks, extent->position);
}

// ---- Messages. Each pushes the values that its text needs, and counts them.

// `a[%d][%d]`
static const char *element_text(Lowering *lowering, const Reference *element, uint32_t *count) {
  Buffer text = {};
  buffer_string(&text, element->symbol->name->text);
  VECTOR_EACH (Inst *, subscript, element->subscripts) {
    buffer_string(&text, "[%d]");
    push_argument(lowering, *subscript);
  }
  *count += element->subscripts.count;
  const char *kept = arena_copy_text(lowering->module->arena, text.bytes, text.length);
  buffer_free(&text);
  return kept;
}

// For a parameter, which array that is and where in it.
static const char *origin_text(Lowering *lowering, const Reference *element, uint32_t *count) {
  if (element->symbol->kind != SYMBOL_PARAMETER) return "";
  Inst *place =
      build_with_constant(&lowering->builder, OP_USHR, element->extent.traits, TRAIT_BITS);
  push_argument(lowering, element->extent.position);
  push_argument(lowering, text_address(lowering, place));
  *count += 2;
  return " (element %lld of %s)";
}

static void report_element(Lowering *lowering, Inst *is_faulty, const Reference *element,
                           const char *complaint) {
  Inst *check = begin_fault(lowering, is_faulty);
  if (!check) return;
  uint32_t count = 0;
  const char *name = element_text(lowering, element, &count);
  const char *origin = origin_text(lowering, element, &count);
  end_fault(lowering, check,
            arena_format(lowering->module->arena, "%s%s %s", name, origin, complaint), count);
}

// ---- Checks on references.

// Goes into the arm for an index that is negative, or `size` or more.
static Inst *begin_bounds_fault(Lowering *lowering, Inst *index, Inst *size) {
  Builder *builder = &lowering->builder;
  return begin_fault(lowering, build_not(builder, build_binary(builder, OP_ULT, index, size)));
}

static void guard_bounds(Lowering *lowering, const Reference *element) {
  Inst *check = begin_bounds_fault(lowering, element->extent.position, element->extent.size);
  if (!check) return;
  const Symbol *symbol = element->symbol;
  uint32_t count = 0;
  const char *name = "index %d";
  if (element->subscripts.count == 1)
    push_argument(lowering, element->subscripts.items[count++]);
  else
    name = element_text(lowering, element, &count);
  const char *array =
      symbol->kind == SYMBOL_PARAMETER ? symbol->name->text : array_text(lowering, symbol);
  const char *origin = origin_text(lowering, element, &count);
  end_fault(lowering, check,
            arena_format(lowering->module->arena, "%s is outside %s%s", name, array, origin),
            count);
}

static void guard_row(Lowering *lowering, const Reference *row, Inst *index, uint32_t length) {
  Arena *arena = lowering->module->arena;
  Inst *check = begin_bounds_fault(lowering, index, build_int(&lowering->builder, length));
  if (!check) return;
  uint32_t count = 1;
  push_argument(lowering, index);
  const char *name = element_text(lowering, row, &count);
  const char *message =
      row->subscripts.count
          ? arena_format(arena, "index %%d is outside the row %s, of length %u", name, length)
          : arena_format(arena, "index %%d is outside %s", array_text(lowering, row->symbol));
  end_fault(lowering, check, message, count);
}

static void guard_marks(Lowering *lowering, const Reference *element, Access access) {
  Builder *builder = &lowering->builder;
  Inst *has_marks = has_trait(lowering, &element->extent, ARRAY_HAS_MARKS);
  if (has_marks->op == OP_CONSTANT && !has_marks->integer) return;
  Label end = has_marks->op == OP_CONSTANT ? (Label){} : begin_if(lowering, has_marks, ROLE_PLAIN);
  Inst *mark = mark_address(lowering, &element->extent);
  if (access == ACCESS_WRITE)
    build_store(builder, mark, ir_integer_constant(lowering->module, &ir_byte, 1));
  else
    report_element(lowering, build_with_constant(builder, OP_EQ, build_load(builder, mark), 0),
                   element, "is read before it is set");
  if (end.construct) end_if(lowering, &end);
}

static void guard_element(Lowering *lowering, const Reference *element, Access access) {
  guard_bounds(lowering, element);
  if (access == ACCESS_WRITE)
    report_element(lowering, has_trait(lowering, &element->extent, ARRAY_IS_CONSTANT), element,
                   "is written, but the array is constant");
  guard_marks(lowering, element, access);
}

// ---- Lowering references.

static void move_by(Lowering *lowering, Reference *reference, Inst *index, uint32_t stride) {
  Builder *builder = &lowering->builder;
  Inst *wide = build_convert(builder, OP_SEXT, index, &ir_long);
  Inst *distance = build_with_constant(builder, OP_MUL, wide, stride);
  reference->extent.position = build_binary(builder, OP_ADD, reference->extent.position, distance);
}

static Reference lower_reference(Lowering *lowering, const Expr *expr) {
  if (expr->kind == EXPR_NAME)
    return (Reference){.symbol = expr->symbol,
                       .address = lower_value(lowering, expr),
                       .extent = extent_of(lowering, expr->symbol)};

  bool is_decay = expr->kind == EXPR_DECAY;
  Reference reference = lower_reference(lowering, is_decay ? expr->operand : expr->left);
  Inst *base = reference.address, *index = is_decay ? nullptr : lower_value(lowering, expr->right);
  at(lowering, expr->offset);
  if (index) {
    const Type *array = expr->left->type;
    if (lowering->settings->sanitize == SANITIZE_ALL && array->kind == TYPE_ARRAY)
      guard_row(lowering, &reference, index, array->length);
    if (expr->kind == EXPR_INDEX) VECTOR_PUSH(lowering->module->arena, reference.subscripts, index);
    move_by(lowering, &reference, index, array->element->scalar_count);
  }
  // The address is made before it is checked, and a wild one that is never used is no fault.
  reference.address = step_address(lowering, expr, base, index);
  if (reference.address != base) reference.address->flags |= MAY_BE_OUTSIDE;
  return reference;
}

Inst *checked_place(Lowering *lowering, const Expr *expr, Access access) {
  if (expr->kind == EXPR_NAME) {
    at(lowering, expr->offset);
    guard_scalar(lowering, expr->symbol, access);
    return lowering->bindings[expr->symbol->id].address;
  }
  Reference element = lower_reference(lowering, expr);
  guard_element(lowering, &element, access);
  return element.address;
}

// ---- Arguments.

// In C a row that is passed on is an array of its own, so --sanitize=all narrows the extent to it.
static void narrow_to_row(Lowering *lowering, Reference *row, const Type *type) {
  Builder *builder = &lowering->builder;
  Extent *extent = &row->extent;
  if (type->scalar_count) guard_bounds(lowering, row);
  const char *text =
      arena_format(lowering->module->arena, "a row of %s", array_text(lowering, row->symbol));
  Inst *kept = build_with_constant(builder, OP_AND, extent->traits, (1 << TRAIT_BITS) - 1);
  extent->traits =
      build_with_constant(builder, OP_OR, kept, (int64_t)add_text(lowering, text) << TRAIT_BITS);
  Inst *marks = mark_address(lowering, extent);
  if (marks != extent->marks) marks->flags |= MAY_BE_OUTSIDE;
  extent->marks = marks;
  extent->position = long_constant(lowering, 0);
  extent->size = long_constant(lowering, type->scalar_count);
}

Reference lower_array_argument(Lowering *lowering, const Expr *argument) {
  Reference array = lower_reference(lowering, argument);
  if (lowering->settings->sanitize == SANITIZE_ALL && argument->kind == EXPR_DECAY &&
      argument->operand->kind == EXPR_INDEX)
    narrow_to_row(lowering, &array, argument->operand->type);
  return array;
}

Inst *checked_element(Lowering *lowering, Reference array, Inst *index, Access access) {
  InstList subscripts = {};
  VECTOR_EACH (Inst *, subscript, array.subscripts)
    VECTOR_PUSH(lowering->module->arena, subscripts, *subscript);
  VECTOR_PUSH(lowering->module->arena, subscripts, index);
  array.subscripts = subscripts;
  move_by(lowering, &array, index, 1);
  guard_element(lowering, &array, access);
  return build_offset(&lowering->builder, array.address, index);
}

void push_checked_array(Lowering *lowering, const Expr *argument) {
  Reference array = lower_array_argument(lowering, argument);
  push_argument(lowering, array.address);
  push_argument(lowering, array.extent.position);
  push_argument(lowering, array.extent.size);
  push_argument(lowering, array.extent.traits);
  push_argument(lowering, build_first_scalar(&lowering->builder, array.extent.marks));
}
