#include "core/train/token_text.h"

/* The parts take turns to get so many sentences, which are read at once. */
#define RUN_SENTENCES 64

HgTokenText
hg_token_text(HgArena *arena, uint32_t token_count, const HgSpillFile *spill)
{
    HgTokenText text = {arena, spill, hg_new0(arena, uint64_t, token_count), .token_count = token_count};

    hg_push(arena, &text.starts, 0);
    return text;
}

static void
spill_text(HgTokenText *text)
{
    text->spill->append(text->spill->file, (const char *) text->units.items,
                        text->units.count * sizeof(uint16_t));
    text->spilled_units += text->units.count;
    text->units.count = 0;
}

void
hg_add_sentence(HgTokenText *text, HgIds tokens)
{
    hg_reserve(text->arena, &text->units, 2 * (size_t) tokens.count);

    uint16_t *at = text->units.items + text->units.count;

    for (uint32_t i = 0; i < tokens.count; i++)
    {
        text->frequencies[tokens.items[i]]++;
        at = hg_pack_at(at, tokens.items[i]);
    }
    text->units.count = at - text->units.items;
    hg_push(text->arena, &text->starts, text->spilled_units + text->units.count);
    if (text->spill && text->units.count * sizeof(uint16_t) >= text->spill->min_length)
        spill_text(text);
}

static size_t
part_count(const HgTokenText *text)
{
    return text->spilled_units ? 1 + text->spilled_units * sizeof(uint16_t) / text->spill->min_length : 1;
}

size_t
hg_finish_text(HgTokenText *text)
{
    if (text->spilled_units)
        spill_text(text);
    return part_count(text);
}

static void
load_run(HgTokenText *text, size_t first, size_t end)
{
    const size_t *starts = text->starts.items;
    size_t units = starts[end] - starts[first];

    hg_poll();
    hg_reserve(text->arena, &text->units, units);
    text->spill->read(text->spill->file, starts[first] * sizeof(uint16_t), units * sizeof(uint16_t),
                      (char *) (text->units.items + text->units.count));
    for (size_t sentence = first; sentence < end; sentence++)
        hg_push(text->arena, &text->part_starts, text->units.count + starts[sentence + 1] - starts[first]);
    text->units.count += units;
}

size_t
hg_load_part(HgTokenText *text, size_t part)
{
    size_t count = text->starts.count - 1;

    if (text->spilled_units == 0)
        return count;
    text->units.count = text->part_starts.count = 0;
    hg_push(text->arena, &text->part_starts, 0);
    for (size_t first = part * RUN_SENTENCES; first < count; first += part_count(text) * RUN_SENTENCES)
        load_run(text, first, HG_MIN(first + RUN_SENTENCES, count));
    return text->part_starts.count - 1;
}
