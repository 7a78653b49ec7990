// All rests on one figure: of the programs that have a set of traits, the share that fail.
#include "grade/hunt/ledger.h"

#include "grade/sample/lexemes.h"

#include <ctype.h>
#include <math.h>

enum {
  MOST_OBSERVATIONS = 10000,
  // After so many reductions with one result, a bug's traits are trusted whatever the figures say.
  ENOUGH_REDUCTIONS = 4,
  LEAST_EVIDENCE = 3, // failures, for a trait to be named
  SHORTEST_TELLING_WORD = 3,
};

// The share at which traits explain a failure, and how much of it shared traits must keep.
static const double CONVINCING = 0.6, NEARLY = 0.5;
static const double ALL_BUT_SURE = 0.85;

void observe(Ledger *ledger, const Traits *traits, Verdict verdict) {
  if (ledger->observations.count < MOST_OBSERVATIONS)
    VECTOR_PUSH(ledger->arena, ledger->observations, (Observation){*traits, verdict});
}

// ---- Symptoms.

// Wrong code may show in any of several ways, by the luck of the program.
static Verdict kind_of(Verdict verdict) {
  return verdict >= VERDICT_CRASH && verdict <= VERDICT_WRONG_EXIT_STATUS ? VERDICT_WRONG_OUTPUT
                                                                          : verdict;
}

static bool is_name_in(Lexemes lexemes, Text word) {
  while (word.length && ispunct((unsigned char)word.bytes[word.length - 1]) &&
         word.bytes[word.length - 1] != '_')
    word.length--;
  for (uint32_t i = 0; i < lexemes.count; i++)
    if (lexemes.items[i].kind == LEXEME_NAME && text_equals(word, lexemes.items[i].text))
      return true;
  return false;
}

static const char *gist_of(Arena *arena, const Result *result, const Lexemes programs[2]) {
  Buffer gist = {};
  for (const char *next = headline_of(arena, result); *next; next += strspn(next, " ")) {
    Text word = {next, strcspn(next, " ")};
    next += word.length;
    if (word.length >= SHORTEST_TELLING_WORD && !varies_with_case(word) &&
        !is_name_in(programs[0], word) && !is_name_in(programs[1], word))
      buffer_bytes(&gist, word.bytes, word.length);
  }
  return finish_text(arena, &gist);
}

bool fail_alike(const Failure *one, const Failure *other) {
  Verdict verdict = one->result.verdict;
  if (verdict != other->result.verdict) return false;
  if (verdict == VERDICT_WRONG_OUTPUT || verdict == VERDICT_WRONG_EXIT_STATUS) return true;
  Arena arena = {};
  const Lexemes programs[] = {split_code(&arena, one->specimen.sample.source),
                              split_code(&arena, other->specimen.sample.source)};
  bool is_alike = strcmp(gist_of(&arena, &one->result, programs),
                         gist_of(&arena, &other->result, programs)) == 0;
  arena_free(&arena);
  return is_alike;
}

// ---- Figures.

// Failures of other kinds are left out: they hide whether this kind would have shown.
static Suspect tally(const Ledger *ledger, const Traits *traits, Verdict kind) {
  Suspect tally = {};
  VECTOR_EACH (const Observation, seen, ledger->observations) {
    bool has_failed = kind_of(seen->verdict) == kind;
    if ((!has_failed && seen->verdict != VERDICT_PASSED) || !has_all_traits(&seen->traits, traits))
      continue;
    tally.tried++;
    tally.failed += has_failed;
  }
  return tally;
}

// As if one more had passed, so that one failure alone proves little.
static double share_of(Suspect tally) {
  return tally.failed / (tally.tried + 1.0);
}

static double guilt_of(const Ledger *ledger, const Traits *traits, Verdict kind) {
  return share_of(tally(ledger, traits, kind));
}

static Verdict kind_of_bug(const Bug *bug) {
  return kind_of(bug->failure.result.verdict);
}

