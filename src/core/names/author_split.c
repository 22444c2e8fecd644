/*
 * Cuts a byline into names. Semicolons and "and" always part names, but a comma may also stand inside one.
 * So the byline is cut into pieces at all of them, and their shapes decide which pieces make one name.
 */
#include "core/names/author_lists.h"
#include "core/names/author_name.h"
#include "core/names/authors.h"
#include "core/words/printed_list.h"
#include "core/words/unicode.h"

/* In order of strength. */
typedef enum Separator
{
    SEPARATOR_NONE,
    SEPARATOR_COMMA,
    SEPARATOR_AND,
    SEPARATOR_SEMICOLON
} Separator;

typedef enum Shape
{
    SHAPE_NOBODY,
    SHAPE_SUFFIX,
    SHAPE_ID,
    SHAPE_GROUP,
    SHAPE_EAST_ASIAN,
    /* "J. A." */
    SHAPE_INITIALS,
    /* "Smith", "van der Berg", "Mary" */
    SHAPE_ONE_NAME,
    /* "John Smith", "Garcia Lopez", "Ana Maria" */
    SHAPE_NAMES,
    /* "Smith JA", "John A." */
    SHAPE_INITIALS_LAST,
    /* "J. Smith", "John A. Smith" */
    SHAPE_INITIALS_INSIDE
} Shape;

typedef struct Piece
{
    HgText text;
    Shape shape;
    Separator before;
    /* "Jr." or "MD", which may also be initials. */
    bool may_be_suffix;
    bool one_word;
} Piece;

typedef HG_VEC(Piece) Pieces;

static Shape
person_shape(const HgName *name)
{
    int initials = 0;
    int sure_initials = 0;
    int particles = 0;
    bool initials_last = false;

    for (int i = 0; i < name->count; i++)
    {
        const HgNameWord *word = &name->words[i];

        initials += word->initials > 0;
        sure_initials += word->initials == HG_SURELY_INITIALS && (word->capitals || !name->mixed_case);
        particles += !word->initials && !word->capitals && word->roles && name->mixed_case;
        initials_last |= word->initials && word->text.bytes > name->words[name->count - 1].text.bytes;
    }

    /* The last two capitals of "J. PO" are a surname. */
    bool has_short_surname =
        name->count == 2 && name->words[0].dotted && name->words[1].initials == HG_MAYBE_INITIALS;

    if (initials > 0 && initials + particles == name->count && !has_short_surname)
        return SHAPE_INITIALS;
    if (name->surname == 0 ||
        (name->surname == 1 && name->words[0].roles & HG_ROLE_PARTICLE && !initials_last))
        return SHAPE_ONE_NAME;
    if (initials_last)
        return SHAPE_INITIALS_LAST;
    return sure_initials > 0 || name->words[0].initials ? SHAPE_INITIALS_INSIDE : SHAPE_NAMES;
}

/* Less the punctuation around it, and a closing "et al." */
static HgText
trim_piece(HgText text)
{
    while (text.length > 0 && strchr(" .-:&/", text.bytes[0]))
        text = hg_slice(text, 1, text.length);
    while (text.length > 0 && strchr(" -:&/", text.bytes[text.length - 1]))
        text.length--;
    text.length -= hg_et_al_length(text);
    return text;
}

static Piece
read_piece(HgText text, Separator before)
{
    static const Shape shapes[] = {[HG_NAME_NOBODY] = SHAPE_NOBODY,
                                   [HG_NAME_SUFFIX] = SHAPE_SUFFIX,
                                   [HG_NAME_EAST_ASIAN] = SHAPE_EAST_ASIAN,
                                   [HG_NAME_GROUP] = SHAPE_GROUP};
    Piece piece = {.text = trim_piece(text), .before = before};
    HgName name;

    hg_parse_name(&name, piece.text);
    piece.shape = name.kind == HG_NAME_PERSON ? person_shape(&name) : shapes[name.kind];
    piece.one_word = name.count == 1;
    piece.may_be_suffix =
        name.kind == HG_NAME_SUFFIX || (piece.one_word && name.words[0].roles & HG_ROLE_SUFFIX_OR_INITIALS);
    /* Among names, a small number points to an affiliation. */
    if (piece.one_word && !name.words[0].letters && piece.text.length <= 2)
        piece.shape = SHAPE_NOBODY;
    else if (piece.shape == SHAPE_ONE_NAME && hg_is_author_id(piece.text))
        piece.shape = SHAPE_ID;
    return piece;
}

