/* The grammar of chemical formulas. Whether a text that parses is meant as one is for plausible.h to say. */
#ifndef HG_FORMULA_PARSER_H
#define HG_FORMULA_PARSER_H

#include "core/chemistry/amount.h"

/* The longest formula, less its markup, and the longest key. */
#define HG_MAX_FORMULA_BYTES 250
/* How many symbols a formula may have, with repeats. */
#define HG_MAX_ATOMS 96

typedef struct HgAtom
{
    int element;
    HgAmount amount;
} HgAtom;

/* What the spelling had, beyond the composition. */
typedef enum HgNotation
{
    HG_HAS_AMOUNT = 1,
    HG_HAS_SUBSCRIPT = 2,
    HG_HAS_SUPERSCRIPT = 4,
    HG_HAS_CHARGE = 8,
    /* A mass number or an oxidation state. */
    HG_HAS_LABEL = 16,
    HG_HAS_WRITTEN_ONE = 32,
    HG_HAS_BRACKETED_AMOUNT = 64,
    HG_HAS_REPEAT = 128,
    HG_HAS_GROUP = 256,
    HG_HAS_ABBREVIATION = 512,
    /* The initials of an organic cation: MA, PEA. */
    HG_HAS_AMMONIUM = 1024,
    /* The Tx of an MXene. */
    HG_HAS_TERMINATION = 2048
} HgNotation;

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
