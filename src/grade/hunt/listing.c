// Reads both texts into lines, and aligns them as diff would, but with credit for a near match.
#include "grade/hunt/listing.h"

#include "grade/ir_text.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_LINES = 1500, MOST_CHARACTERS = 120 };

typedef VECTOR(Line) Lines;

static bool is_among(Text word, const char *list) {
  for (const char *next = list; *next; next += strspn(next, " ")) {
    size_t length = strcspn(next, " ");
    if (length == word.length && memcmp(next, word.bytes, length) == 0) return true;
    next += length;
  }
  return false;
}

static Family family_of(Text opcode) {
  static const char *const MEMBERS[] = {
      [FAMILY_SUM] = "add sub mul shl or xor",
      [FAMILY_QUOTIENT] = "sdiv udiv srem urem ashr lshr and",
      [FAMILY_FLOAT] = "fadd fsub fmul fdiv fneg frem",
      [FAMILY_COMPARISON] = "icmp fcmp",
      [FAMILY_CONVERSION] = "sitofp uitofp fptosi fptoui zext sext trunc fpext fptrunc",
      [FAMILY_LAYOUT] = "alloca label }"};
  for (Family family = FAMILY_SUM; family <= FAMILY_LAYOUT; family++)
    if (is_among(opcode, MEMBERS[family])) return family;
  return FAMILY_OTHER;
}

// A float may be in decimal, or be the bits of a double.
static const char *plain_number(Arena *arena, Text token, Text *rest) {
  const char *text = text_copy(arena, token);
  if (take_prefix(rest, "+")) text = arena_format(arena, "%s+%ld", text, take_number(rest));
  double value = strtod(text, nullptr);
  uint64_t bits = strtoull(text, nullptr, 16);
  if (starts_with(text, "0x")) memcpy(&value, &bits, sizeof value);
  return arena_format(arena, "%.17g", value);
}

// Without the suffix for the types, as in @llvm.memset.p0i8.i64.
static const char *call_of(Arena *arena, Text callee) {
  const char *name = text_copy(arena, callee), *types = strstr(name, ".p0");
  return arena_format(arena, "call %.*s", (int)(types ? (size_t)(types - name) : callee.length),
                      name);
}

static void read_operands(Arena *arena, Line *line, Text rest) {
  Buffer constants = {};
  for (Text token; (token = take_token(&rest)).length && token.bytes[0] != '!';) {
    const char *constant = nullptr;
    if (text_equals(token, "align"))
      take_token(&rest);
    else if (token.bytes[0] == '%')
      VECTOR_PUSH(arena, line->used, text_copy(arena, token));
    else if (token.bytes[0] == '@' && line->operation == line->opcode &&
             strcmp(line->opcode, "call") == 0)
      line->operation = call_of(arena, token);
    else if (isdigit((unsigned char)token.bytes[token.length > 1 && token.bytes[0] == '-']))
      constant = plain_number(arena, token, &rest);
    else if (strchr("@\"", token.bytes[0]) || is_among(token, "true false undef poison"))
      constant = text_copy(arena, token);
    else if (text_equals(token, "zeroinitializer"))
      constant = "0";
    if (constant) buffer_format(&constants, "%s%s", constants.length ? " " : "", constant);
  }
  line->constants = finish_text(arena, &constants);
}

static Line read_line(Arena *arena, Text text, long number) {
  Line line = {.number = number};
  Text rest = text, word = take_token(&rest);
  bool is_global = word.bytes[0] == '@';
  if (take_prefix(&rest, ":")) {
    line.defined = arena_format(arena, "%%%s", text_copy(arena, word));
    word = text_from("label");
  } else if (word.bytes[0] == '%') {
    line.defined = text_copy(arena, word);
    take_token(&rest);
    word = take_token(&rest);
  }
  if (text_equals(word, "tail")) word = take_token(&rest);
  line.opcode = line.operation = is_global ? "global" : text_copy(arena, word);
  line.family = family_of(word);
  if (line.family == FAMILY_COMPARISON)
    line.operation = arena_format(arena, "%s %s", line.opcode, text_copy(arena, take_token(&rest)));
  read_operands(arena, &line, rest);
  if (text_equals(word, "br") && line.used.count == 1 && !*line.constants)
    line.family = FAMILY_LAYOUT;
  bool is_outer = is_global || is_among(word, "define label }");
  line.text =
      arena_format(arena, "%s%s", is_outer ? "" : "  ", printable(arena, text, MOST_CHARACTERS));
  return line;
}

static Lines read_lines(Arena *arena, Text ir) {
  static const char *const NOISE[] = {"declare",
                                      "attributes",
                                      "target",
                                      "source_filename",
                                      "!",
                                      "$",
                                      ";",
                                      "@__sysy",
                                      "@llvm.",
                                      "@stdin",
                                      "@stdout",
                                      "@stderr",
                                      "call void @llvm.dbg",
                                      "#dbg",
                                      nullptr};
  static const char *const RUNTIME[] = {" weak ", " linkonce", "@__sysy", nullptr};
  Lines lines = {};
  bool is_in_runtime = false;
  for (long number = 1; ir.length && lines.count < MOST_LINES; number++) {
    Text text = without_leading_space(take_line(&ir)), rest = text;
    if (take_prefix(&rest, "define ")) is_in_runtime = text_contains_any(text, RUNTIME);
    if (text.length && !is_in_runtime && !text_starts_with_any(text, NOISE)) {
      Line line = read_line(arena, text, number);
      VECTOR_PUSH(arena, lines, line);
    }
    if (text_equals(text, "}")) is_in_runtime = false;
  }
  return lines;
}

// What pairing them is worth; 0 if they have nothing in common.
static uint16_t likeness(const Line *a, const Line *b) {
  if (strcmp(a->operation, b->operation) == 0) {
    if (strcmp(a->opcode, "define") == 0 || strcmp(a->opcode, "}") == 0) return 12;
    return strcmp(a->constants, b->constants) == 0 ? 6 : 4;
  }
  if (a->family != b->family || a->family == FAMILY_LAYOUT || a->family == FAMILY_OTHER) return 0;
  return strcmp(a->constants, b->constants) == 0 ? 4 : 3;
}

Rows align_listings(Arena *arena, Text theirs, Text ours) {
  Lines left = read_lines(arena, theirs), right = read_lines(arena, ours);
  // The best worth of pairing the rest of each, from that position on.
  size_t width = right.count + 1;
  uint16_t *worth = ARENA_ARRAY(arena, uint16_t, (left.count + 1) * width);
  for (uint32_t i = left.count; i-- > 0;) {
    for (uint32_t j = right.count; j-- > 0;) {
      uint16_t *best = &worth[i * width + j];
      *best = best[width + 1] + likeness(&left.items[i], &right.items[j]);
      if (best[width] > *best) *best = best[width];
      if (best[1] > *best) *best = best[1];
    }
  }
  Rows rows = {};
  for (uint32_t i = 0, j = 0; i < left.count || j < right.count;) {
    const uint16_t *best = &worth[i * width + j];
    uint16_t gain =
        i < left.count && j < right.count ? likeness(&left.items[i], &right.items[j]) : 0;
    bool pairs = gain && *best == best[width + 1] + gain;
    bool takes_left = pairs || (i < left.count && *best == best[width]);
    Row row = {takes_left ? &left.items[i++] : nullptr,
               pairs || !takes_left ? &right.items[j++] : nullptr};
    VECTOR_PUSH(arena, rows, row);
  }
  return rows;
}