/* The separator at `at`, if any, and its length. */
static Separator
read_separator(HgText text, size_t at, size_t *length)
{
    char c = text.bytes[at];
    bool after_space =
        at == 0 || text.bytes[at - 1] == ' ' || text.bytes[at - 1] == ',' || text.bytes[at - 1] == ';';
    HgText rest = hg_slice(text, at, text.length);

    *length = 1;
    if (c == ',' || c == ';')
        return c == ',' ? SEPARATOR_COMMA : SEPARATOR_SEMICOLON;
    if (c == ':' && hg_byte_at(rest, 1) == ' ')
        return SEPARATOR_SEMICOLON;
    if (!after_space)
        return SEPARATOR_NONE;
    if (c == '&' || hg_is_and(text, at))
    {
        *length = c == '&' ? 1 : 3;
        return SEPARATOR_AND;
    }
    if (!hg_text_starts_with(rest, hg_text("/ ")) && !hg_text_starts_with(rest, hg_text("· ")))
        return SEPARATOR_NONE;
    *length = c == '/' ? 1 : strlen("·");
    return SEPARATOR_SEMICOLON;
}

/* Where the group starts in "J. Smith for the Alpha Collaboration", or 0. */
static size_t
represented_group(HgText text)
{
    HgName name;

    hg_read_name_words(&name, text);
    for (int i = 0; i + 2 < name.count && (i == 0 || !(name.words[i - 1].roles & HG_ROLE_GROUP)); i++)
        if (i >= 2 && name.words[i].roles & name.words[i + 1].roles & HG_ROLE_PREAMBLE &&
            !(name.words[0].roles & HG_ROLE_PREAMBLE) && !hg_text_equal(name.words[i].text, hg_text("of")))
            return (size_t) (name.words[i].text.bytes - text.bytes);
    return 0;
}

/* Returns false if the text holds nothing to keep. */
static bool
add_piece(HgArena *arena, Pieces *pieces, HgText text, Separator before)
{
    Piece piece = read_piece(text, before);
    size_t group = piece.shape == SHAPE_GROUP ? represented_group(piece.text) : 0;

    hg_poll();
    if (group > 0)
    {
        hg_push(arena, pieces, read_piece(hg_slice(piece.text, 0, group), before));
        piece = read_piece(hg_slice(piece.text, group, piece.text.length), SEPARATOR_SEMICOLON);
    }
    if (piece.shape != SHAPE_NOBODY)
        hg_push(arena, pieces, piece);
    return piece.shape != SHAPE_NOBODY;
}

/* In "Smith, and John" the "and" is left over from a careless inversion. */
static bool
awaits_given_names(const Pieces *pieces, Separator separator)
{
    const Piece *last = pieces->count > 0 ? &pieces->items[pieces->count - 1] : NULL;

    return last && separator == SEPARATOR_COMMA && last->shape == SHAPE_ONE_NAME &&
           last->before == SEPARATOR_SEMICOLON;
}

static void
cut_pieces(HgArena *arena, Pieces *pieces, HgText text)
{
    Separator before = SEPARATOR_SEMICOLON;
    bool in_braces = false;
    size_t start = 0;

    for (size_t at = 0, length = 1; at < text.length; at += length)
    {
        Separator separator = read_separator(text, at, &length);

        in_braces = text.bytes[at] == '{' || (in_braces && text.bytes[at] != '}');
        if (separator == SEPARATOR_NONE || in_braces)
            continue;
        if (add_piece(arena, pieces, hg_slice(text, start, at), before))
            before = separator;
        else if (separator != SEPARATOR_AND || !awaits_given_names(pieces, before))
            before = HG_MAX(before, separator);
        start = at + length;
    }
    add_piece(arena, pieces, hg_slice(text, start, text.length), before);
}

/* The end of the pieces from `first` that nothing stronger than `separator` parts. */
static size_t
run_end(const Pieces *pieces, size_t first, Separator separator)
{
    size_t end = first + 1;

    while (end < pieces->count && pieces->items[end].before <= separator)
        end++;
    return end;
}

