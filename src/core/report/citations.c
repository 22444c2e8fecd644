#include "core/report/citations.h"

#include "core/base/sort.h"
#include "core/base/string_set.h"
#include "core/chemistry/chemistry.h"
#include "core/words/markup.h"
#include "core/words/unicode.h"

/* In bytes. Longer titles and sentences are cut, and no more of an abstract is searched. */
#define LONGEST_QUOTE 500
#define LONGEST_SEARCH 20000

typedef struct Writer
{
    HgPage page;
    HgTokenizer *tokenizer;
    HgBuffer marked;
} Writer;

void
hg_cite(HgPage *page, HgCitations *citations, uint32_t paper, HgText name, HgText other_name)
{
    hg_push(page->arena, citations, (HgCitation){page->html.count, paper, {name, other_name}});
}

/* At a space, so that no character is split. */
static HgText
shortened(HgText text, size_t length)
{
    if (text.length <= length)
        return text;
    while (length > 0 && text.bytes[length] != ' ')
        length--;
    return (HgText){text.bytes, length};
}

static void
put_quote(Writer *writer, HgText text)
{
    HgText shown = shortened(text, LONGEST_QUOTE);

    writer->marked.count = 0;
    hg_marked_text(writer->page.arena, &writer->marked, shown);
    hg_put_marked(&writer->page, hg_buffer_text(&writer->marked));
    hg_put_markup(&writer->page, "%s", shown.length < text.length ? " &hellip;" : "");
}

/* A full stop, a space and a capital end it, but not after an initial or a short word such as "Fig". */
static size_t
sentence_end(HgText text, size_t start)
{
    for (size_t at = start, word = start; at < text.length; at++)
    {
        if (!hg_is_white_space(text.bytes[at]))
            continue;
        if (at > start && strchr(".?!", text.bytes[at - 1]) && hg_is_upper(hg_byte_at(text, at + 1)) &&
            !(at - word <= 4 && hg_is_upper(text.bytes[word]) && !hg_is_digit(hg_byte_at(text, word - 2))))
            return at;
        word = at + 1;
    }
    return text.length;
}

static HgStringSet
keys_of(Writer *writer, HgArena *arena, HgText text)
{
    HgStringSet keys = {0};

    for (int materials = 0; materials <= 1; materials++)
    {
        HgIds forms = hg_tokenize(writer->tokenizer, text, (HgTokenizerOptions){.entities = materials});

        for (uint32_t i = 0; i < forms.count; i++)
            if (hg_form(writer->tokenizer, forms.items[i]).kind != HG_FORM_FILLER)
                hg_intern(arena, &keys, hg_form(writer->tokenizer, forms.items[i]).key);
    }
    return keys;
}

/* The first that holds the most of the names' terms, the second name's counting double; or empty. */
static HgText
telling_sentence(Writer *writer, HgText abstract, const HgCitation *citation)
{
    HgArena *arena = hg_arena_create(writer->page.arena);
    HgStringSet names[HG_CITED_NAMES];
    HgText best = {0};
    double most = 0;

    for (int i = 0; i < HG_CITED_NAMES; i++)
        names[i] = keys_of(writer, arena, citation->names[i]);
    for (size_t start = 0, end; start < abstract.length; start = end + 1)
    {
        HgText sentence = hg_slice(abstract, start, end = sentence_end(abstract, start));
        HgStringSet keys = keys_of(writer, arena, sentence);
        double held = 0;

        for (int i = 0; i < HG_CITED_NAMES; i++)
            for (uint32_t key = 0, count = hg_strings_count(&names[i].strings); key < count; key++)
                if (hg_string_set_find(&keys, hg_strings_get(&names[i].strings, key)) != HG_NONE)
                    held += (1.0 + i) / count;
        if (held > most)
            best = sentence;
        most = HG_MAX(most, held);
    }
    hg_arena_destroy(arena);
    return hg_trim(best);
}

