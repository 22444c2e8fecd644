/*
 * Papers on the entity that say nearly what the property says: "thermopower" for thermoelectric.
 *
 * A near term is a word or phrase that seldom appears without the property. Counting every phrase in every
 * paper would take seconds, so two samples choose a few: one of the property's papers, and one of all. Those
 * few are then counted exactly. They depend on the property alone, and are kept for its other entities.
 */
#include "core/evidence/empty_words.h"
#include "core/evidence/evidence_search.h"
#include "core/search/lookup.h"
#include "core/search/spellings.h"

#define LONGEST_PHRASE 3
#define PROPERTY_SAMPLE 600
/* In runs of neighbouring papers, which lie together in a stored corpus. */
#define GENERAL_SAMPLE 4096
#define RUN 64
/* A near term is in this share of the property's papers, and in this many. */
#define LEAST_COVERAGE 0.02
#define LEAST_SHARED 3
/* This share of its papers mention the property, and this many times the share of all papers. */
#define LEAST_SHARE 0.25
#define LEAST_LIFT 5
/* Added to a term's papers, so that three of three count for less than thirty of thirty. */
#define DISCOUNT 5
#define COUNTED_TERMS 24
/* It takes this many papers to show that a term fails outside a longer one. */
#define LEAST_ALONE 30

typedef struct NearTerm
{
    uint32_t tokens[LONGEST_PHRASE];
    uint32_t length;
    double weight;
    HgIds papers;
} NearTerm;

typedef HG_VEC(NearTerm) NearTerms;

typedef struct Tally
{
    uint32_t seen_in;
    /* In the property's sample and in the general one. */
    uint32_t papers[2];
} Tally;

typedef struct Samples
{
    HgArena *arena;
    const HgCut *cut;
    const HgProperty *property;
    /* Each phrase is its tokens, as bytes. */
    HgStringSet phrases;
    HG_VEC(Tally) tallies;
    /* By keyword: whether a phrase that is common enough starts with it. */
    bool *starts_phrase;
    HgIdVec text;
    uint32_t visit;
} Samples;

static bool
is_word(const Samples *samples, uint32_t token)
{
    return token != HG_BREAK && token != samples->property->tie && hg_token_node(token) == HG_KEYWORD;
}

static void
count_phrase(Samples *samples, uint32_t phrase, int sample)
{
    if (phrase == samples->tallies.count)
        hg_push(samples->arena, &samples->tallies, (Tally){0});

    Tally *tally = &samples->tallies.items[phrase];

    tally->papers[sample] += tally->seen_in != samples->visit;
    tally->seen_in = samples->visit;
}

/* Only the property's sample adds phrases, and none that overlaps a mention of the property. */
static void
count_phrases(Samples *samples, uint32_t paper, int sample)
{
    const uint8_t *fillers = hg_fillers(samples->cut);

    hg_poll();
    hg_paper_tokens(samples->arena, samples->cut, paper, &samples->text);
    samples->visit++;

    uint32_t *text = samples->text.items;
    uint32_t count = (uint32_t) samples->text.count;

    for (uint32_t at = 0; sample == 0 && at < count; at++)
        for (uint32_t end = hg_mention_end(samples->property, hg_ids(&samples->text), at); end > at;)
            text[--end] = HG_BREAK;
    for (uint32_t start = 0; start < count; start++)
    {
        if (!is_word(samples, text[start]) || fillers[hg_token_id(text[start])] ||
            (sample == 1 && !samples->starts_phrase[hg_token_id(text[start])]))
            continue;
        for (uint32_t last = start;
             last < HG_MIN(count, start + LONGEST_PHRASE) && is_word(samples, text[last]); last++)
        {
            HgText key = {(const char *) (text + start), (last + 1 - start) * sizeof *text};
            uint32_t phrase = fillers[hg_token_id(text[last])] ? HG_NONE
                              : sample == 0 ? hg_intern(samples->arena, &samples->phrases, key)
                                            : hg_string_set_find(&samples->phrases, key);

            if (phrase != HG_NONE)
                count_phrase(samples, phrase, sample);
        }
    }
}

static NearTerm
term_of(const Samples *samples, uint32_t phrase)
{
    HgText key = hg_strings_get(&samples->phrases.strings, phrase);
    NearTerm term = {.length = (uint32_t) (key.length / sizeof(uint32_t))};

    memcpy(term.tokens, key.bytes, key.length);
    return term;
}

static double
least_weight(const HgCut *cut, const HgProperty *property)
{
    return HG_MAX(LEAST_SHARE, LEAST_LIFT * (double) property->papers.count / cut->count[HG_PAPER]);
}

