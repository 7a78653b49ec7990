// Respells a SysY source for C and C++ compilers, token by token: float literals get an `f`, and
// the program's names an underscore, which keeps them clear of keywords and of libc.
//
// The output of `sysyc --emit=c` would be unfair to the peers. It spells out wrapping and the order
// of evaluation, which a C programmer would not, and its constants are already folded.
#include "bench.h"

#include "grade/files.h"

#include <ctype.h>
#include <errno.h>

static const char KEPT_NAMES[] =
    " int float void const if else while break continue return getint getch getfloat getarray"
    " getfarray putint putch putfloat putarray putfarray putf starttime stoptime"
    " _sysy_starttime _sysy_stoptime ";

static bool is_name_byte(char byte) {
  return isalnum((unsigned char)byte) || byte == '_';
}

static const char *end_of_string(const char *quote) {
  const char *next = quote + 1;
  while (*next && *next != '"') next += next[0] == '\\' && next[1] ? 2 : 1;
  return *next ? next + 1 : next;
}

// Drops a comment, which C could read otherwise, and returns its end; or returns `text`.
static const char *skip_comment(const char *text) {
  if (strncmp(text, "//", 2) == 0) return text + strcspn(text, "\r\n");
  if (strncmp(text, "/*", 2) != 0) return text;
  const char *close = strstr(text + 2, "*/");
  return close ? close + 2 : strchr(text, '\0');
}

static const char *copy_number(const char *number, Buffer *out) {
  bool is_hexadecimal = number[0] == '0' && tolower((unsigned char)number[1]) == 'x';
  char exponent = is_hexadecimal ? 'p' : 'e';
  bool is_float = false;
  for (; is_name_byte(*number) || *number == '.'; number++) {
    bool starts_exponent = tolower((unsigned char)*number) == exponent;
    is_float |= starts_exponent || *number == '.';
    if (starts_exponent && (number[1] == '+' || number[1] == '-')) buffer_char(out, *number++);
    buffer_char(out, *number);
  }
  if (is_float) buffer_char(out, 'f');
  return number;
}

static const char *copy_name(Arena *arena, const char *name, Buffer *out) {
  int length = 0;
  while (is_name_byte(name[length])) length++;
  const char *spaced = arena_format(arena, " %.*s ", length, name);
  buffer_format(out, "%.*s%s", length, name, strstr(KEPT_NAMES, spaced) ? "" : "_");
  return name + length;
}

static void respell(Arena *arena, const char *text, Buffer *out) {
  while (*text) {
    const char *end = skip_comment(text);
    if (end != text) {
      buffer_char(out, ' ');
    } else if (isdigit((unsigned char)*text) || *text == '.') {
      end = copy_number(text, out);
    } else if (is_name_byte(*text)) {
      end = copy_name(arena, text, out);
    } else {
      end = *text == '"' ? end_of_string(text) : text + 1;
      // Outside strings and comments, only a byte order mark is not ASCII.
      if (isascii(*text)) buffer_bytes(out, text, (size_t)(end - text));
    }
    text = end;
  }
}

void lay_out_case(Bench *bench, const Case *test, bool hides_names) {
  Arena *arena = bench->arena;
  Buffer source = {}, as_c = {};
  bool is_read = load_file(arena_format(arena, "%s/peer.h", bench->peer_folder), &as_c) &&
                 load_file(test->source, &source);
  buffer_string(&as_c, hides_names ? "namespace {\n" : "");
  respell(arena, buffer_text(&source), &as_c);
  buffer_format(&as_c, "\n%sint main() { return main_(); }\n", hides_names ? "}\n" : "");
  if (!is_read || !save_file(arena_format(arena, "%s/case.sy", bench->folder), text_of(&source)) ||
      !save_file(arena_format(arena, "%s/case.c", bench->folder), text_of(&as_c)))
    cannot_grade("cannot copy '%s': %s", test->source, strerror(errno));
  buffer_free(&source);
  buffer_free(&as_c);
}
