// The rules only have to be right most of the time. Each program is examined, and one that has a
// fault, takes a liberty or needs a part that is ruled out is drawn again.
#include "grade/generator/generate.h"

#include "grade/generator/expand.h"
#include "grade/generator/habits.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/strings.h"

#define TOPIC_PREFIX "topic_"

enum {
  TRIES_OF_A_TOPIC = 24,
  TRIES_OF_A_KIND = 3, // of one alternative, or of one size of mixture
  MIXTURE_EVERY = 2,
  LARGEST_MIXTURE = 24, // topics
  STYLED_EVERY = 6,
};

// Some milliseconds, so that even an emulator takes no noticeable time.
static const Patience PATIENCE = {4000000, USUAL_WATCHED_STEPS};

static const char RULES[] = {
#embed "frame.rules" suffix(, )
#embed "topics.rules" suffix(, )
#embed "crossings.rules" suffix(, )
    '\0'};

struct Generator {
  Grammar grammar;
  const Dialect *dialect;
  Parts parts;
  uint64_t seed;
  Texts settings;
  Texts topics; // the names of those that the parts allow
};

static Sample draft(Arena *arena, const Generator *generator, uint64_t seed, const char *body) {
  Texts settings = {};
  VECTOR_EACH (const char *, setting, generator->settings) VECTOR_PUSH(arena, settings, *setting);
  VECTOR_PUSH(arena, settings, arena_format(arena, "main_body=%s", body));
  return expand_program(arena, &generator->grammar, seed, settings);
}

// A topic that has no alternative for these parts leaves main empty.
static bool draw(Arena *arena, const Generator *generator, uint64_t seed, const char *body,
                 Generated *drawn) {
  Sample sample = draft(arena, generator, seed, body);
  if (strcmp(sample.source, draft(arena, generator, seed, "").source) == 0) return false;
  if (seed % STYLED_EVERY == 0)
    sample.source = in_some_style(arena, sample.source, generator->parts, seed / STYLED_EVERY);
  if (dialect_has(generator->dialect, FEATURE_DIRECTIVES))
    sample.source = as_preprocessed(arena, generator->dialect, sample.source);
  drawn->specimen = examine(arena, generator->dialect, sample, PATIENCE);
  const Findings *findings = &drawn->specimen.findings;
  return !findings->fault && !findings->liberties &&
         !(parts_needed(&findings->traits) & ~generator->parts);
}

// Its alternatives take turns, so that none is left out by bad luck. One that will not do gives
// way.
static bool draw_topic(Arena *arena, const Generator *generator, uint64_t seed, const char *topic,
                       uint64_t turn, Generated *drawn) {
  drawn->topic = topic + strlen(TOPIC_PREFIX);
  for (int i = 0; i < TRIES_OF_A_TOPIC; i++) {
    const char *body = arena_format(arena, "$with(is_alone, yes) $nth(%llu, %s)",
                                    (unsigned long long)turn + i / TRIES_OF_A_KIND, topic);
    if (draw(arena, generator, hash_combine(seed, i), body, drawn)) return true;
  }
  return false;
}

static bool draw_mixture(Arena *arena, const Generator *generator, uint64_t seed, uint64_t size,
                         Generated *drawn) {
  drawn->topic = "mixture";
  for (uint64_t i = size * TRIES_OF_A_KIND; i >= TRIES_OF_A_KIND; i--) {
    const char *body = arena_format(arena, "$times(%d, $chapter)", (int)(i / TRIES_OF_A_KIND));
    if (draw(arena, generator, hash_combine(seed, i), body, drawn)) return true;
  }
  return false;
}

static void choose_topics(Arena *arena, Generator *generator) {
  Arena scratch = {};
  Buffer choice = {};
  VECTOR_EACH (const Rule, rule, generator->grammar.rules) {
    arena_reset(&scratch);
    if (!starts_with(rule->name, TOPIC_PREFIX) ||
        !draw_topic(&scratch, generator, 0, rule->name, 0, &(Generated){}))
      continue;
    buffer_format(&choice, "%s$%s", choice.length ? " | " : "", rule->name);
    VECTOR_PUSH(arena, generator->topics, rule->name);
  }
  VECTOR_PUSH(arena, generator->settings,
              arena_format(arena, "any_topic=$(%s)", buffer_text(&choice)));
  buffer_free(&choice);
  arena_free(&scratch);
}

Generator *make_generator(Arena *arena, const Dialect *dialect, Parts parts, uint64_t seed) {
  Generator *generator = ARENA_NEW(arena, Generator);
  *generator =
      (Generator){.grammar.arena = arena, .dialect = dialect, .parts = parts, .seed = seed};
  grammar_read(&generator->grammar, RULES);
  for (int i = 0; i < PART_COUNT; i++)
    if (parts >> i & 1)
      VECTOR_PUSH(arena, generator->settings, arena_format(arena, "has_%s=yes", part_name(i)));
  choose_topics(arena, generator);
  return generator;
}

uint32_t topic_count(const Generator *generator) {
  return generator->topics.count;
}

Generated generate(Arena *arena, const Generator *generator, uint64_t number) {
  uint64_t seed = hash_combine(hash_combine(generator->seed, 1), number);
  uint64_t count = generator->topics.count, round = number / count;
  Generated drawn;
  if (round && (number % count + round) % MIXTURE_EVERY == 0) {
    uint64_t size = 2 + seed % (2 * round < LARGEST_MIXTURE ? 2 * round : LARGEST_MIXTURE - 1);
    if (draw_mixture(arena, generator, seed, size, &drawn)) return drawn;
  }
  // The first topic needs no part, and never fails.
  for (uint64_t next = number;; next++)
    if (draw_topic(arena, generator, seed, generator->topics.items[next % count],
                   (round + 1) / MIXTURE_EVERY, &drawn))
      return drawn;
}
