// The writer counts lines as it goes; here the text is cut to match.
#include "views/listing.h"

Listing list_module(Arena *arena, const Module *module, LlvmSettings settings) {
  Listing listing = {.facts.arena = arena};
  settings.listing = &listing.facts;
  write_llvm(module, &settings, &listing.text);

  listing.lines = ARENA_ARRAY(arena, Line, listing.facts.line_offsets.count);
  const char *rest = buffer_text(&listing.text);
  for (uint32_t i = 0; i < listing.facts.line_offsets.count; i++) {
    const char *end = rest + strcspn(rest, "\n");
    listing.lines[i] = (Line){rest, (size_t)(end - rest)};
    rest = *end ? end + 1 : end;
  }
  return listing;
}