/* Whether two pieces can be nothing but a surname and its given names. */
static bool
is_surely_inverted(const Piece *surname, const Piece *given)
{
    if (surname->shape == SHAPE_INITIALS)
        return surname->one_word && given->shape >= SHAPE_INITIALS;
    if (given->shape == SHAPE_INITIALS)
        return surname->shape == SHAPE_ONE_NAME || surname->shape == SHAPE_NAMES;
    return surname->shape == SHAPE_ONE_NAME && given->shape >= SHAPE_ONE_NAME;
}

/* Whether the byline is a list of "Surname, Given" that stronger separators than commas part. */
static bool
is_inverted_list(const Pieces *pieces)
{
    size_t runs = 0;
    size_t pairs = 0;

    for (size_t first = 0, end; first < pieces->count; first = end, runs++)
    {
        const Piece *run = &pieces->items[first];

        end = run_end(pieces, first, SEPARATOR_COMMA);
        if (end - first == 2 && is_surely_inverted(run, run + 1))
            return true;
        pairs += end - first == 2 && run->shape != SHAPE_INITIALS_LAST && run->shape != SHAPE_INITIALS_INSIDE;
    }
    return runs > 1 && pairs == runs;
}

/* Whether `given` completes `surname` in a run of pieces that only commas part. */
static bool
completes(const Piece *surname, const Piece *given, bool after_whole_name, bool is_pair)
{
    switch (surname->shape)
    {
        case SHAPE_INITIALS:
            return given->shape >= SHAPE_INITIALS && (is_pair || (surname->one_word && !after_whole_name));
        case SHAPE_ONE_NAME:
            return given->shape == SHAPE_INITIALS || given->shape == SHAPE_ONE_NAME ||
                   (given->shape > SHAPE_ONE_NAME && !after_whole_name &&
                    (is_pair || given->shape != SHAPE_INITIALS_INSIDE));
        case SHAPE_NAMES:
            return given->shape == SHAPE_INITIALS ||
                   (!after_whole_name &&
                    (given->shape == SHAPE_INITIALS_LAST || (is_pair && given->shape == SHAPE_ONE_NAME)));
        case SHAPE_EAST_ASIAN:
            return is_pair && given->shape == SHAPE_EAST_ASIAN && surname->text.length <= strlen("王");
        case SHAPE_GROUP:
            return is_pair && surname->one_word;
        default:
            return given->shape == SHAPE_INITIALS;
    }
}

static HgText
span(const Piece *first, const Piece *last)
{
    return (HgText){first->text.bytes, (size_t) (last->text.bytes - first->text.bytes) + last->text.length};
}

/* Adds pieces first to last as one name. Braces stay only where its key depends on them. */
static void
add_name(HgArena *arena, HgStrings *names, const Piece *first, const Piece *last)
{
    HgText text = span(first, last);
    HgBuffer bare = {0};

    if (last->shape == SHAPE_GROUP && text.bytes[text.length - 1] == '.')
        text.length--;
    if (memchr(text.bytes, '{', text.length) &&
        (memchr(text.bytes, ',', text.length) || first->shape == SHAPE_GROUP))
        for (size_t at = 0; at < text.length; at++)
            if (text.bytes[at] != '{' && text.bytes[at] != '}')
                hg_push(arena, &bare, text.bytes[at]);
    hg_strings_add(arena, names, bare.items ? hg_buffer_text(&bare) : text);
    hg_free(bare.items);
}

/* A suffix, or more initials that are not themselves a surname, as in "E, W." */
static bool
trails_name(const Piece *piece, const Piece *end)
{
    return piece->may_be_suffix ||
           (piece->shape == SHAPE_INITIALS && (piece + 1 == end || piece[1].shape != SHAPE_INITIALS));
}

/* Adds the names of a run of pieces that only commas part. */
static void
add_run(HgArena *arena, HgStrings *names, const Piece *piece, const Piece *end, bool in_inverted_list)
{
    bool is_pair =
        end - piece == 2 || (end - piece == 3 && (piece[1].may_be_suffix || piece[2].may_be_suffix));
    bool after_whole_name = false;

    if (is_pair && in_inverted_list)
    {
        add_name(arena, names, piece, end - 1);
        return;
    }
    while (piece < end)
    {
        const Piece *given = piece + 1;
        const Piece *last = piece;

        /* BibTeX writes "Smith, Jr., John". */
        if (given + 1 < end && given->shape == SHAPE_SUFFIX && piece->shape == SHAPE_ONE_NAME)
            given++;
        if (given < end && completes(piece, given, after_whole_name, is_pair))
            last = given;
        after_whole_name = last == piece && (after_whole_name || piece->shape >= SHAPE_NAMES);
        while (last + 1 < end && trails_name(last + 1, end))
            last++;
        if (piece->shape != SHAPE_SUFFIX)
            add_name(arena, names, piece, last);
        piece = last + 1;
    }
}

