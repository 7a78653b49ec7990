// Records diagnostics and decides which are on. diagnostics_render.c writes them out.
#include "support/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
  const char *name;
  DiagnosticLevel level;
  char letter;
} kinds[] = {
#define X(kind, name, level, letter) {name, level, letter},
    DIAGNOSTIC_KINDS(X)
#undef X
};

// A message quotes names and types, which may be of any length.
enum { LONGEST_MESSAGE = 1000 };

const char *diagnostic_name(DiagnosticKind kind) {
  return kinds[kind].name;
}

DiagnosticLevel diagnostic_level(DiagnosticKind kind) {
  return kinds[kind].level;
}

char diagnostic_letter(DiagnosticKind kind) {
  return kinds[kind].letter;
}

bool diagnostic_settings_apply(DiagnosticSettings *settings, const char *option) {
  bool is_on = strncmp(option, "no-", strlen("no-")) != 0;
  const char *name = is_on ? option : option + strlen("no-");
  if (strcmp(name, "all") == 0) {
    settings->all_warnings = is_on;
    return true;
  }
  if (strcmp(name, "error") == 0) {
    settings->warnings_are_errors = is_on;
    return true;
  }
  for (size_t kind = 0; kind < ARRAY_LENGTH(kinds); kind++) {
    if (kinds[kind].level == LEVEL_ERROR || strcmp(name, kinds[kind].name) != 0) continue;
    settings->choices[kind] = is_on ? WARNING_ON : WARNING_OFF;
    return true;
  }
  return false;
}

bool diagnostic_is_enabled(const Diagnostics *diagnostics, DiagnosticKind kind) {
  const DiagnosticSettings *settings = &diagnostics->settings;
  if (kinds[kind].level == LEVEL_ERROR) return true;
  if (settings->no_warnings || settings->choices[kind] == WARNING_OFF) return false;
  return kinds[kind].level == LEVEL_WARNING || settings->all_warnings ||
         settings->choices[kind] == WARNING_ON;
}

[[gnu::format(printf, 2, 0)]] static const char *format_message(Arena *arena, const char *format,
                                                                va_list arguments) {
  char text[LONGEST_MESSAGE + 1];
  if (vsnprintf(text, sizeof text, format, arguments) > LONGEST_MESSAGE)
    memset(text + LONGEST_MESSAGE - strlen("..."), '.', strlen("..."));
  return arena_copy_text(arena, text, strlen(text));
}

[[gnu::format(printf, 5, 0)]] static Diagnostic *record(Diagnostics *diagnostics,
                                                        DiagnosticKind kind, uint32_t caret,
                                                        Span span, const char *format,
                                                        va_list arguments) {
  if (!diagnostic_is_enabled(diagnostics, kind) || diagnostics->error_count >= MOST_RECORDED_ERRORS)
    return nullptr;
  Diagnostic *diagnostic = ARENA_NEW(diagnostics->arena, Diagnostic);
  *diagnostic = (Diagnostic){
      .kind = kind,
      .is_error = kinds[kind].level == LEVEL_ERROR || diagnostics->settings.warnings_are_errors,
      .sequence = diagnostics->list.count,
      .caret = caret,
      .anchor = caret,
      .span = span,
      .message = format_message(diagnostics->arena, format, arguments),
  };
  diagnostics->has_true_error |= kinds[kind].level == LEVEL_ERROR;
  if (diagnostic->is_error)
    diagnostics->error_count++;
  else
    diagnostics->warning_count++;
  VECTOR_PUSH(diagnostics->arena, diagnostics->list, diagnostic);
  return diagnostic;
}

Diagnostic *diagnose(Diagnostics *diagnostics, DiagnosticKind kind, Span span, const char *format,
                     ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *diagnostic = record(diagnostics, kind, span.begin, span, format, arguments);
  va_end(arguments);
  return diagnostic;
}

Diagnostic *diagnose_at(Diagnostics *diagnostics, DiagnosticKind kind, uint32_t caret, Span span,
                        const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *diagnostic = record(diagnostics, kind, caret, span, format, arguments);
  va_end(arguments);
  return diagnostic;
}

void diagnostics_clear(Diagnostics *diagnostics) {
  diagnostics->list.count = diagnostics->error_count = diagnostics->warning_count = 0;
  diagnostics->has_true_error = false;
}

[[gnu::format(printf, 4, 0)]] static void add_note(Arena *arena, Diagnostic *diagnostic,
                                                   const Span *place, const char *format,
                                                   va_list arguments) {
  if (!diagnostic) return;
  DiagnosticNote *note = ARENA_NEW(arena, DiagnosticNote);
  note->message = format_message(arena, format, arguments);
  note->has_place = place != nullptr;
  if (place) note->span = *place;
  DiagnosticNote **last = &diagnostic->notes;
  while (*last) last = &(*last)->next;
  *last = note;
}

void diagnostic_note(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span,
                     const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_note(diagnostics->arena, diagnostic, &span, format, arguments);
  va_end(arguments);
}

void diagnostic_advise(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_note(diagnostics->arena, diagnostic, nullptr, format, arguments);
  va_end(arguments);
}

void diagnostic_fix(Diagnostic *diagnostic, Span span, const char *text) {
  if (!diagnostic) return;
  diagnostic->fix = text;
  diagnostic->fix_span = span;
}
