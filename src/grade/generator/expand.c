// A macro expander that chooses at random. Text is copied as it is, except for `$(a | b)`, which
// is one of its parts, and `$name`, which is a variable, a primitive or a rule.
//
// Parameters and `$let` are scoped lexically, so a block sees the names of the place where it was
// written. `$with` is scoped dynamically, which is how a loop tells its body about its counter.
#include "grade/generator/expand.h"

#include "grade/sample/lexemes.h"
#include "support/buffer.h"

#include <stdlib.h>

typedef struct Binding {
  const char *name, *text;
  bool is_block; // expanded at each use, in block_scope
  const struct Binding *block_scope, *outer;
} Binding;

typedef struct {
  const Grammar *grammar;
  Arena *arena;
  uint64_t random_state;
  uint32_t name_count;
  const Binding *dynamic;
  Buffer globals, definitions;
  VECTOR(Buffer) inputs;
} Expander;

// One use of a primitive. Its arguments are not yet expanded.
typedef struct {
  Expander *expander;
  const Binding **scope;
  const char **arguments;
} Call;

static const char *expand(Expander *expander, const Binding *scope, const char *text);

// SplitMix64, so that a seed means the same program with every libc.
static uint64_t random_below(Expander *expander, uint64_t bound) {
  uint64_t bits = expander->random_state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return (bits ^ (bits >> 31)) % bound;
}

static Binding *bind(Expander *expander, const Binding *outer, const char *name, const char *text) {
  Binding *binding = ARENA_NEW(expander->arena, Binding);
  *binding = (Binding){.name = name, .text = text, .outer = outer};
  return binding;
}

static const Binding *look_up(const Binding *binding, const char *name) {
  while (binding && strcmp(binding->name, name) != 0) binding = binding->outer;
  return binding;
}

static const char *argument(Call call, int position) {
  return expand(call.expander, *call.scope, call.arguments[position]);
}

static long long number_argument(Call call, int position) {
  const char *text = argument(call, position);
  char *end = nullptr;
  long long number = strtoll(text, &end, 10);
  if (end == text || *end) grammar_fault("not a number", text);
  return number;
}

static const char *number_text(Call call, long long number) {
  return arena_format(call.expander->arena, "%lld", number);
}

static const char *primitive_let(Call call) {
  *call.scope = bind(call.expander, *call.scope, call.arguments[0], argument(call, 1));
  return "";
}

static const char *primitive_with(Call call) {
  const char *value = argument(call, 1);
  call.expander->dynamic = bind(call.expander, call.expander->dynamic, call.arguments[0], value);
  return "";
}

static const char *primitive_same(Call call) {
  const char *left = argument(call, 0);
  return argument(call, strcmp(left, argument(call, 1)) == 0 ? 2 : 3);
}

static const char *primitive_below(Call call) {
  long long left = number_argument(call, 0);
  return argument(call, left < number_argument(call, 1) ? 2 : 3);
}

static const char *primitive_between(Call call) {
  long long low = number_argument(call, 0);
  long long count = number_argument(call, 1) - low + 1;
  if (count < 1) grammar_fault("empty range from", call.arguments[0]);
  return number_text(call, low + (long long)random_below(call.expander, (uint64_t)count));
}

static const char *primitive_sum(Call call) {
  long long left = number_argument(call, 0);
  return number_text(call, left + number_argument(call, 1));
}

static const char *primitive_product(Call call) {
  long long left = number_argument(call, 0);
  return number_text(call, left * number_argument(call, 1));
}

static const char *primitive_fresh(Call call) {
  const char *stem = argument(call, 0);
  return arena_format(call.expander->arena, "%s%u", stem, ++call.expander->name_count);
}

static const char *primitive_times(Call call) {
  const char *text = "";
  for (long long left = number_argument(call, 0); left > 0; left--)
    text = arena_format(call.expander->arena, "%s %s", text, argument(call, 1));
  return text;
}

static const char *primitive_inputs(Call call) {
  for (long long left = number_argument(call, 0); left > 0; left--)
    VECTOR_PUSH(call.expander->arena, call.expander->inputs, (Buffer){});
  return "";
}

static const char *primitive_input(Call call) {
  VECTOR_EACH (Buffer, input, call.expander->inputs)
    buffer_format(input, "%s\n", argument(call, 0));
  return "";
}

static const char *primitive_define(Call call) {
  buffer_string(&call.expander->definitions, argument(call, 0));
  return "";
}

static const char *primitive_global(Call call) {
  buffer_string(&call.expander->globals, argument(call, 0));
  return "";
}

static const char *primitive_line(Call call) {
  return arena_format(call.expander->arena, "\n%s\n", argument(call, 0));
}

static bool is_open(const Expander *expander, const Alternative *alternative) {
  VECTOR_EACH (const char *, need, alternative->needs) {
    bool is_negated = **need == '!';
    if ((look_up(expander->dynamic, *need + is_negated) != nullptr) == is_negated) return false;
  }
  return true;
}

static const char *primitive_nth(Call call) {
  const Rule *rule = grammar_find(call.expander->grammar, call.arguments[1]);
  if (!rule) grammar_fault("unknown rule", call.arguments[1]);
  Texts open = {};
  VECTOR_EACH (const Alternative, alternative, rule->alternatives)
    if (is_open(call.expander, alternative))
      VECTOR_PUSH(call.expander->arena, open, alternative->text);
  return open.count
             ? expand(call.expander, nullptr, open.items[number_argument(call, 0) % open.count])
             : "";
}