/* Whether the last of `count` pieces starts the name of the group that follows it. */
static bool
starts_group(const Piece *pieces, size_t count, const Piece *group, bool has_semicolons)
{
    const Piece *last = &pieces[count - 1];
    bool is_given_name = last->before == SEPARATOR_COMMA &&
                         (last[-1].shape == SHAPE_ONE_NAME || last[-1].shape == SHAPE_NAMES);

    if (group->shape != SHAPE_GROUP || hg_text_starts_with(group->text, hg_text("the ")) ||
        (last->shape != SHAPE_ONE_NAME && last->shape != SHAPE_NAMES))
        return false;
    return has_semicolons || (last->one_word && group->before == SEPARATOR_AND && !is_given_name);
}

/* Whether a piece is the last word of a group, as in "Committee on Food and Nutrition". */
static bool
ends_group(const Piece *group, const Piece *piece, const Piece *end)
{
    return group->shape == SHAPE_GROUP && group->text.bytes[0] != '{' && piece->one_word &&
           (piece->shape == SHAPE_GROUP || piece->shape == SHAPE_ONE_NAME) &&
           (piece + 1 == end || piece[1].before != SEPARATOR_COMMA);
}

/* Makes one piece of each group whose own name holds "and" or commas. */
static void
join_groups(Pieces *pieces)
{
    Piece *items = pieces->items;
    bool has_semicolons = run_end(pieces, 0, SEPARATOR_AND) < pieces->count;
    size_t count = 0;

    for (size_t i = 0; i < pieces->count; i++)
    {
        Piece *piece = &items[i];

        while (count > 0 && piece->before != SEPARATOR_SEMICOLON && piece->text.bytes[0] != '{' &&
               (starts_group(items, count, piece, has_semicolons) ||
                ends_group(&items[count - 1], piece, items + pieces->count)))
        {
            count--;
            *piece = (Piece){
                .text = span(&items[count], piece), .shape = SHAPE_GROUP, .before = items[count].before};
        }
        items[count++] = *piece;
    }
    pieces->count = count;
}

/* In a printed list, each item is one name, whatever it holds. */
static bool
split_printed_list(HgArena *arena, HgStrings *names, HgText byline)
{
    HgStrings items = {0};
    HgBuffer clean = {0};
    bool is_list = hg_split_array(arena, &items, byline);

    for (uint32_t i = 0; i < hg_strings_count(&items); i++)
    {
        HgText item = hg_trim(hg_strings_get(&items, i));

        hg_poll();
        if (hg_is_author_id(item))
        {
            hg_strings_add(arena, names, item);
            continue;
        }
        clean.count = 0;
        hg_clean_names(arena, &clean, item);

        Piece piece = read_piece(hg_buffer_text(&clean), SEPARATOR_SEMICOLON);

        if (piece.shape != SHAPE_NOBODY)
            add_name(arena, names, &piece, &piece);
    }
    hg_free(clean.items);
    hg_free(items.bytes.items);
    hg_free(items.ends.items);
    return is_list;
}

void
hg_split_authors(HgArena *arena, HgStrings *names, HgText byline)
{
    HgBuffer clean = {0};
    Pieces pieces = {0};

    /* R's missing value. Within a list, NA may be initials. */
    if (hg_text_equal(byline, hg_text("NA")))
        return;
    if (hg_split_plain(arena, names, byline) || split_printed_list(arena, names, byline) ||
        hg_split_ids(arena, names, byline))
        return;
    hg_clean_byline(arena, &clean, byline);
    cut_pieces(arena, &pieces, hg_buffer_text(&clean));
    join_groups(&pieces);

    bool inverted = is_inverted_list(&pieces);

    for (size_t first = 0, end; first < pieces.count; first = end)
    {
        end = run_end(&pieces, first, SEPARATOR_COMMA);
        add_run(arena, names, pieces.items + first, pieces.items + end, inverted);
    }
    hg_free(pieces.items);
    hg_free(clean.items);
}
