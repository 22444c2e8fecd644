/* Groups of formulas that are alike. Comparing through groups takes linear time, unlike through pairs. */
#include <math.h>

#include "core/base/hash.h"
#include "core/base/string_set.h"
#include "core/chemistry/formula.h"
#include "core/ranker/survey.h"

/* A formula with more is in no group. */
#define MAX_ELEMENTS 8
/* Mole fractions are compared in steps of one over this. */
#define FRACTION_STEPS 20

typedef struct Formula
{
    int count;
    /* By rising atomic number. */
    uint8_t elements[MAX_ELEMENTS];
    uint8_t fractions[MAX_ELEMENTS];
} Formula;

typedef struct Grouping
{
    HgArena *arena;
    HgArena *scratch;
    HgStringSet keys;
    HgListsWriter lists;
    HgLikeness likeness;
} Grouping;

static Formula
read_formula(HgText key)
{
    HgComposition composition;
    Formula formula = {0};

    hg_composition(key, &composition);
    for (int number = 1; number <= HG_ELEMENT_COUNT; number++)
    {
        if (!(composition.elements[number / 64] >> number % 64 & 1))
            continue;
        if (formula.count == MAX_ELEMENTS)
            return (Formula){0};
        formula.elements[formula.count] = (uint8_t) number;
        formula.fractions[formula.count++] =
            (uint8_t) lroundf(composition.fractions[number] * FRACTION_STEPS);
    }
    return formula;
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
join(Grouping *grouping, uint64_t set)
{
    const uint64_t key[] = {grouping->likeness, set};
    uint32_t group = hg_intern(grouping->scratch, &grouping->keys, (HgText){(const char *) key, sizeof key});

    hg_push(grouping->arena, &grouping->lists.items, group);
}

/* Two sets then meet if they differ by one member, added or replaced. */
static void
join_with_subsets(Grouping *grouping, const uint8_t *members, int count)
{
    uint64_t set = 0;

    for (int i = 0; i < count; i++)
        set += code(members[i]);
    if (count > 0)
        join(grouping, set);
    for (int i = 0; count > 2 && i < count; i++)
        join(grouping, set - code(members[i]));
}

static void
join_substitutions(Grouping *grouping, const Formula *formula)
{
    uint64_t sites[MAX_ELEMENTS];
    uint64_t set = 0;

    for (int i = 0; i < formula->count; i++)
        set += sites[i] = code(formula->elements[i] << 8 | formula->fractions[i]);
    for (int i = 0; formula->count > 1 && i < formula->count; i++)
        join(grouping, set - sites[i] + code(formula->fractions[i]));
}

static void
join_columns(Grouping *grouping, const Formula *formula)
{
    uint8_t columns[MAX_ELEMENTS];
    int count = 0;

    for (int i = 0; i < formula->count; i++)
    {
        columns[count] = (uint8_t) column_of(formula->elements[i]);
        count += !memchr(columns, columns[count], count);
    }
    join_with_subsets(grouping, columns, count);
}

static void
join_groups(Grouping *grouping, const Formula *formula)
{
    switch (grouping->likeness)
    {
        case HG_SAME_ELEMENT:
            for (int i = 0; i < formula->count; i++)
                join(grouping, formula->elements[i]);
            break;
        case HG_SAME_ELEMENT_PAIR:
            for (int i = 0; i < formula->count; i++)
                for (int j = 0; j < i; j++)
                    join(grouping, formula->elements[i] << 8 | formula->elements[j]);
            break;
        case HG_ONE_ELEMENT_APART:
            join_with_subsets(grouping, formula->elements, formula->count);
            break;
        case HG_SUBSTITUTION:
            join_substitutions(grouping, formula);
            break;
        default:
            join_columns(grouping, formula);
    }
}

HgLists
hg_group_formulas(HgArena *arena, const HgCut *cut)
{
    Grouping grouping = {.arena = arena, .scratch = hg_arena_create(arena), .lists = hg_lists_writer(arena)};

    for (uint32_t entity = 0; entity < cut->count[HG_ENTITY]; entity++)
    {
        Formula formula = read_formula(hg_key(cut, HG_ENTITY, entity));

        hg_poll();
        for (grouping.likeness = 0; grouping.likeness < HG_LIKENESS_COUNT; grouping.likeness++)
        {
            join_groups(&grouping, &formula);
            hg_end_list(arena, &grouping.lists);
        }
    }
    hg_arena_destroy(grouping.scratch);
    return hg_written_lists(&grouping.lists);
}
