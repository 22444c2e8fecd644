#include "core/corpus/memo.h"

#include "core/base/cache.h"

void *
hg_memo(HgArena *scratch, const HgCut *cut, HgMemoMaker make, const void *key, size_t key_size)
{
    HgBuffer name = {0};

    hg_reserve(scratch, &name, sizeof make + key_size);
    hg_append(scratch, &name, (const char *) &make, sizeof make);
    hg_append(scratch, &name, (const char *) key, key_size);

    void *result = hg_cache_find(cut->corpus->memos, hg_buffer_text(&name));

    if (!result)
    {
        /* It belongs to the caller until it is complete, so that an error leaves nothing behind. */
        HgArena *arena = hg_arena_create(scratch);
        uint64_t mark = hg_cache_mark();

        result = make(arena, cut, key);
        hg_cache_release(mark);
        hg_cache_keep(cut->corpus->memos, hg_buffer_text(&name), arena, result);
    }
    hg_free(name.items);
    return result;
}

typedef struct TextKey
{
    uint32_t years;
    uint32_t length;
    char bytes[];
} TextKey;

void *
hg_memo_of_text(HgArena *scratch, const HgCut *cut, HgMemoMaker make, HgText text)
{
    TextKey *key = hg_alloc(scratch, 1, sizeof *key + text.length);

    *key = (TextKey){cut->years, (uint32_t) text.length};
    memcpy(key->bytes, text.bytes, text.length);
    return hg_memo(scratch, cut, make, key, sizeof *key + text.length);
}

HgText
hg_memo_text(const void *key)
{
    return (HgText){((const TextKey *) key)->bytes, ((const TextKey *) key)->length};
}