bool is_doomed(const Ledger *ledger, const Traits *traits) {
  VECTOR_EACH (Bug *, bug, ledger->bugs)
    if (has_all_traits(traits, &(*bug)->traits) &&
        guilt_of(ledger, &(*bug)->traits, kind_of_bug(*bug)) >= ALL_BUT_SURE)
      return true;
  return false;
}

Bug *likely_cause(const Ledger *ledger, const Failure *failure) {
  Verdict kind = kind_of(failure->result.verdict);
  VECTOR_EACH (Bug *, each, ledger->bugs) {
    Bug *bug = *each;
    if (kind_of_bug(bug) == kind &&
        has_all_traits(&failure->specimen.findings.traits, &bug->traits) &&
        (kind == VERDICT_WRONG_OUTPUT || fail_alike(&bug->failure, failure)) &&
        (bug->reduced >= ENOUGH_REDUCTIONS || guilt_of(ledger, &bug->traits, kind) >= CONVINCING))
      return bug;
  }
  return nullptr;
}

// Reducing brings traits of its own, such as empty statements, and they are not the cause. Nor does
// it matter what runs, if the failure comes before that.
static Traits possible_causes(const Failure *reduced, const Failure *original) {
  Traits traits =
      traits_of_both(&reduced->specimen.findings.traits, &original->specimen.findings.traits);
  for (int i = 0; i < TRAIT_COUNT && reduced->result.verdict < VERDICT_CRASH; i++)
    if (traits.of[i]) traits.of[i] = WRITTEN;
  return traits;
}

// From 0 to about 1: how much of the explanation is kept by the traits that both have.
static double likeness(const Ledger *ledger, const Bug *known, const Bug *fresh) {
  if (known->clue && fresh->clue) return strcmp(known->clue, fresh->clue) == 0 ? INFINITY : 0;
  Verdict kind = kind_of_bug(known);
  if (kind != kind_of_bug(fresh)) return 0;
  if (memcmp(&known->traits, &fresh->traits, sizeof(Traits)) == 0) return INFINITY;
  Traits shared = traits_of_both(&known->traits, &fresh->traits);
  double best =
      fmax(guilt_of(ledger, &known->traits, kind), guilt_of(ledger, &fresh->traits, kind));
  double of_all = guilt_of(ledger, &(Traits){}, kind);
  // Where nearly all programs fail, no trait can explain much, and one bug is the best guess.
  if (best <= of_all) return of_all >= ALL_BUT_SURE;
  return (guilt_of(ledger, &shared, kind) - of_all) / (best - of_all);
}

Bug *enter_bug(Ledger *ledger, const Failure *reduced, const Failure *original, const char *clue) {
  Bug *fresh = ARENA_NEW(ledger->arena, Bug), *found = fresh;
  *fresh =
      (Bug){ledger->bugs.count + 1, *reduced, clue, .traits = possible_causes(reduced, original)};
  double best = NEARLY;
  VECTOR_EACH (Bug *, known, ledger->bugs) {
    double figure = likeness(ledger, *known, fresh);
    if (figure < best) continue;
    best = figure;
    found = *known;
  }
  if (found == fresh) VECTOR_PUSH(ledger->arena, ledger->bugs, fresh);
  // What two forms with one clue share may be too little to tell the bug by.
  Traits shared = traits_of_both(&found->traits, &fresh->traits);
  if (!clue || guilt_of(ledger, &shared, kind_of_bug(found)) >= CONVINCING) found->traits = shared;
  found->reduced++;
  return found;
}

Suspect prime_suspect(const Ledger *ledger, const Bug *bug) {
  Suspect prime = {};
  double of_all = guilt_of(ledger, &(Traits){}, kind_of_bug(bug));
  for (int trait = 0; trait < TRAIT_COUNT; trait++) {
    if (!bug->traits.of[trait]) continue;
    Traits alone = {};
    alone.of[trait] = bug->traits.of[trait];
    Suspect suspect = tally(ledger, &alone, kind_of_bug(bug));
    suspect.trait = trait;
    double share = share_of(suspect);
    if (suspect.failed >= LEAST_EVIDENCE && share >= CONVINCING && share * NEARLY > of_all &&
        share > share_of(prime))
      prime = suspect;
  }
  return prime;
}
