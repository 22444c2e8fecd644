#include "core/words/lexicon.h"

#include <pthread.h>

#include "core/base/hash.h"
#include "core/words/unicode.h"

/* The lists are fixed, and a unit test finds each of their words. */
#define MAX_ENTRIES 4096
#define SLOT_COUNT (2 * MAX_ENTRIES)
#define MAX_WORD_BYTES 48

static HgLexeme entries[MAX_ENTRIES];
static uint16_t entry_count;
/* The place of an entry plus 1, or 0. */
static uint16_t slots[SLOT_COUNT];
static pthread_once_t table_filled = PTHREAD_ONCE_INIT;

static uint16_t *
find_slot(HgText word)
{
    for (uint64_t at = hg_hash(word, 0);; at++)
    {
        uint16_t *slot = &slots[at % SLOT_COUNT];

        if (!*slot || hg_text_equal(word, (HgText){entries[*slot - 1].word, entries[*slot - 1].word_length}))
            return slot;
    }
}

static HgLexeme *
add_word(HgText word, uint32_t roles)
{
    uint16_t *slot = find_slot(word);

    if (!*slot)
    {
        entries[entry_count] =
            (HgLexeme){.word = word.bytes, .meaning = "", .word_length = (uint8_t) word.length};
        *slot = ++entry_count;
    }
    entries[*slot - 1].roles |= roles;
    return &entries[*slot - 1];
}

static void
add_definition(HgText definition, uint32_t roles)
{
    HgText name = {definition.bytes, strcspn(definition.bytes, "=")};
    HgLexeme *entry = add_word(name, roles);

    entry->meaning = name.bytes + name.length + 1;
    entry->meaning_length = (uint8_t) (definition.length - name.length - 1);
    for (size_t at = 0, length; at < name.length; at += length + 1)
    {
        length = strcspn(name.bytes + at, " =");
        if (length < name.length)
            add_word(hg_slice(name, at, at + length), at ? HG_NAME_TAIL : HG_NAME_HEAD);
    }
}

static void
add_lists(const HgWordList *lists)
{
    for (; lists->words; lists++)
    {
        bool has_meanings = strchr(lists->words, '=');

        for (const char *at = lists->words; *at; at += strspn(at, "; "))
        {
            HgText item = {at, strcspn(at, has_meanings ? ";" : " ")};

            if (has_meanings)
                add_definition(item, lists->roles);
            else
                add_word(item, lists->roles);
            at += item.length;
        }
    }
}

static void
fill_table(void)
{
    add_lists(hg_lexicon_lists);
    add_lists(hg_material_words_lists);
}

const HgLexeme *
hg_lookup(HgText word)
{
    if (word.length > MAX_WORD_BYTES)
        return NULL;
    pthread_once(&table_filled, fill_table);

    uint16_t slot = *find_slot(word);

    return slot ? &entries[slot - 1] : NULL;
}

uint32_t
hg_roles(HgText word)
{
    const HgLexeme *entry = hg_lookup(word);

    return entry ? entry->roles : 0;
}

const HgLexeme *
hg_find_name(HgText spelling)
{
    char lower[MAX_WORD_BYTES];
    const HgLexeme *entry = hg_lookup(spelling);
    bool has_lower = false;
    bool has_inner_capital = false;

    if (entry && entry->roles & (HG_NAME | HG_NAMED))
        return entry;
    if (spelling.length > sizeof lower)
        return NULL;
    for (size_t i = 0; i < spelling.length; i++)
    {
        has_lower |= hg_is_lower(spelling.bytes[i]);
        has_inner_capital |= i > 0 && hg_is_upper(spelling.bytes[i]);
        lower[i] = hg_to_lower(spelling.bytes[i]);
    }
    entry = has_lower && has_inner_capital ? NULL : hg_lookup((HgText){lower, spelling.length});
    return entry && entry->roles & (HG_NAME | HG_NAMED) ? entry : NULL;
}

bool
hg_listed(const char *list, HgText word)
{
    char padded[64];

    if (word.length == 0 || word.length > sizeof padded - 3 || memchr(word.bytes, '\0', word.length))
        return false;
    padded[0] = ' ';
    memcpy(padded + 1, word.bytes, word.length);
    memcpy(padded + 1 + word.length, " ", 2);
    return strstr(list, padded) != NULL;
}
