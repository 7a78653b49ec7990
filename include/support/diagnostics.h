// Errors and warnings: collected while the source is read, then written out in source order for a
// person, as JSON, or as the letters of BUAA's course.
//
//   Diagnostics diagnostics = {.arena = arena, .source = source, .settings = settings};
//   ... diagnose(&diagnostics, ERROR_SYNTAX, span, "expected '%s'", token) ...
//   diagnostics_render(&diagnostics, &text);
#ifndef SYSYC_SUPPORT_DIAGNOSTICS_H
#define SYSYC_SUPPORT_DIAGNOSTICS_H

#include "support/buffer.h"
#include "support/diagnostic_kinds.h"
#include "support/source.h"

typedef enum {
  LEVEL_ERROR,
  LEVEL_WARNING,
  LEVEL_EXTRA_WARNING, // only under -Wall or -WNAME
} DiagnosticLevel;

typedef enum {
#define X(kind, name, level, letter) kind,
  DIAGNOSTIC_KINDS(X)
#undef X
      DIAGNOSTIC_KIND_COUNT
} DiagnosticKind;

typedef enum { DIAGNOSTICS_HUMAN, DIAGNOSTICS_JSON, DIAGNOSTICS_BUAA } DiagnosticFormat;

typedef enum { WARNING_AS_USUAL, WARNING_ON, WARNING_OFF } WarningChoice;

enum {
  DEFAULT_ERROR_LIMIT = 20,
  MOST_RECORDED_ERRORS = 2000, // whatever the limit
};

// All zeros means plain text for a person, the usual warnings, and no limit on errors.
typedef struct {
  DiagnosticFormat format;
  bool colour;
  bool no_warnings;                       // -w
  bool warnings_are_errors;               // -Werror
  bool all_warnings;                      // -Wall
  uint32_t error_limit;                   // 0 for none; BUAA's format always lists every error
  uint8_t choices[DIAGNOSTIC_KIND_COUNT]; // a WarningChoice for each kind
} DiagnosticSettings;

// Applies what follows -W: `all`, `error`, `no-error`, `NAME` or `no-NAME`.
// Returns false if that is none of them.
bool diagnostic_settings_apply(DiagnosticSettings *settings, const char *option);

const char *diagnostic_name(DiagnosticKind kind);
DiagnosticLevel diagnostic_level(DiagnosticKind kind);
char diagnostic_letter(DiagnosticKind kind);

typedef struct DiagnosticNote {
  const char *message;
  bool has_place;
  Span span;
  struct DiagnosticNote *next;
} DiagnosticNote;

typedef struct {
  DiagnosticKind kind;
  bool is_error;
  uint32_t sequence; // orders the diagnostics of one place
  uint32_t caret;
  uint32_t anchor; // the place whose line BUAA's format gives
  Span span;       // underlined
  const char *message;
  const char *fix; // text to write in place of `fix_span`, or null
  Span fix_span;
  DiagnosticNote *notes;
} Diagnostic;

// Start one with the first three fields set and the others zero.
typedef struct {
  Arena *arena;
  Source *source;
  DiagnosticSettings settings;
  bool has_one_letter_a_line; // in BUAA's format
  bool has_true_error;        // one that is not a warning under -Werror
  uint32_t error_count, warning_count;
  VECTOR(Diagnostic *) list;
} Diagnostics;

// Whether a diagnostic of this kind would be kept; lets a costly analysis be skipped.
bool diagnostic_is_enabled(const Diagnostics *diagnostics, DiagnosticKind kind);

// Records a diagnostic, with its caret at the start of the span. Returns null if it is switched
// off or one too many; the functions that add to a diagnostic accept that.
[[gnu::format(printf, 4, 5)]]
Diagnostic *diagnose(Diagnostics *diagnostics, DiagnosticKind kind, Span span, const char *format,
                     ...);

// The same, with the caret on an operator or name inside the span.
[[gnu::format(printf, 5, 6)]]
Diagnostic *diagnose_at(Diagnostics *diagnostics, DiagnosticKind kind, uint32_t caret, Span span,
                        const char *format, ...);

// Forgets all that was recorded.
void diagnostics_clear(Diagnostics *diagnostics);

// Adds a note that points at another place, such as "declared here".
[[gnu::format(printf, 4, 5)]]
void diagnostic_note(Diagnostics *diagnostics, Diagnostic *diagnostic, Span span,
                     const char *format, ...);

// Adds a note that is advice alone.
[[gnu::format(printf, 3, 4)]]
void diagnostic_advise(Diagnostics *diagnostics, Diagnostic *diagnostic, const char *format, ...);

// Shows `text` as what to write in place of `span`; an empty span makes it an insertion.
void diagnostic_fix(Diagnostic *diagnostic, Span span, const char *text);

// Appends all diagnostics in the format of the settings. With none to show, JSON is an empty array
// and the other formats are empty. BUAA's format leaves out warnings and errors without a letter.
void diagnostics_render(Diagnostics *diagnostics, Buffer *out);

#endif
