// Calls of external functions. The library is runtime/plain.c itself, given only checked addresses.
#include "../../runtime/streams.h"
#include "ir/runtime.h"
#include "run/machine.h"
#include "support/buffer.h"

// A service is a Builtin, or one of these.
enum {
  SERVICE_FAULT = BUILTIN_COUNT,
  SERVICE_IS_STACK_FULL,
  SERVICE_LAST_SCAN,
  SERVICE_PROBE,
  SERVICE_HUGE_PAGES,
  SERVICE_IS_UNWATCHED
};

static const char *const own_names[] = {"__sysy_fault",     "__sysy_is_stack_full",
                                        "__sysy_last_scan", RUN_PROBE,
                                        RUNTIME_HUGE_PAGES, RUNTIME_IS_UNWATCHED};

// --sanitize calls a stack full when no more than this part of it is free.
enum { STACK_RESERVE_DIVISOR = 16 };

int service_of(const Machine *machine, const Function *external) {
  const Dialect *dialect = machine->settings->dialect;
  for (uint32_t i = 0; i < dialect->runtime_count; i++)
    if (strcmp(dialect->runtime[i].link_name, external->name) == 0)
      return (int)dialect->runtime[i].builtin;
  for (size_t i = 0; i < ARRAY_LENGTH(own_names); i++)
    if (strcmp(own_names[i], external->name) == 0) return BUILTIN_COUNT + (int)i;
  abort();
}

void open_library(const RunSettings *settings) {
  sysy_streams = (SysyStreams){settings->input, settings->output, settings->errors};
  sysy_scan_result = 1;
}

void close_library() {
  fflush(sysy_streams.output);
  sysy_finish_timers();
}

// ---- Formats. The checker has matched each conversion with its value.

static bool print_conversion(Machine *machine, FILE *stream, const char *conversion,
                             const IrType *type, Word word) {
  if (type->kind == IR_POINTER) {
    const char *text = readable_text(machine, word);
    if (!text) return false;
    fprintf(stream, conversion, text);
  } else if (type == &ir_double) {
    fprintf(stream, conversion, double_of_word(word));
  } else if (type == &ir_long) {
    fprintf(stream, conversion, (long long)word);
  } else {
    fprintf(stream, conversion, (int)word);
  }
  return true;
}

bool print_format(Machine *machine, FILE *stream, const char *format, const Word *arguments,
                  uint32_t first) {
  const Inst *call = machine->step->inst;
  Buffer conversion = {};
  bool is_printed = true;
  for (uint32_t next = first; *format && is_printed; format++) {
    bool is_percent = *format == '%';
    format += is_percent;
    if (!is_percent || *format == '%') {
      fputc(*format, stream);
      continue;
    }
    size_t length = strspn(format, "-+ #0123456789.l");
    if (!format[length] || next == call->operand_count) break;
    conversion.length = 0;
    buffer_bytes(&conversion, format - 1, length + 2);
    format += length;
    is_printed = print_conversion(machine, stream, buffer_text(&conversion),
                                  ir_operand(call, next)->type, arguments[next]);
    next++;
  }
  buffer_free(&conversion);
  return is_printed;
}

// ---- Arrays.

// The count comes from the input, so the elements are checked one by one as they arrive.
static bool get_array(Machine *machine, Word address, const IrType *type, Word *count) {
  *count = sysy_get_int();
  for (Word i = 0; i < *count; i++, address += (Word)type->size) {
    Word word = type == &ir_float ? word_of_float(sysy_get_float()) : sysy_get_int();
    if (!store_word(machine, address, type, word) || !spend_steps(machine, STEPS_PER_TRANSFER))
      return false;
  }
  return true;
}

// The size may be more than the array's, so only the bytes that are written are checked.
static bool get_string(Machine *machine, Word address, int size) {
  Buffer line = {};
  fflush(sysy_streams.output);
  for (int code; (code = sysy_next_in_line()) != '\n' && code != EOF;)
    buffer_char(&line, (char)code);
  buffer_char(&line, '\n');
  Word kept = (Word)line.length < size ? (Word)line.length : (Word)size - 1;
  bool is_stored = spend_steps(machine, line.length);
  for (Word i = 0; i <= kept && is_stored; i++)
    is_stored = store_word(machine, address + i, &ir_byte, i < kept ? line.bytes[i] : 0);
  buffer_free(&line);
  return is_stored;
}

