/* The words and formulas that may be materials, whatever stands around them. */
#ifndef HG_MATERIAL_CANDIDATES_H
#define HG_MATERIAL_CANDIDATES_H

#include "core/chemistry/material_words.h"
#include "core/chemistry/plausible.h"
#include "core/words/tokenizer.h"
#include "core/words/word_splitter.h"

typedef struct HgCandidate
{
    /* HG_NONE if it is no material by itself. */
    uint32_t entity;
    HgTrust trust;
    bool is_formula;
} HgCandidate;

/* The recogniser's state. */
typedef struct HgChemistry
{
    HgArena *arena;
    HgVocabulary *vocabulary;
    HG_VEC(HgCandidate) candidates;
    /* The marked text of each formula, and its token. */
    HgStringSet formulas;
    HgIdVec formula_tokens;
    HgBuffer spelling;
    HgBuffer member;
} HgChemistry;

/* HG_NONE unless the marked text is a formula that is best kept in one piece. */
extern HgToken hg_formula_token(HgChemistry *chemistry, HgText marked);

/* Parts of hg_chemistry. */
extern void hg_split_formulas(HgSplitter *splitter, HgText marked);
extern void hg_find_materials(void *state, HgIds tokens, HgTokenizerOptions options, HgSpans *spans);

/* NULL for any other token. It is valid until the next token is made. */
static inline const HgCandidate *
hg_candidate(const HgChemistry *chemistry, HgToken token)
{
    return token & HG_CANDIDATE ? &chemistry->candidates.items[token & ~HG_CANDIDATE] : NULL;
}

#endif
