// Arrays to which a loop does nothing but add, at places that cannot be predicted. Threads can
// share such a loop if it is cut into a few pieces, and each adds to a spare copy of its own.
#ifndef SYSYC_OPT_HISTOGRAMS_H
#define SYSYC_OPT_HISTOGRAMS_H

#include "analysis/dependence.h"

typedef struct {
  Inst *root;
  Inst *copies;    // a global that points to them; they hold zeros between forks
  uint32_t stride; // in copies, from one piece's to the next
} Histogram;

typedef struct {
  VECTOR(Histogram) arrays;
  uint32_t piece_count;
} Histograms;

// Lists those of the test's scope, and takes them out of the test. Gives none if all can be
// predicted.
Histograms find_histograms(DependenceTest *test);
// Adds the copies to the program, and to the test that they exist and will pay for their merging.
// Returns false if they never would, or take too much memory.
bool provide_copies(DependenceTest *test, Histograms *histograms);
// The copy for a piece, from the copy for the first.
Inst *build_own_copy(Builder *builder, const Histogram *histogram, Inst *first, Inst *piece);
Inst *build_first_copy(Builder *builder, const Histogram *histogram);
// Moves what the copies hold into the arrays.
void merge_copies(Builder *builder, const Histograms *histograms);

#endif
