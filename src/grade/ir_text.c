// The text is cut into tokens just finely enough to tell names from strings and comments.
#include "grade/ir_text.h"

#include "support/interner.h"
#include "support/map.h"
#include "support/vector.h"

#include <ctype.h>

// The keywords that compilers write and LLVM 14 lacks.
static const struct {
  const char *word;
  int version;
} NEWER_WORDS[] = {
    {"ptr", 15},
    {"memory", 16},
    {"nofpclass", 17},
    {"disjoint", 18},
    {"nneg", 18},
    {"range", 19},
    {"nusw", 19},
    {"#dbg_declare", 19},
    {"#dbg_value", 19},
    {"initializes", 19},
    {"samesign", 20},
    {"captures", 21},
    {"nocreateundeforpoison", 22},
};

static bool is_name_byte(char byte) {
  return isalnum((unsigned char)byte) || (byte && strchr("-$._", byte));
}

Text take_token(Text *text) {
  while ((*text = without_leading_space(*text)).length && text->bytes[0] == ';') take_line(text);
  const char *bytes = text->bytes;
  size_t end = text->length && bytes[0] && strchr("@%!#", bytes[0]);
  if (end < text->length && bytes[end] == '"') {
    const char *close = memchr(bytes + end + 1, '"', text->length - end - 1);
    end = close ? (size_t)(close - bytes) + 1 : text->length;
  } else {
    while (end < text->length && is_name_byte(bytes[end])) end++;
  }
  if (end == 0 && text->length) end = 1;
  *text = text_after(*text, end);
  return (Text){bytes, end};
}

int llvm_version_needed(Text ir) {
  // A module flag of this kind, as for "PIC Level", may be all that is new in a small program.
  enum { FIRST_WITH_MIN_FLAGS = 15 };
  int needed = text_contains(ir, "= !{i32 8, !\"") ? FIRST_WITH_MIN_FLAGS : 0;
  for (Text token; (token = take_token(&ir)).length;) {
    if (take_prefix(&ir, ":")) continue; // a label
    for (size_t i = 0; i < ARRAY_LENGTH(NEWER_WORDS); i++)
      if (NEWER_WORDS[i].word[0] == token.bytes[0] && NEWER_WORDS[i].version > needed &&
          text_equals(token, NEWER_WORDS[i].word))
        needed = NEWER_WORDS[i].version;
  }
  return needed;
}

// The name in a token like @name or @"name", if C could spell it too; otherwise it is empty.
static Text c_name_in(Text token, const char *sigil) {
  const Text none = {token.bytes, 0};
  if (!take_prefix(&token, sigil)) return none;
  if (take_prefix(&token, "\"") && token.length) token.length--;
  for (size_t i = 0; i < token.length; i++)
    if (!isalnum((unsigned char)token.bytes[i]) && token.bytes[i] != '_') return none;
  return token.length && isdigit((unsigned char)token.bytes[0]) ? none : token;
}

typedef struct {
  Interner interner;
  Map defined, fixed; // sets of names
  bool has_assembly;  // which may use any of them, inside a string
} Names;

static const Name *name_of(Names *names, Text name) {
  return intern(&names->interner, name.bytes, (uint32_t)name.length);
}

static void include(Names *names, Map *set, Text name) {
  if (name.length) map_put_number(set, name_of(names, name), true);
}

static void collect_names(Names *names, Text ir) {
  bool is_in_heading = false;
  for (Text token, previous = {"", 0}; (token = take_token(&ir)).length; previous = token) {
    names->has_assembly |= text_equals(token, "asm");
    if (text_equals(token, "define")) {
      is_in_heading = true;
    } else if (is_in_heading && token.bytes[0] == '@') {
      is_in_heading = false;
      include(names, &names->defined, c_name_in(token, "@"));
    } else if (text_equals(token, "=")) {
      // A comdat is tied to the definition of the same name.
      include(names, &names->fixed, c_name_in(previous, "$"));
      Text linkage = without_leading_space(ir);
      if (!take_prefix(&linkage, "extern"))
        include(names, &names->defined, c_name_in(previous, "@"));
    }
  }
}

void write_with_own_names(Buffer *out, Text ir) {
  Arena arena = {};
  Names names = {{.arena = &arena}, {.arena = &arena}, {.arena = &arena}, false};
  include(&names, &names.fixed, text_from("main"));
  collect_names(&names, ir);
  const char *unwritten = ir.bytes;
  for (Text token; (token = take_token(&ir)).length;) {
    Text name = c_name_in(token, "@");
    if (!name.length || names.has_assembly) continue;
    const Name *key = name_of(&names, name);
    if (!map_get(&names.defined, key) || map_get(&names.fixed, key)) continue;
    buffer_bytes(out, unwritten, (size_t)(name.bytes + name.length - unwritten));
    buffer_string(out, OWN_NAME_SUFFIX);
    unwritten = name.bytes + name.length;
  }
  buffer_bytes(out, unwritten, (size_t)(ir.bytes - unwritten));
  arena_free(&arena);
}
