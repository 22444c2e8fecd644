/* The operators of a property: |, &, ! or -, brackets, and quotes round an exact spelling. */
#ifndef HG_EXPRESSION_H
#define HG_EXPRESSION_H

#include "core/base/common.h"

#define HG_MAX_PROPERTY_DEPTH 64

typedef struct HgOperand
{
    HgText text;
    bool is_quoted;
    /* Under an odd number of negations. */
    bool is_excluded;
} HgOperand;

typedef struct HgOperands
{
    /* Whether a text with operators in it is the name of one term, as the keyword "R&D" is. */
    bool (*is_name)(void *state, HgText text);
    /* Ascending, and valid until the next call. */
    HgIds (*papers)(void *state, HgOperand operand);
    void *state;
} HgOperands;

typedef struct HgMatches
{
    /* Ascending. */
    HgIds papers;
    /* Whether it took more than uniting the operands' papers. */
    bool is_narrowed;
} HgMatches;

/* Fails on bad or ambiguous syntax, and shows the place. */
extern HgMatches hg_evaluate_expression(HgArena *arena, HgText text, const HgOperands *operands);

#endif
