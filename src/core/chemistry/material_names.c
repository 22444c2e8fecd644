#include "core/chemistry/material_names.h"

#include <stdio.h>

#include "core/chemistry/designations.h"
#include "core/chemistry/elements.h"
#include "core/words/unicode.h"

#define MAX_NAME_BYTES 64

typedef struct Anion
{
    HgText formula;
    int charge;
    /* What its prefix says, or 0. */
    int count;
    /* How many cations that count is for, if the prefix says so. */
    int cations;
} Anion;

bool
hg_parse_material(HgMaterial *material, HgText text)
{
    HgFormula formula;

    return hg_parse_formula(&formula, text) ? hg_formula_material(material, &formula)
                                            : hg_read_designation(material, &formula, text);
}

bool
hg_named_material(HgMaterial *material, const HgLexeme *name)
{
    const HgLexeme *named = name->roles & HG_NAMED ? name : hg_lookup(hg_meaning(name));

    material->length = 0;
    if (!named || !(named->roles & HG_NAMED))
        return hg_parse_material(material, hg_meaning(name));
    material->kind = HG_FORM_NAMED;
    material->length = named->word_length;
    memcpy(material->key, named->word, named->word_length);
    return true;
}

static bool
read_anion(Anion *anion, HgText word)
{
    static const struct
    {
        const char *prefix;
        int count;
        int cations;
    } counts[] = {{"", 0, 0},      {"mon", 1, 1},  {"mono", 1, 1},    {"di", 2, 1},
                  {"tri", 3, 0},   {"tetr", 4, 1}, {"tetra", 4, 1},   {"pent", 5, 2},
                  {"penta", 5, 0}, {"hexa", 6, 1}, {"dodeca", 12, 1}, {"sesqui", 3, 2}};

    if (word.length < 5 || word.bytes[word.length - 1] != 'e')
        return false;
    for (size_t i = 0; i < HG_LENGTH(counts); i++)
    {
        HgText prefix = hg_text(counts[i].prefix);
        const HgLexeme *entry =
            hg_text_starts_with(word, prefix) ? hg_lookup(hg_slice(word, prefix.length, word.length)) : NULL;

        if (entry && entry->roles & HG_ANION)
        {
            *anion = (Anion){hg_slice(hg_meaning(entry), 1, entry->meaning_length), entry->meaning[0] - '0',
                             counts[i].count, counts[i].cations};
            return true;
        }
    }
    return false;
}

bool
hg_is_anion(HgText word)
{
    Anion anion;

    return read_anion(&anion, word);
}

static const HgLexeme *
find_cation(HgText word)
{
    const HgLexeme *entry = hg_lookup(word);

    return entry && entry->roles & HG_CATION ? entry : NULL;
}

static int
usual_valence(const HgLexeme *cation)
{
    int element = hg_element_number(cation->meaning[0], hg_byte_at(hg_meaning(cation), 1));

    /* The cations that are no element are ammonium and its kin. */
    return element ? hg_element(element)->valence : 1;
}

static int
roman_valence(HgText word)
{
    static const char *const numerals[] = {"i", "ii", "iii", "iv", "v", "vi"};

    for (size_t i = 0; i < HG_LENGTH(numerals); i++)
        if (hg_text_equal(word, hg_text(numerals[i])))
            return (int) i + 1;
    return 0;
}

static bool
make_salt(HgMaterial *material, const HgLexeme *cation, int valence, Anion anion)
{
    char text[MAX_NAME_BYTES];
    int cations = anion.cations;
    int anions = anion.count;

    if (!anions)
    {
        if (!valence || !anion.charge)
            return false;
        for (cations = 1; cations * valence % anion.charge;)
            cations++;
        anions = cations * valence / anion.charge;
    }
    else if (!cations)
        cations = 2 * valence == anions * anion.charge ? 2 : 1;

    int length = snprintf(text, sizeof text, "(%.*s)%d(%.*s)%d", HG_SHOWN(hg_meaning(cation)), cations,
                          HG_SHOWN(anion.formula), anions);

    if (!hg_parse_material(material, (HgText){text, (size_t) length}))
        return false;
    /* "Lead triiodide" is the end of a longer name. */
    material->length *= !(hg_roles(hg_material_key(material)) & HG_DENIED);
    return true;
}

/* Indium gallium arsenide is InGaAs, where the cations share one site, and cesium lead iodide is CsPbI3. */
static bool
make_alloy(HgMaterial *material, const HgLexeme *first, const HgLexeme *second, Anion anion)
{
    char text[MAX_NAME_BYTES];

    bool is_perovskite = usual_valence(first) == 1 && first->meaning[0] != 'N' &&
                         hg_listed(" Pb Sn ", hg_meaning(second)) && hg_listed(" Cl Br I ", anion.formula) &&
                         anion.count % 3 == 0;

    if (!is_perovskite && (anion.count || anion.charge < 2 || usual_valence(first) != anion.charge ||
                           usual_valence(second) != anion.charge || anion.formula.length > 2))
        return false;

    int length = snprintf(text, sizeof text, "%.*s%.*s%.*s%s", HG_SHOWN(hg_meaning(first)),
                          HG_SHOWN(hg_meaning(second)), HG_SHOWN(anion.formula), is_perovskite ? "3" : "");

    return hg_parse_material(material, (HgText){text, (size_t) length});
}

static size_t
match_compound(HgMaterial *material, const HgText *words, size_t count)
{
    const HgLexeme *cation = find_cation(words[0]);
    Anion anion;

    if (!cation)
        return 0;
    if (read_anion(&anion, words[1]))
        return make_salt(material, cation, usual_valence(cation), anion) ? 2 : 0;
    if (count > 3 && find_cation(words[1]) && find_cation(words[2]) && hg_is_anion(words[3]))
    {
        material->length = 0;
        return 4;
    }
    if (count < 3 || !read_anion(&anion, words[2]))
        return 0;
    if (roman_valence(words[1]))
        return make_salt(material, cation, roman_valence(words[1]), anion) ? 3 : 0;

    const HgLexeme *second = find_cation(words[1]);

    /* The last two words of a compound that is not known are no compound of their own. */
    if (second && !make_alloy(material, cation, second, anion))
        material->length = 0;
    return second ? 3 : 0;
}

size_t
hg_match_name(HgMaterial *material, const HgText *words, size_t count)
{
    char phrase[MAX_NAME_BYTES];
    size_t length = 0;
    size_t matched = 0;

    for (size_t i = 0; i < count && length + words[i].length < sizeof phrase; i++)
    {
        memcpy(phrase + length, words[i].bytes, words[i].length);
        length += words[i].length;

        const HgLexeme *name = i ? hg_lookup((HgText){phrase, length}) : NULL;

        /* "Porous silicon" does not start "porous silicon carbide". */
        if (name && !(i + 1 < count && find_cation(words[i]) && hg_is_anion(words[i + 1])))
        {
            hg_named_material(material, name);
            matched = i + 1;
        }
        phrase[length++] = ' ';
    }
    return matched || count < 2 ? matched : match_compound(material, words, count);
}
