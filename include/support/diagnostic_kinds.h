// Every kind of error and warning: X(enumerator, stable name, level, BUAA's letter or 0).
//
// The names appear in messages, in JSON and in -Wno-NAME, so they never change.
#ifndef SYSYC_SUPPORT_DIAGNOSTIC_KINDS_H
#define SYSYC_SUPPORT_DIAGNOSTIC_KINDS_H

#define DIAGNOSTIC_KINDS(X) X(ERROR_SYNTAX, "syntax", LEVEL_ERROR, 0)

#endif
