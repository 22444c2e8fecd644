/*
 * Fields differ in their turns of phrase and their units as much as in their topics, so counts cannot tell
 * these words from those that explain a link. A word whose stem is a topic in some field, such as "host",
 * "attention" or "exciting", does not belong here.
 */
#include "core/evidence/empty_words.h"

#include "core/search/lookup.h"

static const char words[] =
    /* The prose of abstracts. */
    "accompanied achieved advances applications attributed avenue candidate class "
    "compounds conclusion confirmed considerable decades demonstrated discovered discovery evidence "
    "excellent exhibit exotic experimental explored extraordinary fascinating findings furthermore "
    "future herein high higher highest identify important improved indicate interest intriguing "
    "investigated materials measured members method methodology new newly nonetheless novel observed "
    "obtained offers opportunities outstanding paper paves performed platform playground plethora possess "
    "predicted present presumably principles prominent promising pronounced properties proposed prospects "
    "prototypical provide realized recently remarkable report results reveal show significant sizable "
    "sizeable strongest study successfully suggest superior technology underexplored unique unprecedented "
    "unusual using utilizing "
    /* Pieces of phrases and names. */
    "ab initio de der van von room ii iii iv vi "
    /* Units and variables. */
    "cm cm2 cm3 eV GHz GPa Hz kbar keV kg kHz kOe m2 meV mg MHz mJ mK ml mm mm2 mol MPa mV nm nm2 ns Oe "
    "Tesla um μeV μg μm wt b c d e f g h j k l m n o p q r s t u v w x y z";

HgStringSet
hg_empty_words(HgArena *arena, const HgCut *cut)
{
    HgStringSet keys = {0};
    uint32_t count;
    const HgForm *forms = hg_read_forms(arena, cut, hg_text(words), false, &count);

    for (uint32_t i = 0; i < count; i++)
        hg_intern(arena, &keys, forms[i].key);
    return keys;
}
