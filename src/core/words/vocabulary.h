/* The forms that one tokenizer has seen, and the tokens that stand for them until context has had its say. */
#ifndef HG_VOCABULARY_H
#define HG_VOCABULARY_H

#include "core/base/string_set.h"
#include "core/words/lexicon.h"
#include "core/words/recogniser.h"
#include "core/words/stem.h"

/* No key or spelling is longer, so that each fits in a B-tree entry. */
#define HG_MAX_TERM_BYTES 1000

typedef enum HgFormKind
{
    HG_FORM_WORD,
    /* A stop word or a number. It is a pure function of the key. */
    HG_FORM_FILLER,
    /* The kinds of entity: one that is read from its parts, such a part alone, and one known by name. */
    HG_FORM_ENTITY,
    HG_FORM_CONSTITUENT,
    HG_FORM_NAMED,
    /* See aliases.h. */
    HG_FORM_ALIAS
} HgFormKind;

/* One way of writing a term. */
typedef struct HgForm
{
    HgText key;
    /* As written, less its markup: "Superconductors", "Bi2Se3", "bismuth". */
    HgText spelling;
    HgFormKind kind;
} HgForm;

/* See keeps_words. */
#define HG_TIE ((HgForm){{"", 0}, {"", 0}, HG_FORM_FILLER})

/* The id of a word's form, punctuation, or HG_CANDIDATE plus the id of a word that may start an entity. */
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
    HG_MIDDLE_DOT,
    /* Makes a measure of the number before it: %, °. */
    HG_MEASURE_SIGN,
    /* The end of a sentence, or either end of the text. */
    HG_STOP
};

typedef struct HgFormRecord
{
    /* Where its key starts. Its spelling follows. */
    uint32_t start;
    uint16_t key_length;
    uint16_t spelling_length;
    uint32_t roles : 29;
    uint32_t kind : 3;
    /* The token of a word. */
    HgToken token;
} HgFormRecord;

struct HgVocabulary
{
    HgArena *arena;
    HgStemmer *stemmer;
    /* By form id: the spelling, and for an entity a zero byte and its key. */
    HgStringSet identities;
    HG_VEC(HgFormRecord) forms;
    HgBuffer texts;
    /* The word of each candidate. */
    HgIdVec candidates;
    /* The recogniser that has a say in what the words are, and its state. */
    const HgRecogniser *recogniser;
    void *state;
    HgBuffer plain_word;
    HgBuffer identity;
};

extern HgToken hg_word_token(HgVocabulary *vocabulary, HgText spelling);
extern HgToken hg_add_candidate(HgVocabulary *vocabulary, uint32_t word);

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

/* The token must not be punctuation. */
static inline uint32_t
hg_token_word(const HgVocabulary *vocabulary, HgToken token)
{
    return token & HG_CANDIDATE ? vocabulary->candidates.items[token & ~HG_CANDIDATE] : token;
}

static inline uint32_t
hg_token_roles(const HgVocabulary *vocabulary, HgToken token)
{
    return hg_is_punctuation(token) ? 0 : vocabulary->forms.items[hg_token_word(vocabulary, token)].roles;
}

#endif
