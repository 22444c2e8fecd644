/* Reads a text that is given as a material, so that, unlike in running text, whatever parses is one. */
#include "core/chemistry/formula.h"

#include "core/chemistry/designations.h"
#include "core/chemistry/elements.h"
#include "core/chemistry/material_names.h"
#include "core/words/markup.h"
#include "core/words/stem.h"
#include "core/words/unicode.h"

/* Room for the longest formula in MathML. */
#define MAX_INPUT_BYTES 16384
/* What hg_composition takes each variable to be. */
#define SMALL_VARIABLE 0.05

typedef struct Reader
{
    HgArena *arena;
    HgBuffer scratch;
} Reader;

static HgText
plain_word(Reader *reader, HgText word)
{
    reader->scratch.count = 0;
    hg_plain_word(reader->arena, &reader->scratch, word);
    return hg_buffer_text(&reader->scratch);
}

static bool
read_long_name(Reader *reader, HgMaterial *material, HgText text)
{
    HgText words[HG_MAX_MATERIAL_WORDS];
    size_t count = 0;
    HgBuffer *spaced = &reader->scratch;

    spaced->count = 0;
    for (size_t at = 0, start = 0; at <= text.length; at++)
        if (strchr(" -()", hg_byte_at(text, at)))
        {
            if (at > start)
            {
                hg_plain_word(reader->arena, spaced, hg_slice(text, start, at));
                hg_push(reader->arena, spaced, ' ');
            }
            start = at + 1;
        }
    for (size_t at = 0, start = 0; at < spaced->count; at++)
        if (spaced->items[at] == ' ')
        {
            if (count == HG_MAX_MATERIAL_WORDS)
                return false;
            words[count++] = hg_slice(hg_buffer_text(spaced), start, at);
            start = at + 1;
        }

    /* One word in its British spelling, or with an accent. */
    const HgLexeme *name = count == 1 ? hg_find_name(words[0]) : NULL;

    if (name)
        return hg_named_material(material, name);
    return count > 1 && hg_match_name(material, words, count) == count && material->length > 0;
}

/* Spaces are dropped, as in "Bi2 Se3" and "MoS 2", but not between two small letters. */
static bool
read_formula(Reader *reader, HgMaterial *material, HgText text)
{
    reader->scratch.count = 0;
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] != ' ' ||
            (hg_is_alpha(hg_byte_at(text, at - 1)) && hg_is_lower(hg_byte_at(text, at + 1)) &&
             hg_byte_at(text, at + 1) < 'x'))
            hg_push(reader->arena, &reader->scratch, text.bytes[at]);
    return hg_parse_material(material, hg_buffer_text(&reader->scratch));
}

static bool
read_bare(Reader *reader, HgMaterial *material, HgText text)
{
    const HgLexeme *name = hg_find_name(text);

    if (name)
        return hg_named_material(material, name);
    if (memchr(text.bytes, ' ', text.length) && read_long_name(reader, material, text))
        return true;
    return read_formula(reader, material, text) || read_long_name(reader, material, text);
}

/* 1T, 2H, 3R, 4H and 1T' */
static bool
is_polytype(HgText word)
{
    size_t digits = hg_is_digit(hg_byte_at(word, 1)) ? 2 : 1;

    return hg_is_digit(hg_byte_at(word, 0)) && word.length > digits && word.length <= digits + 2 &&
           strchr("CDHMORT", word.bytes[digits]);
}

static HgText
without_prefix(Reader *reader, HgText text)
{
    size_t end = 0;

    while (end < text.length && text.bytes[end] != '-' && text.bytes[end] != ' ')
        end++;

    HgText word = hg_slice(text, 0, end);

    while (word.length && word.bytes[word.length - 1] == '\'')
        word.length--;

    /* A lone capital is an element. */
    bool is_modifier =
        !(word.length == 1 && hg_is_upper(word.bytes[0])) && hg_roles(plain_word(reader, word)) & HG_MODIFIER;

    return end < text.length && (is_modifier || is_polytype(word)) ? hg_slice(text, end + 1, text.length)
                                                                   : text;
}

/* Drops one of a surface index, a dopant after a colon, and a word such as "-based". */
static HgText
without_suffix(HgText text)
{
    for (size_t at = text.length; at-- > 1;)
    {
        HgText rest = hg_slice(text, at + 1, text.length);
        char c = text.bytes[at];

        if (c == ':' || ((c == '-' || c == ' ') && hg_listed(" based doped ", rest)) ||
            (c == '(' && rest.length && rest.bytes[rest.length - 1] == ')' &&
             hg_is_miller_index(hg_slice(rest, 0, rest.length - 1))))
            return hg_slice(text, 0, at);
    }
    return text;
}

