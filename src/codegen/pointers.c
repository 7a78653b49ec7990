// --pointers=opaque: the same text with `ptr` for every pointer type.
//
//   %2 = load i32*, i32** %a.addr     becomes     %2 = load ptr, ptr %a.addr
//
// Working on finished text serves the program, the runtime and the output of an old clang alike.
#include "codegen/llvm.h"
#include "support/strings.h"

#include <ctype.h>

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || strchr("%._", character);
}

// Where the type that ends at `end` starts.
static size_t start_of_type(const char *text, size_t end) {
  if (is_name_character(text[end - 1])) {
    while (is_name_character(text[end - 1])) end--;
    return end;
  }
  int depth = 0;
  do {
    end--;
    depth += (strchr(")]>}", text[end]) != nullptr) - (strchr("([<{", text[end]) != nullptr);
  } while (depth > 0);
  // A list of parameters follows its result's type and a space.
  return text[end] == '(' ? start_of_type(text, end - 1) : end;
}

// The name of an intrinsic spells its pointer types too: `p0i8` is now `p0`. Returns its end.
static const char *put_intrinsic(Buffer *out, const char *name) {
  while (*name == '@' || is_name_character(*name)) {
    bool is_pointer = starts_with(name, "p0");
    buffer_bytes(out, name, is_pointer ? 2 : 1);
    name++;
    while (is_pointer && isalnum((unsigned char)*name)) name++;
  }
  return name;
}

void make_pointers_opaque(Buffer *text) {
  Buffer out = {};
  buffer_grow(&out, text->length);
  for (const char *next = buffer_text(text); *next;) {
    if (*next == '*') {
      out.length = start_of_type(out.bytes, out.length);
      buffer_string(&out, "ptr");
      next++;
      continue;
    }
    if (starts_with(next, "@llvm.")) {
      next = put_intrinsic(&out, next);
      continue;
    }
    size_t length = strcspn(next + 1, "*\";@") + 1;
    if (*next == '"') length = strcspn(next + 1, "\"") + 2;
    if (*next == ';') length = strcspn(next, "\n");
    buffer_bytes(&out, next, length);
    next += length;
  }
  buffer_free(text);
  *text = out;
}
