/* A form is a term together with one spelling of it. Readers number forms by their encoded text. */
#ifndef HG_FORMS_H
#define HG_FORMS_H

#include "core/chemistry/chemistry.h"

typedef enum HgOrigin
{
    HG_TEXT_WORD = 'w',
    HG_LISTED_KEYWORD = 'l',
    /* These two are keyed as hypgen.formula keys them. */
    HG_MATERIAL = 'm',
    HG_SUPPLIED_FORMULA = 'n',
    /* Matched in any letter case, and keyed as it was first written. */
    HG_SUPPLIED_ENTITY = 's'
} HgOrigin;

typedef struct HgTermForm
{
    HgOrigin origin;
    /* Forms of entities, or of keywords, with one identity are one term. */
    HgText identity;
    HgText key;
    HgText spelling;
    HgText kind;
    /* The key of the material that a supplied entity is the name of, as Ca for Calcium, or empty. */
    HgText material;
} HgTermForm;

static inline bool
hg_is_entity_form(const HgTermForm *form)
{
    return form->origin != HG_TEXT_WORD && form->origin != HG_LISTED_KEYWORD;
}

/* Replaces what `out` held. */
extern void hg_encode_form(HgArena *arena, HgBuffer *out, const HgTermForm *form);
extern HgTermForm hg_decode_form(HgText encoded);

extern HgTermForm hg_text_form(HgForm form);

/* What these two return points into their arguments, the tokenizer and `buffer`. */
extern HgTermForm hg_listed_keyword_form(HgArena *arena, HgBuffer *buffer, HgText text);
extern HgTermForm hg_supplied_entity_form(HgArena *arena, HgBuffer *buffer, HgTokenizer *tokenizer,
                                          HgText text, HgText kind);

/* Fails if a term, a name or a kind is too long. */
extern void hg_check_length(const char *what, HgText text);

#endif
