/* The forms in which names are compared. */
#include "core/names/author_name.h"
#include "core/names/authors.h"
#include "core/words/fold.h"
#include "core/words/unicode.h"

static bool
is_clean(HgText text)
{
    bool clean = true;

    for (size_t i = 0; i < text.length; i++)
    {
        char c = text.bytes[i];

        clean &= hg_is_alpha(c) | (c == ' ') | (c >= ',' && c <= '.') | (c == '\'');
    }
    return clean;
}

/* Returns false for an id. The name may point into the buffer, which the caller frees. */
static bool
parse(HgArena *arena, HgBuffer *cleaned, HgName *name, HgText text)
{
    if (!is_clean(text))
    {
        if (hg_is_author_id(hg_trim(text)))
            return false;
        hg_clean_names(arena, cleaned, text);
        text = hg_buffer_text(cleaned);
    }
    hg_parse_name(name, text);
    return true;
}

/* Appends the word folded, without apostrophes. */
static void
put_word(HgArena *arena, HgBuffer *out, const HgNameWord *word)
{
    size_t start = out->count;

    if (word->ascii)
        hg_append(arena, out, word->text.bytes, word->text.length);
    else
        hg_fold(arena, out, word->text);

    size_t end = start;

    for (size_t at = start; at < out->count; at++)
        if (out->items[at] != '\'')
            out->items[end++] = hg_to_lower(out->items[at]);
    out->count = end;
}

/* Cuts what follows `start` down to its first character. */
static void
keep_initial(HgBuffer *out, size_t start)
{
    if (start < out->count)
        hg_next_character(hg_buffer_text(out), &start);
    out->count = start;
}

static void
put_first_name(HgArena *arena, HgBuffer *out, const HgName *name, HgAuthorMatch match)
{
    size_t start = out->count;

    put_word(arena, out, &name->words[0]);
    if (match == HG_MATCH_INITIAL || name->words[0].initials)
        keep_initial(out, start);
    else
        for (int i = 1; i < name->surname && name->words[i].joined; i++)
            put_word(arena, out, &name->words[i]);
}

/* "wang y" is its own key, and so is "e w", which would else be read as two initials and turned round. */
static bool
is_key(HgText text)
{
    size_t at = hg_skip(text, 0, hg_is_lower);

    return at > 0 && at + 2 == text.length && text.bytes[at] == ' ' && hg_is_lower(text.bytes[at + 1]);
}

bool
hg_author_key(HgArena *arena, HgBuffer *out, HgText name, HgAuthorMatch match)
{
    size_t start = out->count;
    HgBuffer cleaned = {0};
    HgName parsed;

    if (is_key(name) || !parse(arena, &cleaned, &parsed, name))
    {
        name = hg_trim(name);
        hg_append(arena, out, name.bytes, name.length);
        return true;
    }
    for (int i = parsed.surname; i < parsed.count && parsed.kind != HG_NAME_NOBODY; i++)
    {
        if (parsed.kind == HG_NAME_GROUP && i > 0)
            hg_push(arena, out, ' ');
        put_word(arena, out, &parsed.words[i]);
    }
    if (parsed.surname > 0)
    {
        hg_push(arena, out, ' ');
        put_first_name(arena, out, &parsed, match);
    }
    hg_free(cleaned.items);
    return out->count > start;
}

/* Appends "JA" as "j a", and "Th." as "t". */
static void
put_initials(HgArena *arena, HgBuffer *out, const HgNameWord *word)
{
    HgBuffer folded = {0};
    bool is_abbreviation = word->dotted && word->capitals <= 1;

    put_word(arena, &folded, word);
    for (size_t at = 0; at < folded.count && (at == 0 || (word->letters > 1 && !is_abbreviation));)
    {
        if (at > 0)
            hg_push(arena, out, ' ');
        hg_put_character(arena, out, hg_next_character(hg_buffer_text(&folded), &at));
    }
    hg_free(folded.items);
}

void
hg_given_names(HgArena *arena, HgBuffer *out, HgText name)
{
    HgBuffer cleaned = {0};
    HgName parsed;

    if (!parse(arena, &cleaned, &parsed, name))
        return;
    for (int i = 0; i < parsed.surname; i++)
    {
        const HgNameWord *word = &parsed.words[i];

        if (i > 0)
            hg_push(arena, out, ' ');
        if (word->initials && word->letters + !word->ascii > 1)
            put_initials(arena, out, word);
        else
            put_word(arena, out, word);
    }
    hg_free(cleaned.items);
}
