// Probes: code that tells whether anything happens in the next few rounds of a loop.
//
// A round is idle if it writes nothing, does not leave the loop, and changes no carried value but
// the induction variables. The probe is a `for` with independent rounds, which vectors can take.
#ifndef SYSYC_OPT_PROBE_H
#define SYSYC_OPT_PROBE_H

#include "opt/lanes.h"

// Builds the probe of PROBED_ROUNDS rounds, and returns a bool that is false only if all are idle.
// That is the constant true, with nothing built, if it cannot tell or rounds are seldom idle.
//
// A `for` must have that many rounds, and is probed from its start. A `loop` must carry nothing but
// induction variables, and is probed from `values`, which move by `steps`.
Inst *probe_for(PassContext *context, Builder *builder, const Inst *loop);
Inst *probe_loop(PassContext *context, Builder *builder, const Inst *loop, Inst *const *values,
                 Inst *const *steps);

#endif
