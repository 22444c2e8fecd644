/*
 * Agreement is not transitive: J. agrees with both John and Jane. So given names are placed one at a time,
 * the most telling first, each with a person none of whose names it conflicts with.
 */
#include "core/corpus/namesakes.h"

#include "core/base/hash.h"
#include "core/base/sort.h"
#include "core/names/authors.h"
#include "core/words/unicode.h"

/* Among more given names than this, agreement means little and comparing all pairs costs much. */
#define CROWD 32

typedef struct Person
{
    uint64_t papers;
    /* Its commonest signature, as a place among the caller's. */
    uint32_t name;
    uint32_t number;
    bool conflicts;
} Person;

typedef struct Placed
{
    HgText given;
    uint32_t person;
} Placed;

struct HgNamesakes
{
    HgArena *arena;
    const HgCut *cut;
    HgStrings given;
    HgBuffer buffer;
    HG_VEC(HgKeyed) order;
    HG_VEC(Placed) placed;
    HG_VEC(Person) people;
    HgStrings spellings;
    HgIdVec names;
};

HgNamesakes *
hg_namesakes(HgArena *arena, const HgCut *cut)
{
    return hg_boxed(arena, HgNamesakes, {.arena = arena, .cut = cut});
}

static bool
starts_with_initial(HgText given)
{
    size_t end = 0;

    if (given.length)
        hg_next_character(given, &end);
    return end == given.length || given.bytes[end] == ' ';
}

/* Names before initials, longer before shorter. Xiao Gang and Xiaogang get one key. Spoils the buffer. */
static uint64_t
placing_key(HgBuffer *given)
{
    uint64_t initial = starts_with_initial(hg_buffer_text(given));
    size_t letters = 0;

    for (size_t i = 0; i < given->count; i++)
        if (given->items[i] != ' ')
            given->items[letters++] = given->items[i];
    given->count = letters;
    return initial << 63 | (uint64_t) (255 - HG_MIN(letters, 255)) << 55 |
           hg_hash(hg_buffer_text(given), 0) >> 9;
}

/* Returns how many different given names there are. */
static uint32_t
order_given_names(HgNamesakes *work, const HgSignature *signatures, uint32_t count)
{
    uint32_t different = 1;

    work->given.bytes.count = work->given.ends.count = work->order.count = 0;
    for (uint32_t i = 0; i < count; i++)
    {
        hg_poll();
        work->buffer.count = 0;
        hg_given_names(work->arena, &work->buffer, hg_key(work->cut, HG_SIGNATURE, signatures[i].id));
        hg_strings_add(work->arena, &work->given, hg_buffer_text(&work->buffer));
        hg_push(work->arena, &work->order, (HgKeyed){placing_key(&work->buffer), i});
    }
    hg_sort_keyed(work->arena, work->order.items, count);
    for (uint32_t i = 1; i < count; i++)
        different += work->order.items[i].key != work->order.items[i - 1].key;
    return different;
}

/* Of the people whom the name fits, the one who wrote more than half of their papers, or HG_NONE. */
static uint32_t
likely_person(HgNamesakes *work, HgText given)
{
    Person *people = work->people.items;
    uint32_t best = HG_NONE;
    uint64_t papers = 0;

    for (size_t i = 0; i < work->placed.count; i++)
    {
        Person *person = &people[work->placed.items[i].person];

        person->conflicts = person->conflicts || hg_given_names_conflict(given, work->placed.items[i].given);
    }
    for (uint32_t i = 0; i < work->people.count; i++)
    {
        if (!people[i].conflicts)
        {
            papers += people[i].papers;
            best = best == HG_NONE || people[i].papers > people[best].papers ? i : best;
        }
        people[i].conflicts = false;
    }
    return best != HG_NONE && 2 * people[best].papers > papers ? best : HG_NONE;
}

static bool
is_commoner(const HgCut *cut, HgSignature a, HgSignature b)
{
    if (a.papers != b.papers)
        return a.papers > b.papers;
    return hg_text_compare(hg_key(cut, HG_SIGNATURE, a.id), hg_key(cut, HG_SIGNATURE, b.id)) < 0;
}

static void
place_signatures(HgNamesakes *work, HgSignature *signatures, uint32_t count)
{
    bool crowded = order_given_names(work, signatures, count) > CROWD;
    uint32_t person = HG_NONE;

    work->people.count = work->placed.count = 0;
    for (uint32_t i = 0; i < count; i++)
    {
        uint32_t at = work->order.items[i].id;

        if (i == 0 || work->order.items[i].key != work->order.items[i - 1].key)
        {
            HgText given = hg_strings_get(&work->given, at);

            person = crowded ? HG_NONE : likely_person(work, given);
            if (person == HG_NONE)
            {
                person = (uint32_t) work->people.count;
                hg_push(work->arena, &work->people, (Person){.name = at});
            }
            hg_push(work->arena, &work->placed, (Placed){given, person});
        }

        Person *owner = &work->people.items[person];

        signatures[at].person = person;
        owner->papers += signatures[at].papers;
        if (at != owner->name && is_commoner(work->cut, signatures[at], signatures[owner->name]))
            owner->name = at;
    }
}

static void
number_by_name(HgNamesakes *work, HgSignature *signatures, uint32_t count)
{
    Person *people = work->people.items;

    work->spellings.bytes.count = work->spellings.ends.count = 0;
    for (size_t i = 0; i < work->people.count; i++)
        hg_strings_add(work->arena, &work->spellings,
                       hg_key(work->cut, HG_SIGNATURE, signatures[people[i].name].id));

    uint32_t *order = hg_strings_order(work->arena, &work->spellings);

    for (uint32_t number = 0; number < work->people.count; number++)
    {
        people[order[number]].number = number;
        hg_push(work->arena, &work->names, signatures[people[order[number]].name].id);
    }
    for (uint32_t i = 0; i < count; i++)
        signatures[i].person = people[signatures[i].person].number;
    hg_free(order);
}

HgIds
hg_split_namesakes(HgNamesakes *namesakes, HgSignature *signatures, uint32_t count)
{
    namesakes->names.count = 0;
    if (count == 1)
    {
        signatures[0].person = 0;
        hg_push(namesakes->arena, &namesakes->names, signatures[0].id);
    }
    else if (count > 1)
    {
        place_signatures(namesakes, signatures, count);
        number_by_name(namesakes, signatures, count);
    }
    return hg_ids(&namesakes->names);
}
