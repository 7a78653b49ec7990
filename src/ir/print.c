// Prints regions as indented blocks. Values and constructs are numbered afresh in each function,
// so that the text before and after a pass differs only where the pass worked.
//
//   %3: i32 = for ^1 (%1 = 0 .. %0, %2: i32 = 0) {
//     %4: i32 = add %2, %1
//     repeat ^1 %4
//   }
#include "ir/print.h"

// Indenting further would make the text quadratic in the depth.
enum { DEEPEST_INDENT = 40 };

typedef struct {
  Buffer *out;
  uint32_t *numbers; // by id
  uint32_t value_count, construct_count;
} Printer;

static void indent(Printer *printer, uint32_t depth) {
  for (uint32_t i = 0; i < depth && i < DEEPEST_INDENT; i++) buffer_string(printer->out, "  ");
}

static void print_value(Printer *printer, const Inst *value) {
  Buffer *out = printer->out;
  if (value->op == OP_GLOBAL || value->op == OP_FUNCTION) {
    buffer_char(out, '@');
    buffer_string(out, value->op == OP_GLOBAL ? value->variable->name->text : value->callee->name);
  } else if (value->op == OP_LANE_NUMBERS) {
    buffer_string(out, "lane_numbers");
  } else if (value->op != OP_CONSTANT) {
    buffer_char(out, '%');
    buffer_integer(out, printer->numbers[value->id]);
  } else if (ir_is_floating(value->type)) {
    buffer_format(out, "%#.9g", value->real);
  } else if (ir_lane_type(value->type) == &ir_bool) {
    buffer_string(out, value->integer ? "true" : "false");
  } else {
    buffer_integer(out, value->integer);
  }
}

static void define_value(Printer *printer, const Inst *value) {
  printer->numbers[value->id] = printer->value_count++;
  if (value->op == OP_REPLACED)
    buffer_char(printer->out, '_');
  else
    print_value(printer, value);
  buffer_string(printer->out, ": ");
  buffer_string(printer->out, value->type->spelling.text);
}

static void define_values(Printer *printer, InstList values) {
  for (uint32_t i = 0; i < values.count; i++) {
    if (i) buffer_string(printer->out, ", ");
    define_value(printer, values.items[i]);
  }
}

static void print_label(Printer *printer, const Inst *construct) {
  buffer_string(printer->out, " ^");
  buffer_integer(printer->out, printer->numbers[construct->id]);
}

static void print_operands(Printer *printer, const Inst *inst) {
  for (uint32_t i = 0; i < inst->operand_count; i++) {
    buffer_string(printer->out, i ? ", " : " ");
    print_value(printer, ir_operand(inst, i));
  }
}

static void print_loop_header(Printer *printer, const Inst *loop) {
  InstList params = loop->construct->params;
  uint32_t operand = 0;
  buffer_string(printer->out, " (");
  for (uint32_t i = 0; i < params.count; i++) {
    if (i) buffer_string(printer->out, ", ");
    define_value(printer, params.items[i]);
    buffer_string(printer->out, " = ");
    print_value(printer, ir_operand(loop, operand++));
    if (loop->op == OP_FOR && i == 0) {
      buffer_string(printer->out, " .. ");
      print_value(printer, ir_operand(loop, operand++));
    }
  }
  buffer_char(printer->out, ')');
}

static void print_region(Printer *printer, const Region *region, uint32_t depth);

static void print_construct(Printer *printer, const Inst *inst, uint32_t depth) {
  define_values(printer, inst->construct->results);
  if (inst->construct->results.count) buffer_string(printer->out, " = ");
  buffer_string(printer->out, opcode_info[inst->op].name);
  printer->numbers[inst->id] = printer->construct_count++;
  print_label(printer, inst);
  if (ir_is_loop(inst))
    print_loop_header(printer, inst);
  else
    print_operands(printer, inst);
  EACH_REGION (region, inst) {
    if (region != ir_body(inst)) buffer_string(printer->out, " else");
    print_region(printer, region, depth);
  }
}

static void print_plain(Printer *printer, const Inst *inst) {
  Buffer *out = printer->out;
  if (inst->type != &ir_void) {
    define_value(printer, inst);
    buffer_string(out, " = ");
  }
  buffer_string(out, opcode_info[inst->op].name);
  if (inst->op == OP_EXIT || inst->op == OP_REPEAT) print_label(printer, inst->target);
  if (inst->op == OP_CALL) buffer_format(out, " @%s", inst->callee->name);
  if (inst->op == OP_ALLOCA) buffer_format(out, " %s", inst->variable->name->text);
  if (inst->op == OP_REDUCE || inst->op == OP_ATOMIC)
    buffer_format(out, " %s", opcode_info[inst->combine].name);
  print_operands(printer, inst);
  for (uint32_t lane = 0; inst->op == OP_SHUFFLE && lane < inst->type->length; lane++)
    buffer_format(out, "%s%d", lane ? " " : " by ", inst->lanes[lane]);
}

static void print_region(Printer *printer, const Region *region, uint32_t depth) {
  buffer_string(printer->out, " {\n");
  for (const Inst *inst = region->first; inst; inst = inst->next) {
    indent(printer, depth + 1);
    if (ir_has_trait(inst, IS_CONSTRUCT))
      print_construct(printer, inst, depth + 1);
    else
      print_plain(printer, inst);
    buffer_char(printer->out, '\n');
  }
  indent(printer, depth);
  buffer_char(printer->out, '}');
}

static void print_global(Buffer *out, const Variable *global) {
  buffer_format(out, "%s @%s: %s", global->is_constant ? "constant" : "global", global->name->text,
                global->type->spelling.text);
  bool holds_floats = ir_is_floating(ir_innermost_type(global->type));
  VECTOR_EACH (InitialValue, value, global->initial) {
    buffer_format(out, "%s[%u] ", value == global->initial.items ? " = " : ", ", value->index);
    if (holds_floats)
      buffer_format(out, "%#.9g", float_of_bits((uint32_t)value->bits));
    else
      buffer_integer(out, value->bits);
  }
  buffer_char(out, '\n');
}

void ir_print(const Module *module, Buffer *out) {
  Arena scratch = {};
  uint32_t *numbers = ARENA_ARRAY(&scratch, uint32_t, module->inst_count);
  VECTOR_EACH (Variable *, global, module->globals) print_global(out, *global);
  for (uint32_t i = 0; i < module->functions.count; i++) {
    const Function *function = module->functions.items[i];
    Printer printer = {.out = out, .numbers = numbers};
    buffer_format(out, "%sfunction @%s(", i || module->globals.count ? "\n" : "", function->name);
    define_values(&printer, function->params);
    buffer_format(out, "): %s", function->result_type->spelling.text);
    print_region(&printer, &function->body, 0);
    buffer_char(out, '\n');
  }
  arena_free(&scratch);
}
