/* A form is a term together with one spelling of it. Readers number forms by their encoded text. */
#ifndef HG_FORMS_H
#define HG_FORMS_H

#include "core/text/tokenizer.h"

typedef enum HgOrigin
{
    HG_TEXT_WORD = 'w',
    HG_LISTED_KEYWORD = 'l',
    /* Keyed as hypgen.formula keys it. */
    HG_MATERIAL = 'm',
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
} HgTermForm;

static inline bool
hg_is_entity_form(const HgTermForm *form)
{
    return form->origin == HG_MATERIAL || form->origin == HG_SUPPLIED_ENTITY;
}

/* Replaces what `out` held. */
extern void hg_encode_form(HgArena *arena, HgBuffer *out, const HgTermForm *form);
extern HgTermForm hg_decode_form(HgText encoded);

extern HgTermForm hg_text_form(HgForm form);

/* What these two return points into their arguments and `buffer`. */
extern HgTermForm hg_listed_keyword_form(HgArena *arena, HgBuffer *buffer, HgText text);
extern HgTermForm hg_supplied_entity_form(HgArena *arena, HgBuffer *buffer, HgTokenizer *tokenizer,
                                          HgText text, HgText kind);

/* Fails if a term, a name or a kind is too long. */
extern void hg_check_length(const char *what, HgText text);

#endif
