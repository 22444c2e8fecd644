/*
 * The ranker reads only the most telling words of each paper. They give its topic as well as all do, and
 * are few enough for a connection to keep. The choice depends on no later year, so it serves every cut-off.
 */
#ifndef HG_WORDS_H
#define HG_WORDS_H

#include "core/corpus/corpus.h"

#define HG_WORDS_VERSION 1
#define HG_PAPER_WORDS 24

/* Words are numbered from 1, in the order in which they were first chosen. */
typedef struct HgWords
{
    /* HG_PAPER_WORDS for each paper with entities, ending in zeroes if it has fewer. */
    const uint16_t *rows;
    /* By keyword. */
    const uint16_t *numbers;
    /* More than any number in the rows. */
    uint32_t count;
} HgWords;

/* `papers` is how many have entities. Stored or a memo: valid until the SQL call returns. */
extern HgWords hg_words(HgArena *scratch, const HgCut *cut, uint32_t papers);

/* 0 if no paper has chosen it. */
static inline uint32_t
hg_word_of(const HgWords *words, uint32_t keyword)
{
    return words->numbers[keyword] < words->count ? words->numbers[keyword] : 0;
}

static inline const uint16_t *
hg_word_row(const HgWords *words, size_t doc)
{
    return words->rows + doc * HG_PAPER_WORDS;
}

static inline uint32_t
hg_word_count(const HgWords *words, size_t doc)
{
    uint32_t count = HG_PAPER_WORDS;

    /* Most rows are full. */
    while (count > 0 && hg_word_row(words, doc)[count - 1] == 0)
        count--;
    return count;
}

/* The result points into `room`. */
static inline HgIds
hg_word_list(const HgWords *words, size_t doc, uint32_t room[HG_PAPER_WORDS])
{
    for (int i = 0; i < HG_PAPER_WORDS; i++)
        room[i] = hg_word_row(words, doc)[i];
    return (HgIds){room, hg_word_count(words, doc)};
}

#endif
