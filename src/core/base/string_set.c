#include "core/base/string_set.h"

#include "core/base/hash.h"
#include "core/base/sort.h"

uint32_t
hg_strings_add(HgArena *arena, HgStrings *strings, HgText text)
{
    if (text.length >= UINT32_MAX - strings->bytes.count)
        hg_fail(HG_PAST_LIMIT, "Use fewer papers.", "a list of names or terms is larger than 4 GB");
    hg_reserve(arena, &strings->ends, 1);
    hg_append(arena, &strings->bytes, text.bytes, text.length);
    strings->ends.items[strings->ends.count++] = (uint32_t) strings->bytes.count;
    return hg_strings_count(strings) - 1;
}

/* Seven bytes from depth on, then how many of them the text has, so that a prefix sorts first. */
static uint64_t
sort_key(HgText text, size_t depth)
{
    size_t length = HG_MIN(text.length - depth, 7);
    uint64_t key = length;

    for (size_t i = 0; i < length; i++)
        key |= (uint64_t) (uint8_t) text.bytes[depth + i] << (56 - 8 * i);
    return key;
}

/* Strings that agree on their first `depth` bytes. */
typedef struct Run
{
    uint32_t start;
    uint32_t count;
    size_t depth;
} Run;

uint32_t *
hg_strings_order(HgArena *arena, const HgStrings *strings)
{
    uint32_t count = hg_strings_count(strings);
    uint32_t *order = hg_new(arena, uint32_t, count);
    HgArena *scratch = hg_arena_create(arena);
    HgKeyed *items = hg_new(scratch, HgKeyed, count);
    HG_VEC(Run) pending = {0};

    for (uint32_t i = 0; i < count; i++)
        items[i].id = i;
    hg_push(scratch, &pending, (Run){0, count, 0});
    while (pending.count)
    {
        Run run = pending.items[--pending.count];
        HgKeyed *part = items + run.start;

        hg_poll();
        for (uint32_t i = 0; i < run.count; i++)
            part[i].key = sort_key(hg_strings_get(strings, part[i].id), run.depth);
        hg_sort_keyed(scratch, part, run.count);
        for (uint32_t first = 0, end = 0; first < run.count; first = end)
        {
            while (end < run.count && part[end].key == part[first].key)
                end++;
            if (end - first > 1 && (part[first].key & 0xFF) == 7)
                hg_push(scratch, &pending, (Run){run.start + first, end - first, run.depth + 7});
        }
    }
    for (uint32_t i = 0; i < count; i++)
        order[i] = items[i].id;
    hg_arena_destroy(scratch);
    return order;
}

/* The slot that holds the text, or the empty one where it belongs. */
static inline uint64_t *
find_slot(const HgStringSet *set, HgText text, uint32_t hash)
{
    for (size_t at = hash;; at++)
    {
        uint64_t *slot = &set->slots[at & (set->slot_count - 1)];

        if (!*slot ||
            (*slot >> 32 == hash && hg_text_equal(hg_strings_get(&set->strings, (uint32_t) *slot - 1), text)))
            return slot;
    }
}

static void
add_slots(HgArena *arena, HgStringSet *set)
{
    size_t slot_count = HG_MAX(set->slot_count * 2, 64);
    uint64_t *slots = hg_new0(arena, uint64_t, slot_count);

    for (size_t i = 0; i < set->slot_count; i++)
    {
        size_t at = set->slots[i] >> 32;

        if (!set->slots[i])
            continue;
        while (slots[at & (slot_count - 1)])
            at++;
        slots[at & (slot_count - 1)] = set->slots[i];
    }
    hg_free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
}

uint32_t
hg_intern(HgArena *arena, HgStringSet *set, HgText text)
{
    uint32_t hash = (uint32_t) hg_hash(text, 0);

    if (set->strings.ends.count * 2 >= set->slot_count)
        add_slots(arena, set);

    uint64_t *slot = find_slot(set, text, hash);

    if (!*slot)
        *slot = (uint64_t) hash << 32 | (hg_strings_add(arena, &set->strings, text) + 1);
    return (uint32_t) *slot - 1;
}

uint32_t
hg_string_set_find(const HgStringSet *set, HgText text)
{
    return set->slots ? (uint32_t) *find_slot(set, text, (uint32_t) hg_hash(text, 0)) - 1 : HG_NONE;
}
