/* The forms that one tokenizer has seen, and the tokens that stand for them until context has had its say. */
#ifndef HG_VOCABULARY_H
#define HG_VOCABULARY_H

#include "core/base/string_set.h"
#include "core/chemistry/material.h"
#include "core/chemistry/plausible.h"
#include "core/words/stem.h"

/* The id of a word's form, HG_CANDIDATE plus the id of a candidate, or punctuation. */
typedef uint32_t HgToken;

#define HG_CANDIDATE 0x80000000U

/* Tokens with nothing between them were parted by a space. */
enum
{
    HG_PUNCTUATION = 0x40000000,
    HG_HYPHEN,
    HG_PLUS,
    HG_SLASH,
    /* With no space after it. */
    HG_COLON,
    HG_COMMA,
    HG_OPEN,
    HG_CLOSE,
    HG_RELATION,
    HG_HYDRATE_DOT,
    /* The end of a sentence, or either end of the text. */
    HG_STOP
};

/* What a spelling looks like. These bits lie above those of HgRole. */
enum
{
    HG_CAPITALISED = 1 << 24,
    HG_NUMERAL = 1 << 25,
    /* Nothing but symbols and amounts, as in "2Cu3O7". */
    HG_FORMULA_PIECE = 1 << 26
};

typedef struct HgFormRecord
{
    /* Where its key starts. Its spelling follows. */
    uint32_t start;
    uint16_t key_length;
    uint16_t spelling_length;
    uint32_t roles : 28;
    uint32_t kind : 4;
    /* The token of a word. */
    HgToken token;
} HgFormRecord;

/* A word that may be a material, or the start of one. */
typedef struct HgCandidate
{
    uint32_t word;
    /* HG_NONE if it is no material by itself. */
    uint32_t entity;
    HgTrust trust;
    bool is_formula;
} HgCandidate;

typedef struct HgVocabulary
{
    HgArena *arena;
    HgStemmer *stemmer;
    /* By form id: the spelling, and for an entity a zero byte and its key. */
    HgStringSet identities;
    HG_VEC(HgFormRecord) forms;
    HgBuffer texts;
    HG_VEC(HgCandidate) candidates;
    /* The marked text of each formula, and its token. */
    HgStringSet formulas;
    HgIdVec formula_tokens;
    HgBuffer plain_word;
    HgBuffer spelling;
    HgBuffer identity;
} HgVocabulary;

extern HgToken hg_word_token(HgVocabulary *vocabulary, HgText spelling);

/* HG_NONE unless the marked text is a formula that is best kept in one piece. */
extern HgToken hg_formula_token(HgVocabulary *vocabulary, HgText marked);

/* The texts must not lie in the vocabulary's own forms. */
extern uint32_t hg_entity_form(HgVocabulary *vocabulary, HgText key, HgText spelling, HgFormKind kind);

static inline HgForm
hg_vocabulary_form(const HgVocabulary *vocabulary, uint32_t id)
{
    const HgFormRecord *record = &vocabulary->forms.items[id];
    const char *key = vocabulary->texts.items + record->start;

    return (HgForm){
        {key, record->key_length}, {key + record->key_length, record->spelling_length}, record->kind};
}

static inline bool
hg_is_punctuation(HgToken token)
{
    return (token & (HG_CANDIDATE | HG_PUNCTUATION)) == HG_PUNCTUATION;
}

/* NULL for any other token. It is valid until the next token is made. */
static inline const HgCandidate *
hg_candidate(const HgVocabulary *vocabulary, HgToken token)
{
    return token & HG_CANDIDATE ? &vocabulary->candidates.items[token & ~HG_CANDIDATE] : NULL;
}

/* The token must not be punctuation. */
static inline uint32_t
hg_token_word(const HgVocabulary *vocabulary, HgToken token)
{
    return token & HG_CANDIDATE ? hg_candidate(vocabulary, token)->word : token;
}

static inline uint32_t
hg_token_roles(const HgVocabulary *vocabulary, HgToken token)
{
    return hg_is_punctuation(token) ? 0 : vocabulary->forms.items[hg_token_word(vocabulary, token)].roles;
}

#endif
