/* Writes a seeded, synthetic literature as CSV, for the demo, the tests and the benchmarks. */
#ifndef GENERATOR_H
#define GENERATOR_H

#include "core/base/hash.h"

#define TOPIC_COUNT 36
#define PAPER_MATERIALS 3

/* The next line of output. It holds the longest byline and abstract many times over. */
typedef struct Line
{
    char bytes[1 << 18];
    size_t length;
} Line;

typedef struct Formula
{
    char text[40];
} Formula;

/* Topics lie on a ring, related ones side by side. */
typedef struct Topic
{
    const char *properties[3];
    const char *materials[5];
} Topic;

/* What one paper is about. */
typedef struct Subject
{
    uint32_t topic;
    uint32_t material_count;
    Formula materials[PAPER_MATERIALS];
} Subject;

extern const Topic topics[TOPIC_COUNT];
extern uint64_t random_state;

static inline uint32_t
below(uint32_t bound)
{
    return hg_random_below(&random_state, bound);
}

static inline bool
chance(double probability)
{
    return hg_unit_interval(hg_random(&random_state)) < probability;
}

#define ANY(array) ((array)[below(HG_LENGTH(array))])

static inline void
put(Line *line, const char *text)
{
    size_t length = strlen(text);

    memcpy(line->bytes + line->length, text, length);
    line->length += length;
}

/* materials.c */
Formula draw_material(uint32_t topic);
Formula invent_material(void);
void record_material(uint32_t topic, const Formula *formula);

/* groups.c */
typedef struct Group Group;
Group *draw_group(uint32_t papers_this_year);
Subject next_subject(Group *group, uint32_t papers_so_far);
void put_authors(Line *line, const Group *group, uint32_t guests);

/* prose.c */
void prepare_words(void);
void put_invented_word(Line *line, uint64_t number, bool capital);
void put_title(Line *line, const Subject *subject);
void put_abstract(Line *line, const Subject *subject);

/* main.c */
void *resized(void *items, size_t count, size_t size);

#endif
