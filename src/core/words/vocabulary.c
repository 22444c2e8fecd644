#include "core/words/vocabulary.h"

#include "core/words/unicode.h"

/* Cuts between characters. */
static HgText
within_limit(HgText text)
{
    size_t length = HG_MIN(text.length, HG_MAX_TERM_BYTES);

    while (length && (hg_byte_at(text, length) & 0xC0) == 0x80)
        length--;
    return hg_slice(text, 0, length);
}

/* Adds the record of the identity that was interned last. */
static void
add_form(HgVocabulary *vocabulary, HgText key, HgText spelling, HgFormKind kind, uint32_t roles)
{
    HgBuffer *texts = &vocabulary->texts;

    if (texts->count > UINT32_MAX - 2 * HG_MAX_TERM_BYTES || vocabulary->forms.count == HG_PUNCTUATION)
        hg_fail(HG_PAST_LIMIT, "Use fewer papers.", "the distinct words of the text are larger than 4 GB");

    HgFormRecord record = {
        (uint32_t) texts->count,          (uint16_t) key.length, (uint16_t) spelling.length, roles, kind,
        (HgToken) vocabulary->forms.count};

    hg_append(vocabulary->arena, texts, key.bytes, key.length);
    hg_append(vocabulary->arena, texts, spelling.bytes, spelling.length);
    hg_push(vocabulary->arena, &vocabulary->forms, record);
}

uint32_t
hg_entity_form(HgVocabulary *vocabulary, HgText key, HgText spelling, HgFormKind kind)
{
    HgArena *arena = vocabulary->arena;
    HgBuffer *identity = &vocabulary->identity;

    spelling = within_limit(spelling);
    identity->count = 0;
    hg_append(arena, identity, spelling.bytes, spelling.length);
    hg_push(arena, identity, '\0');
    hg_append(arena, identity, key.bytes, key.length);

    uint32_t id = hg_intern(arena, &vocabulary->identities, hg_buffer_text(identity));

    if (id == vocabulary->forms.count)
        add_form(vocabulary, key, spelling, kind, 0);
    return id;
}

HgToken
hg_add_candidate(HgVocabulary *vocabulary, uint32_t word)
{
    hg_push(vocabulary->arena, &vocabulary->candidates, word);
    return HG_CANDIDATE | (uint32_t) (vocabulary->candidates.count - 1);
}

/* CNTs, QDs */
static bool
is_plural_acronym(HgText spelling)
{
    size_t capitals = hg_leading_capitals(spelling);

    return capitals >= 2 && capitals + 1 == spelling.length && hg_byte_at(spelling, capitals) == 's';
}

static void
add_word(HgVocabulary *vocabulary, HgText spelling)
{
    uint32_t id = (uint32_t) vocabulary->forms.count;

    vocabulary->plain_word.count = 0;
    hg_plain_word(vocabulary->arena, &vocabulary->plain_word, spelling);

    HgText plain = within_limit(hg_buffer_text(&vocabulary->plain_word));
    HgText key = hg_stem(vocabulary->stemmer, hg_slice(plain, 0, plain.length - is_plural_acronym(spelling)));
    uint32_t roles = hg_lexeme(&hg_english, plain)->roles;

    roles |= hg_is_upper(hg_byte_at(spelling, 0)) ? HG_CAPITALISED : 0;
    roles |= hg_is_digit(hg_byte_at(spelling, 0)) && hg_is_filler(plain) ? HG_NUMERAL : 0;
    /* A few letters fold to nothing. */
    key = key.length ? key : spelling;
    add_form(vocabulary, key, spelling, hg_is_filler(key) ? HG_FORM_FILLER : HG_FORM_WORD, roles);
    vocabulary->recogniser->meet_word(vocabulary->state, id, spelling, plain);
}

HgToken
hg_word_token(HgVocabulary *vocabulary, HgText spelling)
{
    spelling = within_limit(spelling);

    uint32_t id = hg_intern(vocabulary->arena, &vocabulary->identities, spelling);

    if (id == vocabulary->forms.count)
        add_word(vocabulary, spelling);
    return vocabulary->forms.items[id].token;
}