/* The phrases that are likeliest to be near terms, the likeliest first. */
static HgKeyed *
sample_phrases(Samples *samples, size_t *count)
{
    HgIds papers = samples->property->papers;
    uint32_t all = samples->cut->count[HG_PAPER];
    uint32_t sizes[2] = {HG_MIN(papers.count, PROPERTY_SAMPLE), HG_MIN(all, GENERAL_SAMPLE)};
    double least = HG_MAX(LEAST_SHARED, LEAST_COVERAGE * sizes[0]);
    const uint32_t *word_papers = hg_paper_counts(samples->arena, samples->cut, HG_KEYWORD);
    HG_VEC(HgKeyed) order = {0};

    for (uint64_t i = 0; i < sizes[0]; i++)
        count_phrases(samples, papers.items[i * papers.count / sizes[0]], 0);
    for (uint32_t phrase = 0; phrase < samples->tallies.count; phrase++)
        if (samples->tallies.items[phrase].papers[0] >= least && term_of(samples, phrase).length > 1)
            samples->starts_phrase[hg_token_id(term_of(samples, phrase).tokens[0])] = true;
    for (uint64_t i = 0; i < sizes[1]; i++)
        count_phrases(samples, (uint32_t) (i / RUN * RUN * all / sizes[1] + i % RUN), 1);
    for (uint32_t phrase = 0; phrase < samples->tallies.count; phrase++)
    {
        const uint32_t *sampled = samples->tallies.items[phrase].papers;
        NearTerm term = term_of(samples, phrase);
        double shared = (double) sampled[0] * papers.count / sizes[0];
        double total = term.length == 1 ? word_papers[hg_token_id(term.tokens[0])]
                                        : (double) sampled[1] * all / sizes[1];
        double share = shared / (HG_MAX(total, shared) + DISCOUNT);

        /* Estimates err, so the bar is lower here. */
        if (sampled[0] >= least && share >= 0.75 * least_weight(samples->cut, samples->property))
            hg_push(samples->arena, &order, (HgKeyed){hg_descending_key(share * shared), phrase});
    }
    hg_sort_keyed(samples->arena, order.items, order.count);
    *count = order.count;
    return order.items;
}

static HgIds
term_papers(HgArena *arena, const HgCut *cut, const NearTerm *term)
{
    static const uint32_t starts[LONGEST_PHRASE + 1] = {0, 1, 2, 3};

    if (term->length > 1)
        return hg_phrase_papers(arena, cut,
                                hg_phrase(arena, cut, (HgLists){starts, term->tokens}, term->length));
    return hg_term_papers(arena, cut, HG_KEYWORD, hg_token_id(term->tokens[0]), &(HgIdVec){0});
}

/* Those of the ids that are among the others, or else those that are not. */
static HgIds
sift(HgArena *arena, HgIds ids, HgIds others, bool are_among)
{
    HgIdVec kept = {0};

    for (uint32_t i = 0; i < ids.count; i++)
        if ((hg_index_of(others, ids.items[i]) != HG_NONE) == are_among)
            hg_push(arena, &kept, ids.items[i]);
    return hg_ids(&kept);
}

/* As its newest paper spells it, since each word's commonest form may not fit: "band inverse". */
static HgText
spelt(HgArena *arena, const HgCut *cut, const NearTerm *term)
{
    HgIdVec text = {0};
    HgIdVec numbers = {0};
    HgBuffer words = {0};
    uint32_t paper = term->papers.items[term->papers.count - 1];
    size_t at = 0;

    hg_paper_tokens(arena, cut, paper, &text);
    while (at + term->length <= text.count &&
           memcmp(text.items + at, term->tokens, term->length * sizeof(uint32_t)) != 0)
        at++;
    if (at + term->length <= text.count && term->length > 1 && hg_has_spellings(cut))
        hg_paper_spellings(arena, cut, paper, text.count, &numbers);
    for (uint32_t i = 0; i < term->length; i++)
    {
        HgText name = hg_name(cut, HG_KEYWORD, hg_token_id(term->tokens[i]));
        HgText word =
            numbers.count ? hg_spelling_text(cut, hg_token_id(term->tokens[i]), numbers.items[at + i]) : name;

        /* Only the name has its letter case. */
        word = hg_text_equal(hg_folded(arena, name), word) ? name : word;
        hg_append(arena, &words, " ", i > 0);
        hg_append(arena, &words, word.bytes, word.length);
    }
    return hg_buffer_text(&words);
}

