// Probes: code that tells whether anything happens in the next few rounds of a `for`.
//
// A round is idle if it writes nothing, does not leave the loop, and changes no carried value. The
// probe is a `for` with independent rounds, which vectors can take.
#ifndef SYSYC_OPT_PROBE_H
#define SYSYC_OPT_PROBE_H

#include "opt/nest.h"

// Builds the probe of the loop's first PROBED_ROUNDS rounds, which it must have. Gives a `for`
// whose result is 0 only if all are idle, or null if it cannot tell or rounds are seldom idle.
Inst *build_probe(Context *context, Builder *builder, const Inst *loop);

#endif
