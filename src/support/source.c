// Reads a source whole, and finds lines by binary search in a table built on first use.
#include "support/source.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_PIPE_CAPACITY = 64 << 10, USUAL_MEMORY_PER_SOURCE_BYTE = 24 };

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static Source *new_source(Arena *arena, const char *name, size_t capacity) {
  Source *source = ARENA_NEW(arena, Source);
  *source = (Source){
      .arena = arena, .name = name, .text = arena_allocate(arena, capacity + SOURCE_PADDING)};
  return source;
}

Source *source_from_text(Arena *arena, const char *name, const char *text, uint32_t length) {
  Source *source = new_source(arena, name, length);
  memcpy(source->text, text, length);
  source->length = length;
  return source;
}

static Source *too_large() {
  errno = EFBIG;
  return nullptr;
}

Source *source_read(Arena *arena, const char *name, int descriptor) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return nullptr;
  if (status.st_size > SOURCE_SIZE_LIMIT) return too_large();

  arena_expect(arena, (size_t)status.st_size * USUAL_MEMORY_PER_SOURCE_BYTE);

  // One spare byte lets a regular file reach its end without a copy.
  size_t capacity = status.st_size > 0 ? (size_t)status.st_size + 1 : FIRST_PIPE_CAPACITY;
  Source *source = new_source(arena, name, capacity);
  for (;;) {
    ssize_t count = read(descriptor, source->text + source->length, capacity - source->length);
    if (count == 0) return source;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return nullptr;
    source->length += (uint32_t)count;
    if (source->length > SOURCE_SIZE_LIMIT) return too_large();
    if (source->length < capacity) continue;
    capacity = capacity * 4 < SOURCE_SIZE_LIMIT ? capacity * 4 : SOURCE_SIZE_LIMIT + 1;
    source->text =
        memcpy(arena_allocate(arena, capacity + SOURCE_PADDING), source->text, source->length);
  }
}

uint32_t source_start(const Source *source) {
  size_t length = strlen(byte_order_mark);
  return strncmp(source->text, byte_order_mark, length) == 0 ? length : 0;
}

static const char *find_byte(const char *from, const char *end, char byte) {
  const char *found = memchr(from, byte, (size_t)(end - from));
  return found ? found : end;
}

static void index_lines(Source *source) {
  const char *line = source->text + source_start(source), *end = source->text + source->length;
  const char *next_lf = find_byte(line, end, '\n'), *next_cr = find_byte(line, end, '\r');
  for (;;) {
    VECTOR_PUSH(source->arena, source->line_starts, (uint32_t)(line - source->text));
    if (next_lf < line) next_lf = find_byte(line, end, '\n');
    if (next_cr < line) next_cr = find_byte(line, end, '\r');
    bool has_lone_cr = next_cr < next_lf && next_cr[1] != '\n';
    const char *line_end = has_lone_cr ? next_cr : next_lf;
    if (line_end == end) return;
    line = line_end + 1;
  }
}

uint32_t source_line_count(Source *source) {
  if (!source->line_starts.count) index_lines(source);
  return source->line_starts.count;
}

Position source_position(Source *source, uint32_t offset) {
  uint32_t low = 0, high = source_line_count(source);
  const uint32_t *starts = source->line_starts.items;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    if (starts[middle] <= offset)
      low = middle;
    else
      high = middle;
  }
  return (Position){low + 1, offset < starts[low] ? 1 : offset - starts[low] + 1};
}

PresumedPlace source_location(Source *source, uint32_t offset) {
  Position position = source_position(source, offset);
  uint32_t line_start = source->line_starts.items[position.line - 1];
  uint32_t low = 0, high = source->markers.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (source->markers.items[middle].offset < line_start)
      low = middle + 1;
    else
      high = middle;
  }
  if (!low) return (PresumedPlace){source->name, position.line, position.column};
  const LineMarker *marker = &source->markers.items[low - 1];
  uint32_t lines_since = position.line - source_position(source, marker->offset).line - 1;
  return (PresumedPlace){marker->name, marker->line + lines_since, position.column};
}

const char *source_main_name(const Source *source) {
  return source->markers.count ? VECTOR_LAST(source->markers).name : source->name;
}

Span source_line(Source *source, uint32_t line) {
  bool is_last = line == source_line_count(source);
  const uint32_t *starts = source->line_starts.items;
  Span span = {starts[line - 1], is_last ? source->length : starts[line]};
  if (span.end > span.begin && source->text[span.end - 1] == '\n') span.end--;
  if (span.end > span.begin && source->text[span.end - 1] == '\r') span.end--;
  return span;
}

static bool is_blank(char byte) {
  return byte == ' ' || byte == '\t';
}

Span source_blanks_before(const Source *source, uint32_t offset) {
  Span blanks = {offset, offset};
  while (blanks.begin && is_blank(source->text[blanks.begin - 1])) blanks.begin--;
  return blanks;
}

bool source_starts_line(const Source *source, uint32_t offset) {
  uint32_t begin = source_blanks_before(source, offset).begin;
  if (begin && (source->text[begin - 1] == '\n' || source->text[begin - 1] == '\r')) return true;
  return begin <= strlen(byte_order_mark) && begin == source_start(source);
}

Span source_indentation(Source *source, uint32_t offset) {
  Span blanks = source_line(source, source_position(source, offset).line);
  for (blanks.end = blanks.begin; is_blank(source->text[blanks.end]);) blanks.end++;
  return blanks;
}