static bool
is_part_of(const NearTerm *part, const NearTerm *whole)
{
    for (uint32_t at = 0; at + part->length <= whole->length; at++)
        if (memcmp(whole->tokens + at, part->tokens, part->length * sizeof(uint32_t)) == 0)
            return true;
    return false;
}

static double
weight_of(HgArena *scratch, const HgProperty *property, HgIds papers)
{
    return (double) sift(scratch, papers, property->papers, true).count / (papers.count + DISCOUNT);
}

/* Part of a heavier term must hold up without it, as "merit" does not without "figure of merit". */
static void
drop_fragments(HgArena *scratch, const HgCut *cut, const HgProperty *property, NearTerms *terms)
{
    size_t kept = 0;

    for (size_t i = 0; i < terms->count; i++)
    {
        NearTerm term = terms->items[i];
        HgIds alone = term.papers;

        for (size_t heavier = 0; heavier < kept; heavier++)
            if (is_part_of(&term, &terms->items[heavier]))
                alone = sift(scratch, alone, terms->items[heavier].papers, false);
        if (alone.count < LEAST_ALONE || weight_of(scratch, property, alone) >= least_weight(cut, property))
            terms->items[kept++] = term;
    }
    terms->count = kept;
}

/* The heaviest first. */
static void *
find_near_terms(HgArena *arena, const HgCut *cut, const void *key)
{
    HgArena *scratch = hg_arena_create(arena);
    HgProperty property = hg_property(scratch, cut, hg_text(key));
    HgStringSet empty_words = hg_empty_words(scratch, cut);
    Samples samples = {scratch, cut, &property,
                       .starts_phrase = hg_new0(scratch, bool, cut->count[HG_KEYWORD])};
    NearTerms *terms = hg_new0(arena, NearTerms, 1);
    size_t count;
    const HgKeyed *likeliest = sample_phrases(&samples, &count);

    for (size_t i = 0; i < HG_MIN(count, COUNTED_TERMS); i++)
    {
        NearTerm term = term_of(&samples, likeliest[i].id);
        HgText last = hg_key(cut, HG_KEYWORD, hg_token_id(term.tokens[term.length - 1]));

        if (hg_string_set_find(&empty_words, last) != HG_NONE)
            continue;

        HgIds papers = term_papers(scratch, cut, &term);
        HgIdVec kept = {0};

        term.weight = weight_of(scratch, &property, papers);
        if (term.weight < least_weight(cut, &property))
            continue;
        hg_append(arena, &kept, papers.items, papers.count);
        term.papers = hg_ids(&kept);
        hg_push(arena, terms, term);
        for (size_t at = terms->count - 1; at > 0 && terms->items[at - 1].weight < term.weight; at--)
        {
            terms->items[at] = terms->items[at - 1];
            terms->items[at - 1] = term;
        }
    }
    drop_fragments(scratch, cut, &property, terms);
    hg_arena_destroy(scratch);
    return terms;
}

static HgText
key_of(const HgEvidenceSearch *search, const NearTerm *term)
{
    HgBuffer keys = {0};

    for (uint32_t i = 0; i < term->length; i++)
    {
        HgText key = hg_key(search->cut, HG_KEYWORD, hg_token_id(term->tokens[i]));

        hg_append(search->arena, &keys, " ", i > 0);
        hg_append(search->arena, &keys, key.bytes, key.length);
    }
    return hg_buffer_text(&keys);
}

void
hg_find_near_links(HgEvidenceSearch *search)
{
    HgArena *arena = search->arena;
    const HgProperty *property = &search->question->property;
    HgText text = hg_text_copy(arena, property->text);
    const NearTerms *terms = hg_memo(arena, search->cut, find_near_terms, text.bytes, text.length);
    bool *shown = hg_new0(arena, bool, search->cut->count[HG_PAPER]);

    for (uint32_t i = 0, rows = 0; i < terms->count && rows < search->k; i++)
    {
        const NearTerm *term = &terms->items[i];
        HgIds papers = sift(arena, search->entity_papers, term->papers, true);
        HgIdVec news = {0};

        /* A paper is shown once, and only if it does not link the pair outright. */
        for (uint32_t at = 0; at < papers.count; at++)
        {
            if (!shown[papers.items[at]] && !search->on_property[papers.items[at]])
                hg_push(arena, &news, papers.items[at]);
            shown[papers.items[at]] = true;
        }
        if (news.count == 0)
            continue;
        hg_add_evidence(search, (HgEvidence){HG_NEAR_LINK, HG_NONE, key_of(search, term),
                                             spelt(arena, search->cut, term), term->weight, hg_ids(&news),
                                             sift(arena, term->papers, property->papers, true)});
        rows++;
    }
    hg_free(shown);
}
