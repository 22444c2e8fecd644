#include "core/words/lexicon.h"

#include "core/base/hash.h"

HgLexicon hg_english;

static size_t
find_slot(const HgLexicon *lexicon, HgText word)
{
    for (uint64_t at = hg_hash(word, 0);; at++)
    {
        size_t slot = at % HG_LENGTH(lexicon->slots);
        const HgLexeme *entry = &lexicon->entries[lexicon->slots[slot]];

        if (!entry->word || hg_text_equal(word, (HgText){entry->word, entry->word_length}))
            return slot;
    }
}

/* The lists are fixed, and a unit test finds each of their names. */
static HgLexeme *
add_word(HgLexicon *lexicon, HgText word, uint32_t roles)
{
    uint16_t *slot = &lexicon->slots[find_slot(lexicon, word)];

    if (!*slot)
    {
        *slot = ++lexicon->count;
        lexicon->entries[*slot] = (HgLexeme){word.bytes, "", .word_length = (uint8_t) word.length};
    }
    lexicon->entries[*slot].roles |= roles;
    return &lexicon->entries[*slot];
}

static void
add_definition(HgLexicon *lexicon, HgText definition, uint32_t roles)
{
    HgText name = {definition.bytes, strcspn(definition.bytes, "=")};
    HgLexeme *entry = add_word(lexicon, name, roles);

    entry->meaning = name.bytes + name.length + 1;
    entry->meaning_length = (uint8_t) (definition.length - name.length - 1);
    for (size_t at = 0, length; at < name.length; at += length + 1)
    {
        length = strcspn(name.bytes + at, " =");
        if (length < name.length)
            add_word(lexicon, (HgText){name.bytes + at, length}, at ? HG_NAME_TAIL : HG_NAME_HEAD);
    }
}

void
hg_fill_lexicon(HgLexicon *lexicon, const HgWordList *lists)
{
    for (; lists->words; lists++)
    {
        bool has_meanings = strchr(lists->words, '=');

        for (const char *at = lists->words; *at; at += strspn(at, "; "))
        {
            HgText item = {at, strcspn(at, has_meanings ? ";" : " ")};

            if (has_meanings)
                add_definition(lexicon, item, lists->roles);
            else
                add_word(lexicon, item, lists->roles);
            at += item.length;
        }
    }
}

__attribute__((constructor)) static void
fill_english(void)
{
    hg_fill_lexicon(&hg_english, hg_lexicon_lists);
}

const HgLexeme *
hg_lexeme(const HgLexicon *lexicon, HgText word)
{
    return &lexicon
                ->entries[word.length > HG_MAX_LEXEME_BYTES ? 0 : lexicon->slots[find_slot(lexicon, word)]];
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
