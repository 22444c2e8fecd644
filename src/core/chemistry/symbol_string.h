/* A formula's text as the parser reads it: one byte a character, and one spelling of each thing. */
#ifndef HG_SYMBOL_STRING_H
#define HG_SYMBOL_STRING_H

#include "core/chemistry/amount.h"

/* The longest formula, less its markup, and the longest key. */
#define HG_MAX_FORMULA_BYTES 250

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

/* One byte for each symbol that has several spellings. */
#define HG_DELTA_SIGN '#'
#define HG_DOT_SIGN '*'

/* It has no superscripts, round brackets only, the variables x, y and z, and two zeroes at its end. */
typedef struct HgSymbolString
{
    char text[HG_MAX_FORMULA_BYTES + 2];
    bool in_subscript[HG_MAX_FORMULA_BYTES + 2];
    int length;
} HgSymbolString;

/* Adds to the HgNotation bits. Returns false if the text has a character that no formula has. */
extern bool hg_load_symbols(HgSymbolString *string, HgText marked, unsigned *notation);

/* The number of the element whose symbol starts here, or 0. */
extern int hg_symbol_at(const HgSymbolString *string, int at, int *length);

/* The HgVariable bits of x, y and z, as far as the text has them. */
extern unsigned hg_written_variables(const HgSymbolString *string);

#endif
