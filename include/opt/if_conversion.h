// If-conversion, which `structure` does for arithmetic and `if-convert` for memory as well.
#ifndef SYSYC_OPT_IF_CONVERSION_H
#define SYSYC_OPT_IF_CONVERSION_H

#include "opt/pass.h"

// Takes an `if` whose arms both end normally, and replaces it by selects if that pays. Unless
// `loop` is null, it is the loop that holds the `if`, and the arms may load and store.
bool convert_if(Context *context, Inst *branch, const Inst *loop);

#endif
