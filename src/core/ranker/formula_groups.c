#include "core/ranker/formula_groups.h"

#include "core/base/hash.h"
#include "core/base/string_set.h"
#include "core/chemistry/formula.h"

/* A formula with more is in no group. */
#define MAX_ELEMENTS 8
/* Mole fractions are compared in steps of one over this. */
#define FRACTION_STEPS 20

typedef struct Grouping
{
    HgArena *arena;
    HgArena *scratch;
    HgStringSet keys;
    HgListsWriter lists;
    /* The formula at hand, by rising atomic number. */
    int count;
    uint8_t elements[MAX_ELEMENTS];
    uint8_t fractions[MAX_ELEMENTS];
} Grouping;

/* Returns the number of elements. */
static int
read_formula(Grouping *x, HgText key)
{
    HgComposition composition;
    int count = 0;

    hg_composition(key, &composition);
    for (int number = 1; number <= HG_ELEMENT_COUNT; number++)
    {
        if (!(composition.elements[number / 64] >> number % 64 & 1))
            continue;
        if (count == MAX_ELEMENTS)
            return 0;
        x->elements[count] = (uint8_t) number;
        x->fractions[count++] = (uint8_t) lroundf(composition.fractions[number] * FRACTION_STEPS);
    }
    return count;
}

/* Of the periodic table, with the f block in column 3. Hydrogen and oxygen are like no other element. */
static int
column_of(int number)
{
    static const int period_ends[] = {2, 10, 18, 36, 54, 86, HG_ELEMENT_COUNT};
    int period = 0;

    if (number == 1 || number == 8)
        return 18 + number;
    while (number > period_ends[period])
        period++;
    if (period > 0 && number - period_ends[period - 1] <= 2)
        return number - period_ends[period - 1];
    return HG_MAX(3, 18 - (period_ends[period] - number));
}

/* A set is the sum of its members' codes. */
static uint64_t
code(uint64_t member)
{
    return hg_random(&member);
}

static void
join(Grouping *x, uint64_t set)
{
    const uint64_t key[] = {x->lists.starts.count % HG_LIKENESSES, set};
    uint32_t group = hg_intern(x->scratch, &x->keys, (HgText){(const char *) key, sizeof key});

    hg_push(x->arena, &x->lists.items, group);
}

/* Two sets then meet if they differ by one member, added or replaced. */
static void
join_subsets(Grouping *x, const uint8_t *members, int count)
{
    uint64_t set = 0;

    for (int i = 0; i < count; i++)
        set += code(members[i]);
    if (count > 0)
        join(x, set);
    for (int i = 0; count > 2 && i < count; i++)
        join(x, set - code(members[i]));
}

static void
join_substitutions(Grouping *x)
{
    uint64_t sites[MAX_ELEMENTS] = {0};
    uint64_t set = 0;

    for (int i = 0; i < x->count; i++)
        set += sites[i] = code(x->elements[i] << 8 | x->fractions[i]);
    for (int i = 0; x->count > 1 && i < x->count; i++)
        join(x, set - sites[i] + code(x->fractions[i]));
}

static void
join_columns(Grouping *x)
{
    uint8_t columns[MAX_ELEMENTS];
    int count = 0;

    for (int i = 0; i < x->count; i++)
    {
        columns[count] = (uint8_t) column_of(x->elements[i]);
        count += !memchr(columns, columns[count], count);
    }
    join_subsets(x, columns, count);
}

static void
join_elements(Grouping *x)
{
    for (int i = 0; i < x->count; i++)
        join(x, x->elements[i]);
}

static void
join_pairs(Grouping *x)
{
    for (int i = 0; i < x->count; i++)
        for (int j = 0; j < i; j++)
            join(x, x->elements[i] << 8 | x->elements[j]);
}

#define JOIN(name, joining, ...) (joining), hg_end_list(arena, &x->lists);

HgLists
hg_group_formulas(HgArena *arena, const HgCut *cut)
{
    Grouping *x = &(Grouping){arena, hg_arena_create(arena), .lists = hg_lists_writer(arena)};

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
    {
        hg_poll();
        x->count = read_formula(x, hg_key(cut, HG_ENTITY, entity));
        HG_FORMULA_SIGNALS(JOIN)
    }
    hg_arena_destroy(x->scratch);
    return hg_written_lists(&x->lists);
}