typedef struct {
  const char *name;
  uint32_t argument_count;
  const char *(*expand)(Call call);
} Primitive;

static const Primitive primitives[] = {
    {"let", 2, primitive_let},         {"with", 2, primitive_with},
    {"same", 4, primitive_same},       {"below", 4, primitive_below},
    {"between", 2, primitive_between}, {"sum", 2, primitive_sum},
    {"product", 2, primitive_product}, {"fresh", 1, primitive_fresh},
    {"input", 1, primitive_input},     {"define", 1, primitive_define},
    {"times", 2, primitive_times},     {"inputs", 1, primitive_inputs},
    {"global", 1, primitive_global},   {"line", 1, primitive_line},
    {"nth", 2, primitive_nth},
};

// Takes a bracketed list from the front of *rest.
static Texts take_list(Expander *expander, const char **rest, char separator) {
  *rest += strspn(*rest, " ");
  const char *open = *rest;
  if (*open != '(' && *open != '{') grammar_fault("expected a bracket at", open);
  *rest = closing_bracket(open) + 1;
  if (*open == '{') separator = '\0'; // a block is one piece
  return split_bracketed(expander->arena, open, separator);
}

static const char **take_arguments(Expander *expander, const char **rest, uint32_t count) {
  const char *start = *rest;
  Texts arguments = take_list(expander, rest, ',');
  if (arguments.count != count) grammar_fault("wrong number of arguments", start);
  return arguments.items;
}

static const char *choose_alternative(Expander *expander, const Rule *rule) {
  const char *chosen = "";
  uint32_t total = 0;
  VECTOR_EACH (const Alternative, alternative, rule->alternatives) {
    if (!is_open(expander, alternative)) continue;
    total += alternative->weight;
    if (random_below(expander, total) < alternative->weight) chosen = alternative->text;
  }
  return chosen;
}

static const char *expand_rule(Expander *expander, const Binding *scope, const Rule *rule,
                               const char **rest) {
  const Binding *inner = nullptr;
  if (rule->parameters.count) {
    const char **arguments = take_arguments(expander, rest, rule->parameters.count);
    for (uint32_t i = 0; i < rule->parameters.count; i++)
      inner =
          bind(expander, inner, rule->parameters.items[i], expand(expander, scope, arguments[i]));
  }
  if (rule->takes_block) {
    Binding *block = bind(expander, inner, "body", take_arguments(expander, rest, 1)[0]);
    block->is_block = true;
    block->block_scope = scope;
    inner = block;
  }
  return expand(expander, inner, choose_alternative(expander, rule));
}

// Expands what follows a `$`, and moves *rest past it.
static const char *expand_reference(Expander *expander, const Binding **scope, const char **rest) {
  if (**rest == '(') {
    Texts parts = take_list(expander, rest, '|');
    return expand(expander, *scope, parts.items[random_below(expander, parts.count)]);
  }
  size_t length = strspn(*rest, NAME_LETTERS);
  const char *name = arena_copy_text(expander->arena, *rest, length);
  *rest += length;

  const Binding *binding = look_up(*scope, name);
  if (!binding) binding = look_up(expander->dynamic, name);
  if (binding)
    return binding->is_block ? expand(expander, binding->block_scope, binding->text)
                             : binding->text;

  for (const Primitive *primitive = primitives; primitive < primitives + ARRAY_LENGTH(primitives);
       primitive++)
    if (strcmp(primitive->name, name) == 0)
      return primitive->expand(
          (Call){expander, scope, take_arguments(expander, rest, primitive->argument_count)});

  const Rule *rule = grammar_find(expander->grammar, name);
  if (!rule) grammar_fault("unknown name", name);
  return expand_rule(expander, *scope, rule, rest);
}

static const char *expand(Expander *expander, const Binding *scope, const char *text) {
  const Binding *dynamic_before = expander->dynamic;
  Buffer result = {};
  while (*text) {
    char next = *text++;
    if (next == '$')
      buffer_string(&result, expand_reference(expander, &scope, &text));
    else if (next != ' ' || result.length > 0)
      buffer_char(&result, next);
  }
  expander->dynamic = dynamic_before;
  const char *copy = arena_copy_text(expander->arena, buffer_text(&result), result.length);
  buffer_free(&result);
  return copy;
}

Sample expand_program(Arena *arena, const Grammar *grammar, uint64_t seed, Texts settings) {
  Expander expander = {.grammar = grammar, .arena = arena, .random_state = seed};
  VECTOR_EACH (const char *, setting, settings) {
    size_t length = strcspn(*setting, "=");
    const char *name = arena_copy_text(expander.arena, *setting, length);
    Binding *binding = bind(&expander, expander.dynamic, name, *setting + length + 1);
    binding->is_block = true;
    expander.dynamic = binding;
  }
  const char *rest = expand(&expander, nullptr, "$program"), *inputs = "";
  const char *source = arena_format(arena, "%s%s%s", buffer_text(&expander.globals),
                                    buffer_text(&expander.definitions), rest);
  buffer_free(&expander.globals);
  buffer_free(&expander.definitions);
  VECTOR_EACH (Buffer, input, expander.inputs) {
    inputs = arena_format(arena, "%s%s%s", inputs, *inputs ? "\n" : "", buffer_text(input));
    buffer_free(input);
  }
  return (Sample){lay_out(arena, source), inputs};
}
