#include "core/chemistry/solids.h"

#include "core/chemistry/formula.h"
#include "core/words/unicode.h"

#define ONE(number) ((HgElementSet) 1 << (number))

#define H ONE(1)
#define C ONE(6)
#define N ONE(7)
#define METALLOIDS (ONE(5) | ONE(14) | ONE(32) | ONE(33))
#define LIGHT_HALOGENS (ONE(9) | ONE(17))
#define NOBLE_GASES (ONE(2) | ONE(10) | ONE(18) | ONE(36) | ONE(54) | ONE(86))
#define SOLID_NONMETALS (C | ONE(15) | ONE(16) | ONE(34) | ONE(53))
#define NONMETALS (SOLID_NONMETALS | H | N | ONE(8) | LIGHT_HALOGENS | ONE(35) | NOBLE_GASES)

HgElementSet
hg_element_set(HgArena *scratch, HgText material)
{
    HgArena *arena = hg_arena_create(scratch);
    uint8_t numbers[HG_ELEMENT_COUNT];
    HgElementSet elements = 0;

    for (size_t i = hg_material_elements(arena, material, numbers); i-- > 0;)
        elements |= ONE(numbers[i]);
    hg_arena_destroy(arena);
    return elements;
}

static bool
is_single(HgElementSet elements)
{
    return (elements & (elements - 1)) == 0;
}

HgElementSet
hg_named_element(HgArena *scratch, HgText name)
{
    name = hg_trim(name);

    int first = hg_byte_at(name, 0);
    int number = name.length > 2 ? 0
                                 : hg_element_number(hg_is_lower(first) ? first - 'a' + 'A' : first,
                                                     hg_to_lower((char) hg_byte_at(name, 1)));

    if (number > 0 && number <= HG_ELEMENT_COUNT)
        return ONE(number);

    HgElementSet elements = hg_element_set(scratch, name);

    return is_single(elements) ? elements : 0;
}

bool
hg_is_inorganic_solid(HgElementSet elements)
{
    if ((elements & (C | H)) == (C | H))
        return false;
    if (elements & ~(NONMETALS | METALLOIDS))
        return true;
    /* SiO2 and BN, but not SiH4 or BF3. */
    if (elements & METALLOIDS)
        return !(elements & (H | LIGHT_HALOGENS)) || elements & ~(METALLOIDS | H | LIGHT_HALOGENS);
    return elements == (C | N) || (is_single(elements) && elements & SOLID_NONMETALS);
}
