/* Titles and abstracts: words drawn by Zipf's law, around a paper's properties and materials. */
#include <ctype.h>
#include <math.h>

#include "generator.h"

/* Word frequencies fall as 1/rank up to here, and nearly as its square beyond. */
#define COMMON_WORDS 8192
#define TOPIC_WORDS 64

typedef struct Word
{
    char text[15];
    uint8_t length;
} Word;

static const char english[] =
    "the of and in a to is we with that for by on are as at this an be from which model field phase can "
    "temperature state magnetic system results two spin energy using quantum these transition show between "
    "study electron structure has it properties effect have density our theory found order lattice low high "
    "also observed interaction behavior such experimental both dynamics coupling surface band find large "
    "single new well function different strong method calculations present measurements transport crystal "
    "due when than into its based data critical charge current electronic optical thin films doping pressure "
    "range scattering dependence analysis disorder symmetry layer samples growth spectra frequency gap "
    "simulations demonstrate investigate report obtained induced increase compared agreement mechanism local "
    "effective linear small weak near above below role possible novel applications materials compounds";

static const char *const asides[] = {"300 K",     "4.2 K", "$T_c$", "0.5 eV",    "(DFT)",
                                     "(STM)",     "NMR",   "2D",    "$\\mu_B$",  "10 nm",
                                     "$x = 0.2$", "X-ray", "25\\%", "ab initio", "first-principles",
                                     "Néel"};

static Word words[COMMON_WORDS];
static uint16_t rank_at_quantile[1 << 16];

/* Different numbers give different words. */
void
put_invented_word(Line *line, uint64_t number, bool capital)
{
    static const char consonants[] = "bcdfghjklmnprstv", vowels[] = "aeiou";
    char *start = line->bytes + line->length, *end = start;
    uint64_t mixed = 0;

    do
    {
        mixed = (mixed * 7 + number) % 80;
        *end++ = consonants[mixed % 16];
        *end++ = vowels[mixed / 16];
        number /= 80;
    } while (number);
    *end++ = "klmnrtx"[mixed % 7];
    if (capital)
        *start = (char) toupper(*start);
    line->length += (size_t) (end - start);
}

static void
spell_common_words(void)
{
    static const char *const endings[] = {"", "", "s", "ed", "ing", "ic", "al", "ation", "ity", "ly"};
    static Line spelling;
    const char *next = english;

    for (uint32_t rank = 0; rank < COMMON_WORDS; rank++)
    {
        spelling.length = strcspn(next, " ");
        memcpy(spelling.bytes, next, spelling.length);
        next += spelling.length + (next[spelling.length] == ' ');
        if (!spelling.length)
        {
            put_invented_word(&spelling, rank, false);
            put(&spelling, endings[rank % HG_LENGTH(endings)]);
        }
        memcpy(words[rank].text, spelling.bytes, spelling.length);
        words[rank].length = (uint8_t) spelling.length;
    }
}

void
prepare_words(void)
{
    spell_common_words();
    for (size_t i = 0; i < HG_LENGTH(rank_at_quantile); i++)
        rank_at_quantile[i] = (uint16_t) (pow(COMMON_WORDS + 1, (double) i / (1 << 16)) - 1);
}

static void
put_word(Line *line, uint32_t topic)
{
    uint64_t bits = hg_random(&random_state);
    uint32_t kind = (bits >> 16) & 255, rank = rank_at_quantile[bits & 0xFFFF];

    if (kind < 6)
        put_invented_word(line, (uint64_t) (COMMON_WORDS * pow(1 - hg_unit_interval(bits), -1.1)), false);
    else if (kind < 10)
        put(line, ANY(asides));
    else
    {
        if (kind < 36)
            rank = 1000 + topic * TOPIC_WORDS +
                   rank % (2 * TOPIC_WORDS); /* half are shared with the next topic */
        memcpy(line->bytes + line->length, &words[rank], sizeof(Word));
        line->length += words[rank].length;
    }
}

/* A third of the mentions have LaTeX subscripts. */
static void
put_formula(Line *line, const Formula *formula)
{
    const char *next = formula->text;

    if (!chance(0.33))
    {
        put(line, next);
        return;
    }
    for (; *next; next++)
    {
        if (!isalpha(*next) && isalpha(next[-1]))
            put(line, "$_{");
        line->bytes[line->length++] = *next;
        if (!isalpha(*next) && (!next[1] || isalpha(next[1])))
            put(line, "}$");
    }
}

static void
put_words(Line *line, uint32_t topic, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
    {
        if (i)
            line->bytes[line->length++] = ' ';
        put_word(line, topic);
    }
}

/* Names the topic, and the material if the paper has that many. */
static void
put_claim(Line *line, const Subject *subject, uint32_t material)
{
    put(line, " ");
    put(line, topics[subject->topic].properties[chance(0.7) ? 0 : 1 + below(2)]);
    put(line, " ");
    put_words(line, subject->topic, 1 + below(3));
    if (material < subject->material_count)
    {
        put(line, " in ");
        put_formula(line, &subject->materials[material]);
    }
}

static void
put_opening(Line *line, uint32_t topic, uint32_t count)
{
    char *first = line->bytes + line->length;

    put_words(line, topic, count);
    *first = (char) toupper((unsigned char) *first);
}

void
put_title(Line *line, const Subject *subject)
{
    put_opening(line, subject->topic, 2 + below(7));
    put_claim(line, subject, 0);
}

void
put_abstract(Line *line, const Subject *subject)
{
    uint32_t sentences = PAPER_MATERIALS + below(7);

    for (uint32_t sentence = 0; sentence < sentences; sentence++)
    {
        put(line, sentence ? " " : "");
        put_opening(line, subject->topic, 6 + below(12));
        if (!sentence || sentence < subject->material_count)
            put_claim(line, subject, sentence);
        put(line, chance(0.6) ? ", " : " ");
        put_words(line, subject->topic, 4 + below(12));
        put(line, ".");
    }
}
