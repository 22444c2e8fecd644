/* Any bytes as a formula. A key is its own key. */
#include "fuzz.h"

#include "core/chemistry/formula.h"

void
fuzz(HgArena *arena, HgText input)
{
    uint8_t elements[HG_ELEMENT_COUNT];
    HgComposition composition;
    HgBuffer key = {0};
    HgBuffer again = {0};

    /* The keys of a forged corpus get here unchecked. */
    hg_composition(input, &composition);
    require(hg_material_elements(arena, input, elements) <= HG_ELEMENT_COUNT);
    if (!hg_formula_key(arena, &key, input))
        return;
    require(is_sql_text(hg_buffer_text(&key)));
    require(hg_formula_key(arena, &again, hg_buffer_text(&key)));
    require(hg_text_equal(hg_buffer_text(&key), hg_buffer_text(&again)));
}
