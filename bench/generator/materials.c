/* Which materials a topic studies: the more papers one has, the more it attracts. */
#include <stdio.h>

#include "generator.h"

static HG_VEC(Formula) mentions[TOPIC_COUNT];

static const char *const cations[] = {"Li", "Na", "K",  "Rb", "Cs", "Mg", "Ca", "Sr", "Ba", "Y",  "La", "Ce",
                                      "Pr", "Nd", "Sm", "Eu", "Gd", "Tb", "Dy", "Er", "Yb", "Lu", "Bi", "Pb"};
static const char *const metals[] = {"Sc", "Ti", "V",  "Cr", "Mn", "Fe", "Co", "Ni", "Cu", "Zn", "Zr", "Nb",
                                     "Mo", "Ru", "Rh", "Pd", "Ag", "Cd", "Hf", "Ta", "Re", "Os", "Ir", "Pt"};
static const char *const anions[] = {"O", "O", "O", "S", "Se", "Te", "F", "Cl", "As", "Sb", "Si", "Ge"};

/* The amounts of cation, metal and anion in common crystal structures. */
static const int structures[][3] = {{1, 1, 1}, {1, 1, 2}, {1, 1, 3}, {1, 1, 4}, {1, 2, 2}, {1, 2, 4},
                                    {2, 1, 3}, {2, 1, 4}, {2, 2, 7}, {3, 2, 7}, {1, 4, 8}, {3, 5, 12}};

static void
add_element(Formula *formula, const char *symbol, int tenths)
{
    size_t used = strlen(formula->text);
    char *end = formula->text + used;
    size_t room = sizeof formula->text - used;

    if (tenths == 10)
        snprintf(end, room, "%s", symbol);
    else
        snprintf(end, room, "%s%g", symbol, tenths / 10.0);
}

/* Some sites are doped: shared between two elements. */
static void
add_site(Formula *formula, const char *element, const char *dopant, int amount)
{
    int doping = element != dopant && chance(0.3) ? 1 + (int) below(5) : 0;

    add_element(formula, element, 10 * amount - doping);
    if (doping)
        add_element(formula, dopant, doping);
}

Formula
invent_material(void)
{
    const int *amounts = ANY(structures);
    const char *cation = ANY(cations);
    const char *metal = ANY(metals);
    Formula formula = {0};

    add_site(&formula, cation, ANY(cations), amounts[0]);
    add_site(&formula, metal, ANY(metals), amounts[1]);
    add_element(&formula, ANY(anions), 10 * amounts[2]);
    return formula;
}

Formula
draw_material(uint32_t topic)
{
    Formula formula = {0};

    if (mentions[topic].count && chance(0.8))
        return mentions[topic].items[below((uint32_t) mentions[topic].count)];
    snprintf(formula.text, sizeof formula.text, "%s", ANY(topics[topic].materials));
    return formula;
}

void
record_material(uint32_t topic, const Formula *formula)
{
    size_t count = mentions[topic].count++;

    if (count == mentions[topic].capacity)
    {
        mentions[topic].capacity = 2 * count + 64;
        mentions[topic].items = resized(mentions[topic].items, mentions[topic].capacity, sizeof(Formula));
    }
    mentions[topic].items[count] = *formula;
}
