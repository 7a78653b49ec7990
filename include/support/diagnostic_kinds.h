// Every kind of error and warning: X(enumerator, stable name, level, BUAA's letter or 0).
//
// The names appear in messages, in JSON and in -Wno-NAME, so they never change.
#ifndef SYSYC_SUPPORT_DIAGNOSTIC_KINDS_H
#define SYSYC_SUPPORT_DIAGNOSTIC_KINDS_H

#define DIAGNOSTIC_KINDS(X)                                                                        \
  /* Characters and tokens. */                                                                     \
  X(ERROR_ENCODING, "encoding", LEVEL_ERROR, 0)                                                    \
  X(ERROR_STRAY_CHARACTER, "stray-character", LEVEL_ERROR, 0)                                      \
  X(ERROR_FULL_WIDTH, "full-width", LEVEL_ERROR, 0)                                                \
  X(ERROR_UNCLOSED_COMMENT, "unclosed-comment", LEVEL_ERROR, 0)                                    \
  X(ERROR_UNCLOSED_QUOTE, "unclosed-quote", LEVEL_ERROR, 0)                                        \
  X(ERROR_BAD_NUMBER, "bad-number", LEVEL_ERROR, 0)                                                \
  X(ERROR_INTEGER_TOO_LARGE, "integer-too-large", LEVEL_ERROR, 0)                                  \
  X(ERROR_BAD_CHARACTER, "bad-character", LEVEL_ERROR, 0)                                          \
  X(ERROR_BAD_ESCAPE, "bad-escape", LEVEL_ERROR, 0)                                                \
  X(ERROR_DIRECTIVE, "directive", LEVEL_ERROR, 0)                                                  \
  X(ERROR_SINGLE_LOGICAL, "single-logical", LEVEL_ERROR, 'a')                                      \
  /* Syntax. */                                                                                    \
  X(ERROR_SYNTAX, "syntax", LEVEL_ERROR, 0)                                                        \
  X(ERROR_MISSING_SEMICOLON, "missing-semicolon", LEVEL_ERROR, 'i')                                \
  X(ERROR_MISSING_PARENTHESIS, "missing-parenthesis", LEVEL_ERROR, 'j')                            \
  X(ERROR_MISSING_BRACKET, "missing-bracket", LEVEL_ERROR, 'k')                                    \
  X(ERROR_MISSING_BRACE, "missing-brace", LEVEL_ERROR, 0)                                          \
  X(ERROR_NESTED_ASSIGNMENT, "nested-assignment", LEVEL_ERROR, 0)                                  \
  X(ERROR_NOT_IN_SYSY, "not-in-sysy", LEVEL_ERROR, 0)                                              \
  X(ERROR_OTHER_DIALECT, "other-dialect", LEVEL_ERROR, 0)                                          \
  X(ERROR_PEDANTIC, "pedantic", LEVEL_ERROR, 0)                                                    \
  X(ERROR_LIMIT, "limit", LEVEL_ERROR, 0)                                                          \
  /* Names and declarations. */                                                                    \
  X(ERROR_REDEFINITION, "redefinition", LEVEL_ERROR, 'b')                                          \
  X(ERROR_UNDECLARED, "undeclared", LEVEL_ERROR, 'c')                                              \
  X(ERROR_CALL_BEFORE_DEFINITION, "call-before-definition", LEVEL_ERROR, 'c')                      \
  X(ERROR_NO_MAIN, "no-main", LEVEL_ERROR, 0)                                                      \
  X(ERROR_MAIN_SIGNATURE, "main-signature", LEVEL_ERROR, 0)                                        \
  X(ERROR_BAD_SPECIFIER, "bad-specifier", LEVEL_ERROR, 0)                                          \
  X(ERROR_ARRAY_LENGTH, "array-length", LEVEL_ERROR, 0)                                            \
  X(ERROR_CONST_WITHOUT_VALUE, "const-without-value", LEVEL_ERROR, 0)                              \
  X(ERROR_INITIALISER_SHAPE, "initialiser-shape", LEVEL_ERROR, 0)                                  \
  X(ERROR_EXCESS_INITIALISER, "excess-initialiser", LEVEL_ERROR, 0)                                \
  X(ERROR_NOT_CONSTANT, "not-constant", LEVEL_ERROR, 0)                                            \
  X(ERROR_UNDEFINED_CONSTANT, "undefined-constant", LEVEL_ERROR, 0)                                \
  /* Expressions. */                                                                               \
  X(ERROR_VOID_VALUE, "void-value", LEVEL_ERROR, 0)                                                \
  X(ERROR_ARRAY_AS_VALUE, "array-as-value", LEVEL_ERROR, 0)                                        \
  X(ERROR_NOT_AN_ARRAY, "not-an-array", LEVEL_ERROR, 0)                                            \
  X(ERROR_FLOAT_SUBSCRIPT, "float-subscript", LEVEL_ERROR, 0)                                      \
  X(ERROR_FLOAT_REMAINDER, "float-remainder", LEVEL_ERROR, 0)                                      \
  X(ERROR_MISPLACED_STRING, "misplaced-string", LEVEL_ERROR, 0)                                    \
  X(ERROR_TYPE_MISMATCH, "type-mismatch", LEVEL_ERROR, 'e')                                        \
  X(ERROR_ARGUMENT_COUNT, "argument-count", LEVEL_ERROR, 'd')                                      \
  X(ERROR_ARGUMENT_TYPE, "argument-type", LEVEL_ERROR, 'e')                                        \
  X(ERROR_FORMAT, "format", LEVEL_ERROR, 0)                                                        \
  X(ERROR_FORMAT_CHARACTER, "format-character", LEVEL_ERROR, 'a')                                  \
  X(ERROR_FORMAT_ARGUMENTS, "format-arguments", LEVEL_ERROR, 'l')                                  \
  /* Statements. */                                                                                \
  X(ERROR_NOT_ASSIGNABLE, "not-assignable", LEVEL_ERROR, 0)                                        \
  X(ERROR_ASSIGN_TO_CONST, "assign-to-const", LEVEL_ERROR, 'h')                                    \
  X(ERROR_OUTSIDE_LOOP, "outside-loop", LEVEL_ERROR, 'm')                                          \
  X(ERROR_BAD_CASE, "bad-case", LEVEL_ERROR, 0)                                                    \
  X(ERROR_REPEATED_CASE, "repeated-case", LEVEL_ERROR, 'n')                                        \
  X(ERROR_RETURN_WITH_VALUE, "return-with-value", LEVEL_ERROR, 'f')                                \
  X(ERROR_RETURN_WITHOUT_VALUE, "return-without-value", LEVEL_ERROR, 0)                            \
  X(ERROR_FINAL_RETURN, "final-return", LEVEL_ERROR, 'g')                                          \
  /* Warnings. */                                                                                  \
  X(WARN_MISSING_RETURN, "missing-return", LEVEL_WARNING, 0)                                       \
  X(WARN_DIVISION_BY_ZERO, "division-by-zero", LEVEL_WARNING, 0)                                   \
  X(WARN_OVERFLOW, "overflow", LEVEL_WARNING, 0)                                                   \
  X(WARN_ARRAY_BOUNDS, "array-bounds", LEVEL_WARNING, 0)                                           \
  X(WARN_UNINITIALISED, "uninitialised", LEVEL_WARNING, 0)                                         \
  X(WARN_FLOAT_TRUNCATION, "float-truncation", LEVEL_WARNING, 0)                                   \
  X(WARN_MATRIX_AS_ROW, "matrix-as-row", LEVEL_WARNING, 0)                                         \
  X(WARN_CONST_ARGUMENT, "const-argument", LEVEL_WARNING, 0)                                       \
  X(WARN_DOUBLE_SIGN, "double-sign", LEVEL_WARNING, 0)                                             \
  X(WARN_UNKNOWN_ESCAPE, "unknown-escape", LEVEL_WARNING, 0)                                       \
  X(WARN_EMPTY_BODY, "empty-body", LEVEL_WARNING, 0)                                               \
  X(WARN_UNUSED_VALUE, "unused-value", LEVEL_WARNING, 0)                                           \
  X(WARN_SELF_ASSIGNMENT, "self-assignment", LEVEL_WARNING, 0)                                     \
  X(WARN_CHAINED_COMPARISON, "chained-comparison", LEVEL_WARNING, 0)                               \
  X(WARN_BARE_OPERAND, "bare-operand", LEVEL_WARNING, 0)                                           \
  X(WARN_MISLEADING_INDENTATION, "misleading-indentation", LEVEL_WARNING, 0)                       \
  X(WARN_INFINITE_RECURSION, "infinite-recursion", LEVEL_WARNING, 0)                               \
  X(WARN_ENDLESS_LOOP, "endless-loop", LEVEL_WARNING, 0)                                           \
  X(WARN_SKIPPED_STEP, "skipped-step", LEVEL_WARNING, 0)                                           \
  X(WARN_UNUSED_FUNCTION, "unused-function", LEVEL_EXTRA_WARNING, 0)                               \
  X(WARN_UNUSED_PARAMETER, "unused-parameter", LEVEL_EXTRA_WARNING, 0)                             \
  X(WARN_UNREAD_VARIABLE, "unread-variable", LEVEL_EXTRA_WARNING, 0)                               \
  X(WARN_UNUSED_VARIABLE, "unused-variable", LEVEL_EXTRA_WARNING, 0)                               \
  X(WARN_UNREACHABLE_CODE, "unreachable-code", LEVEL_EXTRA_WARNING, 0)

#endif