static bool
read_decorated(Reader *reader, HgMaterial *material, HgText text)
{
    for (int step = 0; step < 4; step++)
    {
        text = hg_trim(text);
        if (read_bare(reader, material, text))
            return true;

        HgText shorter = without_prefix(reader, text);

        if (shorter.length == text.length)
            shorter = without_suffix(text);
        if (shorter.length == text.length)
            break;
        text = shorter;
    }
    return false;
}

/* In Nd:YAG the host comes second. */
static bool
read_host(Reader *reader, HgMaterial *material, HgText text)
{
    const char *colon = memchr(text.bytes, ':', text.length);
    HgMaterial second;

    if (!read_decorated(reader, material, text))
        return false;
    if (colon && material->kind == HG_FORM_CONSTITUENT &&
        read_decorated(reader, &second, hg_slice(text, (size_t) (colon - text.bytes) + 1, text.length)) &&
        second.kind != HG_FORM_CONSTITUENT)
        *material = second;
    return true;
}

/* The end of the layer that starts at `start`, in a stack such as Co/Cu. */
static size_t
layer_end(HgText text, size_t start)
{
    while (start < text.length && !(text.bytes[start] == '/' && !hg_is_digit(hg_byte_at(text, start + 1))))
        start++;
    return start;
}

static bool
append_key(Reader *reader, HgBuffer *key, HgText text)
{
    for (size_t start = 0, end = 0; end < text.length; start = end + 1)
    {
        HgMaterial material;

        end = layer_end(text, start);
        if (!read_host(reader, &material, hg_slice(text, start, end)))
            return false;
        if (start)
            hg_push(reader->arena, key, '/');
        hg_append(reader->arena, key, material.key, material.length);
    }
    return key->count > 0 && key->count <= HG_MAX_FORMULA_BYTES;
}

bool
hg_formula_key(HgArena *arena, HgBuffer *out, HgText text)
{
    Reader reader = {.arena = arena};
    HgBuffer marked = {0};
    HgBuffer key = {0};

    if (text.length > MAX_INPUT_BYTES)
        return false;
    hg_marked_text(arena, &marked, text);

    bool found = append_key(&reader, &key, hg_buffer_text(&marked));

    if (found)
        hg_append(arena, out, key.items, key.count);
    hg_free(reader.scratch.items);
    hg_free(marked.items);
    hg_free(key.items);
    return found;
}

static int
atomic_number(const HgAtom *atom)
{
    return atom->element == HG_DEUTERIUM ? HG_HYDROGEN : atom->element;
}

bool
hg_composition(HgText key, HgComposition *composition)
{
    HgFormula formula;
    double amounts[HG_MAX_ATOMS];
    double total = 0;

    *composition = (HgComposition){0};
    if (hg_roles(key) & HG_NAMED || !hg_parse_formula(&formula, key))
        return false;
    for (int i = 0; i < formula.count; i++)
    {
        /* So that even 0.01-x leaves a trace. */
        amounts[i] = HG_MAX(hg_amount_value(&formula.atoms[i].amount, SMALL_VARIABLE), 1e-6);
        total += amounts[i];
    }
    for (int i = 0; i < formula.count; i++)
    {
        int number = atomic_number(&formula.atoms[i]);

        composition->elements[number / 64] |= (uint64_t) 1 << number % 64;
        composition->nonstoichiometric |= !hg_amount_is_whole(&formula.atoms[i].amount);
        composition->fractions[number] += (float) (amounts[i] / total);
    }
    return true;
}

size_t
hg_material_elements(HgArena *scratch, HgText text, uint8_t numbers[HG_ELEMENT_COUNT])
{
    HgBuffer buffer = {0};
    size_t count = 0;

    hg_formula_key(scratch, &buffer, text);

    HgText key = hg_buffer_text(&buffer);

    for (size_t start = 0, end = 0; end < key.length; start = end + 1)
    {
        HgFormula formula;
        HgMaterial material;

        end = layer_end(key, start);

        HgText layer = hg_slice(key, start, end);

        if (!hg_parse_formula(&formula, hg_roles(layer) & HG_NAMED ? hg_meaning(hg_lookup(layer)) : layer) &&
            !hg_read_designation(&material, &formula, layer))
            continue;
        for (int i = 0; i < formula.count; i++)
            if (!memchr(numbers, atomic_number(&formula.atoms[i]), count))
                numbers[count++] = (uint8_t) atomic_number(&formula.atoms[i]);
    }
    hg_free(buffer.items);
    return count;
}