static bool has_decimal_floats(const Machine *machine) {
  return dialect_has(machine->settings->dialect, FEATURE_DECIMAL_FLOATS);
}

static bool put_array(Machine *machine, int count, Word address, const IrType *type) {
  const void *array = nullptr;
  if (count > 0) {
    array = readable(machine, address, count * type->size);
    if (!array || !spend_steps(machine, (uint64_t)count * STEPS_PER_TRANSFER)) return false;
  }
  if (type == &ir_int)
    sysy_put_int_array(count, array);
  else
    (has_decimal_floats(machine) ? sysy_put_decimal_array : sysy_put_float_array)(count, array);
  return true;
}

// ---- Any call.

static bool put_text(Machine *machine, int service, const Word *arguments) {
  const char *text = readable_text(machine, arguments[0]);
  if (!text || !spend_steps(machine, strlen(text))) return false;
  if (service == BUILTIN_PUT_FORMAT)
    return print_format(machine, sysy_streams.output, text, arguments, 1);
  sysy_put_string(text);
  return true;
}

static bool is_stack_full(const Machine *machine, const Word *newest_register) {
  size_t free_bytes = (size_t)((char *)machine->frame - (const char *)newest_register);
  return free_bytes < machine->call_stack_bytes / STACK_RESERVE_DIVISOR ||
         machine->memory_bytes - machine->top < machine->array_stack_bytes / STACK_RESERVE_DIVISOR;
}

bool call_library(Machine *machine, const Word *arguments, Word *result) {
  int service = machine->step->routine->service;
  if (service < BUILTIN_COUNT && !spend_steps(machine, STEPS_PER_TRANSFER)) return false;
  switch (service) {
  case BUILTIN_GET_INT:
    *result = dialect_has(machine->settings->dialect, FEATURE_GETINT_TAKES_LINE)
                  ? sysy_get_int_line()
                  : sysy_get_int();
    break;
  case BUILTIN_GET_CHAR: *result = sysy_get_char(); break;
  case BUILTIN_GET_FLOAT: *result = word_of_float(sysy_get_float()); break;
  case BUILTIN_GET_INT_ARRAY: return get_array(machine, arguments[0], &ir_int, result);
  case BUILTIN_GET_FLOAT_ARRAY: return get_array(machine, arguments[0], &ir_float, result);
  case BUILTIN_GET_LINE_AS_INT: *result = sysy_get_line_as_int(); break;
  case BUILTIN_GET_BYTE: *result = wrap_integer(sysy_get_byte(), 8); break;
  case BUILTIN_GET_STRING: return get_string(machine, arguments[0], (int)arguments[1]);
  case BUILTIN_PUT_INT: sysy_put_int((int)arguments[0]); break;
  case BUILTIN_PUT_BYTE:
  case BUILTIN_PUT_CHAR: sysy_put_char((int)arguments[0]); break;
  case BUILTIN_PUT_FLOAT:
    (has_decimal_floats(machine) ? sysy_put_decimal : sysy_put_float)(float_of_word(arguments[0]));
    break;
  case BUILTIN_PUT_INT_ARRAY: return put_array(machine, (int)arguments[0], arguments[1], &ir_int);
  case BUILTIN_PUT_FLOAT_ARRAY:
    return put_array(machine, (int)arguments[0], arguments[1], &ir_float);
  case BUILTIN_PUT_STRING:
  case BUILTIN_PUT_FORMAT: return put_text(machine, service, arguments);
  case BUILTIN_START_TIME: sysy_start_time((int)arguments[0]); break;
  case BUILTIN_STOP_TIME: sysy_stop_time((int)arguments[0]); break;
  case SERVICE_FAULT: return fail_check(machine, arguments);
  case SERVICE_IS_STACK_FULL: *result = is_stack_full(machine, arguments); break;
  case SERVICE_LAST_SCAN: *result = sysy_scan_result; break;
  case SERVICE_PROBE: machine->settings->on_probe(machine->settings->observer, arguments); break;
  case SERVICE_IS_UNWATCHED: *result = false; break; // without threads, nothing is gained
  default: break;                                    // huge pages change no result
  }
  return true;
}
