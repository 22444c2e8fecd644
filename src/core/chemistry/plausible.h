/* Whether a word that parses as a formula is meant as one: BCS, PI3K and NCs all parse. */
#ifndef HG_PLAUSIBLE_H
#define HG_PLAUSIBLE_H

#include "core/chemistry/formula_parser.h"

typedef enum HgTrust
{
    /* An acronym, a symbol or a fragment. */
    HG_TRUST_NEVER,
    /* Only in a text about batteries: LFP. */
    HG_TRUST_BATTERY,
    /* Only beside a cue or another material: CO, lead. */
    HG_TRUST_SUPPORTED,
    /* Unless it stands where the word would: In, As, He. */
    HG_TRUST_MID_SENTENCE,
    /* Unless it stands where a surname or a quantity would: Li, Ca. */
    HG_TRUST_SYMBOL,
    HG_TRUST_ALWAYS
} HgTrust;

/* The spelling is the formula's text less its marks. */
extern HgTrust hg_formula_trust(const HgFormula *formula, HgText spelling);

#endif
