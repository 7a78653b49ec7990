// The program's memory: where its globals lie, and checked access. machine.h draws the layout.
#include "ir/runtime.h"
#include "run/machine.h"
#include "support/system.h"

enum { SMALLEST_STACK_BYTES = 64 << 10 };

// ---- Setting up.

static void place_variable(Machine *machine, const Inst *address, uint64_t size) {
  machine->values[address->id].constant = (Word)machine->top;
  machine->top += whole_words(size);
}

// Spare memory that main asks for at once is one more global. Any other request gives null.
static void place_globals(Machine *machine) {
  machine->top = MEMORY_MARGIN;
  VECTOR_EACH (Variable *, each, machine->module->globals) {
    const Variable *global = *each;
    if (global->is_constant) {
      machine->constant_bytes += whole_words(global->type->size);
      machine->values[global->address->id].constant = -(Word)machine->constant_bytes;
    } else {
      place_variable(machine, global->address, global->type->size);
    }
  }
  for (const Inst *inst = machine->module->main->body.first; inst; inst = inst->next)
    if (inst->op == OP_CALL && strcmp(inst->callee->name, RUNTIME_SPARE_MEMORY) == 0 &&
        ir_operand(inst, 0)->op == OP_CONSTANT)
      place_variable(machine, inst, (uint64_t)ir_operand(inst, 0)->integer);
  machine->constant_bytes += MEMORY_MARGIN;
  machine->top += MEMORY_MARGIN;
}

// Zeros for `needed` bytes and for as much of *wanted as there is room for.
static char *allocate_with_stack(uint64_t needed, size_t *wanted) {
  for (;; *wanted /= 2) {
    *wanted -= *wanted % sizeof(Frame);
    char *block = needed <= SIZE_MAX - *wanted ? map_zeros((size_t)needed + *wanted) : nullptr;
    if (block || *wanted < SMALLEST_STACK_BYTES) return block;
  }
}

static void set_initial_values(Machine *machine, const Variable *global) {
  char *start = machine->memory + machine->values[global->address->id].constant;
  uint64_t size = ir_innermost_type(global->type)->size;
  VECTOR_EACH (const InitialValue, value, global->initial)
    write_word(start + value->index * size, size, value->bits);
}

bool set_up_memory(Machine *machine) {
  const RunSettings *settings = machine->settings;
  place_globals(machine);
  size_t array_bytes = settings->stack_bytes;
  char *block = allocate_with_stack(machine->constant_bytes + machine->top, &array_bytes);
  machine->memory = block ? block + machine->constant_bytes : nullptr;
  machine->memory_bytes = machine->top + array_bytes;
  machine->array_stack_bytes = array_bytes;

  size_t call_bytes = settings->stack_bytes / 2;
  char *calls = allocate_with_stack(SMALLEST_STACK_BYTES, &call_bytes);
  machine->first_register = (Word *)calls;
  machine->call_stack_bytes = SMALLEST_STACK_BYTES + call_bytes;
  if (!block || !calls) {
    if (settings->on_exhaustion) settings->on_exhaustion(settings->observer);
    fputs("out of memory for the program's variables\n", settings->errors);
    machine->result = (RunResult){.ending = ENDED_FOR_MEMORY, .status = EXIT_FAILURE};
    return false;
  }
  // Only a deep recursion gets past the pages at either end.
  if (call_bytes > 2 * HUGE_PAGE_SIZE)
    prefer_huge_pages(calls + HUGE_PAGE_SIZE, call_bytes - 2 * HUGE_PAGE_SIZE);
  machine->frame = machine->frames_end = (Frame *)(calls + machine->call_stack_bytes);
  VECTOR_EACH (Variable *, global, machine->module->globals) set_initial_values(machine, *global);
  return true;
}

void free_memory(Machine *machine) {
  if (machine->memory)
    unmap_zeros(machine->memory - machine->constant_bytes,
                machine->constant_bytes + machine->memory_bytes);
  if (machine->first_register) unmap_zeros(machine->first_register, machine->call_stack_bytes);
}

// ---- Access.

static bool lies_within(uint64_t offset, uint64_t size, uint64_t length) {
  return size <= length && offset <= length - size;
}

char *readable(Machine *machine, Word address, uint64_t size) {
  if (lies_within((uint64_t)address + machine->constant_bytes, size,
                  machine->constant_bytes + machine->top))
    return machine->memory + address;
  crash_in_access(machine, address, false);
  return nullptr;
}

char *writable(Machine *machine, Word address, uint64_t size) {
  if (lies_within((uint64_t)address, size, machine->top)) return machine->memory + address;
  crash_in_access(machine, address, true);
  return nullptr;
}

const char *readable_text(Machine *machine, Word address) {
  const char *text = readable(machine, address, 1);
  if (!text || memchr(text, '\0', (size_t)((Word)machine->top - address))) return text;
  crash_in_access(machine, address, false);
  return nullptr;
}

bool load_word(Machine *machine, Word address, const IrType *type, Word *word) {
  const char *bytes = readable(machine, address, type->size);
  if (bytes) *word = type == &ir_bool ? *bytes & 1 : read_word(bytes, type->size);
  return bytes != nullptr;
}

bool store_word(Machine *machine, Word address, const IrType *type, Word word) {
  char *bytes = writable(machine, address, type->size);
  if (bytes) write_word(bytes, type->size, word);
  return bytes != nullptr;
}
