/*
 * A phrase is a row of slots, each with the tokens that may fill it. No positions are indexed: the terms'
 * lists of papers narrow the search to those with a token of every slot, and their text is then read. The
 * result is a memo, keyed by the phrase.
 */
#include "core/search/phrase.h"

#include "core/base/sort.h"
#include "core/search/lookup.h"

/* The key of a memo: this, the slots' starts, and their tokens, each slot's in ascending order. */
struct HgPhrase
{
    uint32_t slot_count;
    uint32_t tie;
    uint32_t starts[];
};

static HgIds
slot_tokens(const HgPhrase *phrase, uint32_t slot)
{
    return hg_list((HgLists){phrase->starts, phrase->starts + phrase->slot_count + 1}, slot);
}

static bool
holds(HgIds tokens, uint32_t token)
{
    return tokens.count == 1 ? tokens.items[0] == token : hg_index_of(tokens, token) != HG_NONE;
}

uint32_t
hg_tie(const HgCut *cut)
{
    uint32_t keyword = hg_find_key(cut, HG_KEYWORD, HG_TIE.key);

    return keyword == HG_NONE ? HG_NONE : hg_token(HG_KEYWORD, keyword);
}

uint32_t
hg_term_end(uint32_t tie, HgIds text, uint32_t start)
{
    uint32_t end = start + 1;

    while (end + 1 < text.count && text.items[end] == tie && hg_is_entity_token(text.items[start]))
        end += 2;
    return end;
}

/* An entity with words fills a slot for each word if they all fit, and otherwise one slot. */
uint32_t
hg_phrase_end(const HgPhrase *phrase, HgIds text, uint32_t start)
{
    uint32_t at = start;

    for (uint32_t slot = 0; slot < phrase->slot_count;)
    {
        at += slot > 0 && at < text.count && text.items[at] == phrase->tie;
        if (at >= text.count)
            return start;

        uint32_t end = hg_term_end(phrase->tie, text, at);
        uint32_t next = slot;
        bool is_named = false;

        for (; at < end && hg_is_entity_token(text.items[at]); at += 2)
            is_named |= holds(slot_tokens(phrase, slot), text.items[at]);
        for (; at < end && next < phrase->slot_count && holds(slot_tokens(phrase, next), text.items[at]);
             at += 2)
            next++;

        bool words_fit = next > slot && (at >= end || next == phrase->slot_count);

        if (!words_fit && !is_named)
            return start;
        at = words_fit ? at - 1 : end;
        slot = words_fit ? next : slot + 1;
    }
    return at;
}

static bool
occurs(const HgPhrase *phrase, HgIds text)
{
    HgIds first = slot_tokens(phrase, 0);

    for (uint32_t start = 0; start < text.count; start++)
    {
        if (!holds(first, text.items[start]))
            continue;
        hg_poll();
        if (hg_phrase_end(phrase, text, start) > start)
            return true;
    }
    return false;
}

/* Fillers narrow the search little, and keywords_per_paper leaves them no papers. */
static bool
narrows(const HgCut *cut, HgIds tokens)
{
    for (uint32_t i = 0; i < tokens.count; i++)
        if (hg_token_node(tokens.items[i]) == HG_KEYWORD && hg_fillers(cut)[hg_token_id(tokens.items[i])])
            return false;
    return true;
}

/* Counts for each paper the narrowing slots that it has a term of, without a miss. Returns their number. */
static uint16_t
count_slots(HgArena *arena, const HgCut *cut, const HgPhrase *phrase, uint16_t *slots_met)
{
    HgIdVec papers = {0};
    uint16_t needed = 0;

    for (uint32_t slot = 0; slot < phrase->slot_count; slot++)
    {
        HgIds tokens = slot_tokens(phrase, slot);

        if (!narrows(cut, tokens))
            continue;
        for (uint32_t i = 0; i < tokens.count; i++)
        {
            hg_poll();
            hg_term_papers(arena, cut, hg_token_node(tokens.items[i]), hg_token_id(tokens.items[i]), &papers);
            for (size_t at = 0; at < papers.count; at++)
                slots_met[papers.items[at]] += slots_met[papers.items[at]] == needed;
        }
        needed++;
    }
    return needed;
}

static void *
find_phrase(HgArena *arena, const HgCut *cut, const void *key)
{
    HgArena *scratch = hg_arena_create(arena);
    uint16_t *slots_met = hg_new0(scratch, uint16_t, cut->count[HG_PAPER]);
    uint16_t needed = count_slots(scratch, cut, key, slots_met);
    HgIdVec *found = hg_new0(arena, HgIdVec, 1);
    HgIdVec text = {0};

    for (uint32_t paper = 0; paper < cut->count[HG_PAPER]; paper++)
    {
        if (slots_met[paper] != needed)
            continue;
        hg_poll();
        hg_paper_tokens(scratch, cut, paper, &text);
        if (occurs(key, hg_ids(&text)))
            hg_push(arena, found, paper);
    }
    hg_arena_destroy(scratch);
    return found;
}

const HgPhrase *
hg_phrase(HgArena *scratch, const HgCut *cut, HgLists slots, uint32_t slot_count)
{
    HgIdVec key = {0};
    HgIdVec tokens = {0};

    hg_push(scratch, &key, slot_count);
    hg_push(scratch, &key, hg_tie(cut));
    hg_append(scratch, &key, slots.starts, slot_count + 1);
    for (uint32_t slot = 0; slot < slot_count; slot++)
    {
        HgIds given = hg_list(slots, slot);

        if (given.count == 0)
            return NULL;
        tokens.count = 0;
        hg_append(scratch, &tokens, given.items, given.count);
        hg_sort_unique(scratch, &tokens);
        hg_append(scratch, &key, tokens.items, tokens.count);
        key.items[3 + slot] = key.items[2 + slot] + (uint32_t) tokens.count;
    }
    return (const HgPhrase *) key.items;
}

HgIds
hg_phrase_papers(HgArena *scratch, const HgCut *cut, const HgPhrase *phrase)
{
    size_t numbers = phrase->slot_count + 1 + phrase->starts[phrase->slot_count];

    return hg_ids(hg_memo(scratch, cut, find_phrase, phrase, sizeof *phrase + numbers * sizeof(uint32_t)));
}
