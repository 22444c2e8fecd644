/* The grammar of chemical formulas. Whether a text that parses is meant as one is for plausible.h to say. */
#ifndef HG_FORMULA_PARSER_H
#define HG_FORMULA_PARSER_H

#include "core/chemistry/symbol_string.h"

/* How many symbols a formula may have, with repeats. */
#define HG_MAX_ATOMS 96

typedef struct HgAtom
{
    int element;
    HgAmount amount;
} HgAtom;

typedef struct HgFormula
{
    unsigned notation;
    /* The element that is written last. */
    int last_element;
    /* Each element once, in the order of writing, with a positive amount. */
    int count;
    HgAtom atoms[HG_MAX_ATOMS];
} HgFormula;

/* Reads the whole of a text from hg_marked_text. */
extern bool hg_parse_formula(HgFormula *formula, HgText marked);

/* NULL if the formula lacks the element. */
extern const HgAtom *hg_formula_atom(const HgFormula *formula, int element);

/* Whether the text, which lies between brackets, is a surface's Miller index such as 111 or 11-20. */
extern bool hg_is_miller_index(HgText marked);

#endif