/* As in 1406.5269 and cond-mat/0101001. */
static bool
is_arxiv_id(HgText id)
{
    size_t archive = 0;

    while (hg_is_lower(hg_byte_at(id, archive)) || hg_byte_at(id, archive) == '-')
        archive++;
    if (archive > 0)
        return hg_byte_at(id, archive) == '/' && hg_skip(id, archive + 1, hg_is_digit) == archive + 8 &&
               id.length == archive + 8;
    return hg_skip(id, 0, hg_is_digit) == 4 && hg_byte_at(id, 4) == '.' &&
           hg_skip(id, 5, hg_is_digit) == id.length && (id.length == 9 || id.length == 10);
}

/* Opens a link if the paper has a web address, a DOI, or an id that a known site resolves. */
static bool
open_link(HgPage *page, HgText id, const HgPaperText *paper)
{
    static const struct
    {
        const char *prefix;
        const char *site;
        bool keeps_prefix;
    } sites[] = {{"https://", "", true},
                 {"http://", "", true},
                 {"10.", "https://doi.org/", true},
                 {"doi:", "https://doi.org/", false},
                 {"pmid:", "https://pubmed.ncbi.nlm.nih.gov/", false},
                 {"arxiv:", "https://arxiv.org/abs/", false},
                 {"openalex:", "https://openalex.org/", false}};
    const HgText sources[] = {hg_trim(paper->url), hg_trim(paper->doi), id};

    for (size_t source = 0; source < HG_LENGTH(sources); source++)
        for (size_t i = 0; i < HG_LENGTH(sites); i++)
            if (hg_text_starts_with(sources[source], hg_text(sites[i].prefix)))
            {
                hg_open_link(page, sites[i].site,
                             hg_slice(sources[source], sites[i].keeps_prefix ? 0 : strlen(sites[i].prefix),
                                      sources[source].length));
                return true;
            }
    if (!is_arxiv_id(id))
        return false;
    hg_open_link(page, "https://arxiv.org/abs/", id);
    return true;
}

static void
put_citation(Writer *writer, const HgCut *cut, const HgCitation *citation, const HgPaperText *paper)
{
    HgPage *page = &writer->page;
    HgText id = hg_key(cut, HG_PAPER, citation->paper);
    HgText sentence = telling_sentence(writer, shortened(hg_trim(paper->abstract), LONGEST_SEARCH), citation);

    hg_put_markup(page, "<cite>");

    bool has_link = open_link(page, id, paper);

    if (hg_trim(paper->title).length)
        put_quote(writer, hg_trim(paper->title));
    else
        hg_put_text(page, id);
    hg_put_markup(page, "%s (%d)</cite>", has_link ? "</a>" : "", hg_paper_year(cut, citation->paper));
    if (sentence.length)
    {
        hg_put_markup(page, " <q>");
        put_quote(writer, sentence);
        hg_put_markup(page, "</q>");
    }
}

HgText
hg_cited_page(const HgPage *page, const HgCitations *citations, const HgCut *cut, const HgPaperTexts *texts)
{
    HgArena *arena = page->arena;
    Writer writer = {.page.arena = arena, .tokenizer = hg_tokenizer_create(arena, &hg_chemistry)};
    HgIdVec cited = {0};
    size_t copied = 0;

    for (size_t i = 0; i < citations->count; i++)
        hg_push(arena, &cited, citations->items[i].paper);
    hg_sort_unique(arena, &cited);

    HgText *ids = hg_new(arena, HgText, cited.count);
    HgPaperText *papers = hg_new0(arena, HgPaperText, cited.count);

    for (size_t i = 0; i < cited.count; i++)
        ids[i] = hg_text_copy(arena, hg_key(cut, HG_PAPER, cited.items[i]));
    if (texts)
        texts->fetch(texts->source, arena, ids, (uint32_t) cited.count, papers);
    for (size_t i = 0; i < citations->count; copied = citations->items[i++].place)
    {
        const HgCitation *citation = &citations->items[i];

        hg_poll();
        hg_append(arena, &writer.page.html, page->html.items + copied, citation->place - copied);
        put_citation(&writer, cut, citation, &papers[hg_lower_bound(hg_ids(&cited), citation->paper)]);
    }
    hg_append(arena, &writer.page.html, page->html.items + copied, page->html.count - copied);
    return hg_buffer_text(&writer.page.html);
}
