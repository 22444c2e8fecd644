/* Materials that are named by a pattern, but not by a formula. */
#ifndef HG_DESIGNATIONS_H
#define HG_DESIGNATIONS_H

#include "core/chemistry/material.h"

/*
 * Reads the whole of a text without spaces: ZIF-8, NMC811, Ti-6Al-4V, Al-4wt.%Cu, (BPA)2PbBr4. The
 * atoms of `elements` are those that the material is known to have, with no meaning in their amounts.
 */
extern bool hg_read_designation(HgMaterial *material, HgFormula *elements, HgText text);

#endif
