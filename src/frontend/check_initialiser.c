// Flattens an initialiser into (index, value) pairs, so that its cost follows what was written and
// not the size of the array.
//
//   int a[3][2] = {1, 2, {3}, 4};   becomes   0: 1,  1: 2,  2: 3,  4: 4
#include "frontend/checker.h"

// Why the values must be constant, or null if they need not be.
static const char *constant_role(const Symbol *variable) {
  if (variable->is_const) return "the value of a 'const'";
  if (variable->kind == SYMBOL_GLOBAL) return "the initialiser of a global";
  return variable->kind == SYMBOL_STATIC ? "the initialiser of a 'static'" : nullptr;
}

static void add_element(Checker *checker, uint32_t index, Expr *value) {
  VECTOR_PUSH(checker->arena, checker->elements, (Element){index, value});
}

// Checks the value in place, so that the written initialiser is a checked tree too.
static void add_value(Checker *checker, uint32_t index, Expr **value) {
  const Symbol *variable = checker->initialised;
  const Type *type = variable->type->scalar;
  const char *role = constant_role(variable);
  *value =
      role ? check_constant(checker, *value, type, role) : check_value_as(checker, *value, type);
  if (variable->type->rank && (*value)->kind == EXPR_CONVERT &&
      (*value)->operand->type == &type_float)
    report_unofficial(checker->diagnostics, checker->language, (*value)->span,
                      "a float in the initialiser of an int array");
  add_element(checker, index, *value);
}

// Looks for faults inside an initialiser that cannot be laid out.
static void check_loose_initialiser(Checker *checker, Expr *expr) {
  if (expr->kind != EXPR_LIST) {
    if (expr->kind != EXPR_STRING) check_expression(checker, expr);
  } else if (descend(checker, expr->offset)) {
    for (uint32_t i = 0; i < expr->list.count; i++)
      check_loose_initialiser(checker, expr->list.items[i]);
    checker->nesting--;
  }
}

// A brace opens the largest sub-array that starts at its position, or else a single scalar.
static const Type *part_at(const Type *type, uint32_t position) {
  if (!type->rank) return type;
  const Type *part = type->element;
  while (position && position % part->scalar_count) part = part->element;
  return part;
}

// Lays a braced list over the object of `type` whose first scalar is number `start`.
static void add_list(Checker *checker, const Type *type, uint32_t start, Expr *list) {
  if (!descend(checker, list->offset)) return;
  if (!type->rank && has_feature(checker, FEATURE_EXACT_TYPES))
    diagnose(checker->diagnostics, ERROR_TYPE_MISMATCH, list->span,
             "this must be %s, but is a list; leave the braces out",
             type_text(checker->arena, type));
  else if (!type->rank)
    report_unofficial(checker->diagnostics, checker->language, list->span,
                      "braces round a single number");
  uint32_t position = 0;
  for (uint32_t i = 0; i < list->list.count; i++) {
    Expr **item = &list->list.items[i];
    // A row without scalars, as in `int a[2][0]`, still takes its braces.
    bool is_empty_row = !type->scalar_count && i < type->length && (*item)->kind == EXPR_LIST;
    if (position == type->scalar_count && !is_empty_row) {
      if ((*item)->kind != EXPR_ERROR)
        diagnose(checker->diagnostics, ERROR_EXCESS_INITIALISER, (*item)->span,
                 "too many values: these braces initialise %s%s", type->rank ? "" : "a single ",
                 type_text(checker->arena, type));
      break;
    }
    if ((*item)->kind == EXPR_LIST) {
      const Type *part = part_at(type, position);
      add_list(checker, part, start + position, *item);
      position += part->scalar_count;
    } else {
      add_value(checker, start + position++, item);
    }
  }
  checker->nesting--;
}

// As in C, the closing NUL is dropped where it does not fit.
static void add_string(Checker *checker, const Type *type, const Expr *string) {
  check_string(checker, string);
  if (string->string.length > type->length && !has_feature(checker, FEATURE_STRINGS)) {
    diagnose(checker->diagnostics, ERROR_EXCESS_INITIALISER, string->span,
             "this string has %u characters, too many for %s", string->string.length,
             type_text(checker->arena, type));
    return;
  }
  for (uint32_t i = 0; i < string->string.length && i < type->length; i++) {
    Scalar code = {.integer =
                       dialect_char_value(checker->language.dialect, string->string.bytes[i])};
    add_element(checker, i, new_number(checker->arena, &type_char, code, string->span));
  }
}

static void flatten(Checker *checker, Symbol *variable) {
  const Type *type = variable->type;
  Expr *initialiser = variable->initialiser;
  if (type == &type_error) {
    check_loose_initialiser(checker, initialiser);
  } else if (initialiser->kind == EXPR_LIST) {
    add_list(checker, type, 0, initialiser);
    if (!type->rank && !checker->elements.count)
      add_element(checker, 0, new_number(checker->arena, type, (Scalar){}, initialiser->span));
  } else if (!type->rank) {
    add_value(checker, 0, &variable->initialiser);
  } else if (initialiser->kind == EXPR_STRING && type->element == &type_char) {
    add_string(checker, type, initialiser);
  } else if (!is_faulty(check_expression(checker, initialiser))) {
    diagnose(checker->diagnostics, type_fault(checker, ERROR_INITIALISER_SHAPE), initialiser->span,
             "'%s' is an array, so its initialiser must be a list in braces", variable->name->text);
  }
}

void check_initialiser(Checker *checker, Symbol *variable) {
  checker->initialised = variable;
  checker->elements.count = 0;
  flatten(checker, variable);
  checker->initialised = nullptr;
  uint32_t count = variable->element_count = checker->elements.count;
  if (count)
    variable->elements = memcpy(ARENA_ARRAY(checker->arena, Element, count),
                                checker->elements.items, count * sizeof(Element));
}
