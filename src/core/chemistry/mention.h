/* A stretch of tokens that may name a material, and a view of the tokens around it. */
#ifndef HG_MENTION_H
#define HG_MENTION_H

#include "core/chemistry/candidates.h"
#include "core/chemistry/material.h"

#define MAX_ACRONYMS 4

typedef struct Context
{
    HgChemistry *chemistry;
    HgVocabulary *vocabulary;
    HgIds tokens;
    /* Where the last accepted material and the last dopant end, and that material's form. */
    size_t material_end;
    size_t dopant_end;
    uint32_t last_material;
    /* Where the last mention ends, whether or not it was a material. */
    size_t done;
    /* Where the last list of substrates ends. */
    size_t substrates_end;
    /* The last few formulas that the text has defined as the initials of something else. */
    HgToken acronyms[MAX_ACRONYMS];
    size_t acronym_count;
    /* 1 if the text is about batteries, -1 if not, and 0 until that matters. */
    int on_batteries;
} Context;

/* The tokens from start up to end. */
typedef struct Mention
{
    size_t start;
    size_t end;
    uint32_t entity;
    HgTrust trust;
    bool is_formula;
} Mention;

/* The longest mention that holds the candidate at `at`. */
extern Mention hg_find_mention(Context *context, size_t at);

/* The tokens as they were written, or without their spaces. It is valid until the next call. */
extern HgText hg_spell(const Context *context, size_t start, size_t end, bool with_spaces);

/* With NULL or an empty key, the mention is of nothing. */
extern void hg_set_material(Context *context, Mention *mention, size_t end, const HgMaterial *material,
                            HgText spelling);

/* Tokens that may be one formula, which certainly goes on as far as `firm_end`. */
typedef struct Pieces
{
    size_t end;
    size_t firm_end;
} Pieces;

/* In pieces.c. */
extern Pieces hg_scan_pieces(const Context *context, size_t start);
/* Widens the mention of one token, either way, if it is a piece of a formula. */
extern bool hg_join_pieces(Context *context, Mention *mention);

/* In family.c. If the candidate at `at` starts the members of a family, appends them and returns their end.
 */
extern size_t hg_put_family(Context *context, HgSpans *spans, size_t at);

/* A place before the start wraps round, and so is beyond the end too. */
static inline HgToken
token_at(const Context *context, size_t at)
{
    return at < context->tokens.count ? context->tokens.items[at] : HG_STOP;
}

static inline uint32_t
roles_at(const Context *context, size_t at)
{
    return hg_token_roles(context->vocabulary, token_at(context, at));
}

static inline HgForm
word_at(const Context *context, size_t at)
{
    HgToken token = token_at(context, at);

    if (hg_is_punctuation(token))
        return (HgForm){hg_text(""), hg_text(""), HG_FORM_FILLER};
    return hg_vocabulary_form(context->vocabulary, hg_token_word(context->vocabulary, token));
}

static inline bool
key_is(const Context *context, size_t at, const char *keys)
{
    return hg_listed(keys, word_at(context, at).key);
}

/* NULL unless the token is a material in some context. */
static inline const HgCandidate *
material_at(const Context *context, size_t at)
{
    const HgCandidate *candidate = hg_candidate(context->chemistry, token_at(context, at));

    return candidate && candidate->entity != HG_NONE ? candidate : NULL;
}

static inline size_t
past_hyphen(const Context *context, size_t at)
{
    return at + (token_at(context, at) == HG_HYPHEN);
}

static inline bool
has_surface_index(const Context *context, size_t end)
{
    return token_at(context, end) == HG_OPEN && hg_is_miller_index(word_at(context, end + 1).spelling) &&
           token_at(context, end + 2) == HG_CLOSE;
}

#endif
