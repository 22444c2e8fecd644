/*
 * A recursive descent that works out the papers as it reads:
 *
 *     alternatives = conditions { "|" conditions }
 *     conditions   = factor { "&" factor | negation }
 *     factor       = negation | "(" alternatives ")" | '"' text '"' | text
 *     negation     = ( "!" | "-" ) factor
 *
 * Formulas and names hold the same signs, so a sign is an operator only where text could not have it: a minus
 * after a space, and a bracket that encloses a whole factor. What could be read either way is refused.
 */
#include "core/search/expression.h"

#include "core/words/unicode.h"

#define GROUPING_HINT "Join the parts with & or |, or put the whole phrase in brackets."
#define MINUS_HINT                                                                                           \
    "To leave papers out, write -word or -(some phrase). In a phrase, drop the spaces round it."

typedef struct Parser
{
    HgArena *arena;
    const HgOperands *operands;
    HgText text;
    size_t at;
    int depth;
    bool is_excluded;
    bool is_narrowed;
} Parser;

/* The papers in `ids` or, if it is negated, all others. */
typedef struct Papers
{
    HgIdVec ids;
    bool negated;
} Papers;

static _Noreturn void
reject(const Parser *parser, size_t at, const char *problem, const char *hint)
{
    size_t end = HG_MIN(at + 1, parser->text.length);
    size_t start = end > 60 ? end - 60 : 0;

    /* Whole characters only. */
    while (end < parser->text.length && (parser->text.bytes[end] & 0xC0) == 0x80)
        end++;
    while (start > 0 && (parser->text.bytes[start] & 0xC0) == 0x80)
        start--;
    hg_fail(HG_BAD_PARAMETER, hint, "%s in the property: %s%.*s <-- here", problem, start ? "..." : "",
            (int) (end - start), parser->text.bytes + start);
}

static char
char_at(const Parser *parser, size_t at)
{
    return at < parser->text.length ? parser->text.bytes[at] : '\0';
}

static size_t
past_spaces(const Parser *parser, size_t at)
{
    while (hg_is_white_space(char_at(parser, at)))
        at++;
    return at;
}

static char
next_char(Parser *parser)
{
    parser->at = past_spaces(parser, parser->at);
    return char_at(parser, parser->at);
}

/* The length of a double quote, straight or as word processors curl it; else 0. */
static size_t
quote_at(const Parser *parser, size_t at)
{
    HgText rest = {parser->text.bytes + at, parser->text.length - at};

    if (hg_text_starts_with(rest, hg_text("“")) || hg_text_starts_with(rest, hg_text("”")))
        return sizeof "“" - 1;
    return char_at(parser, at) == '"' && (at == 0 || char_at(parser, at - 1) != '\\');
}

static bool
follows_space(const Parser *parser, size_t at)
{
    return at > 0 && hg_is_white_space(char_at(parser, at - 1));
}

static bool
is_operator(const Parser *parser, size_t at)
{
    char c = char_at(parser, at);

    return c == '|' || c == '&' || ((c == '!' || c == '-') && follows_space(parser, at));
}

static bool
ends_factor(const Parser *parser, size_t at)
{
    at = past_spaces(parser, at);
    return at >= parser->text.length || char_at(parser, at) == ')' || is_operator(parser, at);
}

static bool
opens_group(const Parser *parser)
{
    int open = 0;

    for (size_t at = parser->at; char_at(parser, parser->at) == '(' && at < parser->text.length; at++)
    {
        open += (char_at(parser, at) == '(') - (char_at(parser, at) == ')');
        if (open == 0)
            return ends_factor(parser, at + 1);
    }
    return open > 0;
}

/* The end of the longest name that starts here and ends where a factor could; else 0. */
static size_t
name_end(const Parser *parser)
{
    size_t longest = 0;
    int tries = 0;
    bool has_sign = false;

    for (size_t at = parser->at; at <= parser->text.length && tries < 8; at++)
    {
        char c = char_at(parser, at);

        if (has_sign && !follows_space(parser, at) && ends_factor(parser, at))
        {
            tries++;
            if (parser->operands->is_name(parser->operands->state,
                                          (HgText){parser->text.bytes + parser->at, at - parser->at}))
                longest = at;
        }
        if (c == '|')
            break;
        has_sign |= is_operator(parser, at) || c == '(' || c == ')' || c == '"' ||
                    (at == parser->at && (c == '-' || c == '!'));
    }
    return longest;
}

static size_t
text_end(const Parser *parser)
{
    size_t at = parser->at;

    for (int open = 0; at < parser->text.length || open > 0; at++)
    {
        if (at == parser->text.length)
            reject(parser, at, "a bracket is not closed", NULL);
        if (open > 0 && is_operator(parser, at))
            reject(parser, at, "an operator stands in brackets that are part of a phrase", GROUPING_HINT);
        if (follows_space(parser, at) && quote_at(parser, at))
            reject(parser, at, "a quote opens inside a phrase", GROUPING_HINT);
        open += (char_at(parser, at) == '(') - (char_at(parser, at) == ')');
        if (open < 0 || is_operator(parser, at))
            break;
    }
    return at;
}

static Papers
read_operand(Parser *parser, size_t start, size_t end, bool is_quoted)
{
    HgOperand operand = {hg_trim((HgText){parser->text.bytes + start, end - start}), is_quoted,
                         parser->is_excluded};
    Papers papers = {0};

    if (operand.text.length == 0)
        reject(parser, end, "a term is missing",
               "Put a word, a phrase or an entity on each side of an operator.");

    HgIds ids = parser->operands->papers(parser->operands->state, operand);

    hg_append(parser->arena, &papers.ids, ids.items, ids.count);
    parser->at = end;
    return papers;
}

static Papers
read_quoted(Parser *parser)
{
    size_t start = parser->at + quote_at(parser, parser->at);
    size_t end = start;

    while (end < parser->text.length && !quote_at(parser, end))
        end++;
    if (end == parser->text.length)
        reject(parser, parser->at, "a quote is not closed", NULL);

    Papers papers = read_operand(parser, start, end, true);

    parser->at = end + quote_at(parser, end);
    parser->is_narrowed = true;
    if (!ends_factor(parser, parser->at))
        reject(parser, past_spaces(parser, parser->at), "a phrase goes on after its quotes", GROUPING_HINT);
    return papers;
}

static Papers read_alternatives(Parser *parser);
static Papers read_factor(Parser *parser);

static Papers
read_negation(Parser *parser)
{
    size_t sign = parser->at++;
    char first = char_at(parser, parser->at);
    bool is_minus = char_at(parser, sign) == '-';

    /* As in "metal - insulator" and "spin -1/2". */
    if (is_minus && (hg_is_white_space(first) || (first >= '0' && first <= '9')))
        reject(parser, sign, "a minus could be a hyphen", MINUS_HINT);

    bool is_bare = is_minus && first != '(' && !quote_at(parser, parser->at);

    parser->is_excluded = !parser->is_excluded;

    Papers papers = read_factor(parser);
    HgText operand = hg_trim((HgText){parser->text.bytes + sign, parser->at - sign});
    const char *space = memchr(operand.bytes, ' ', operand.length);

    /* A search engine would leave out the first word alone. */
    if (is_bare && space)
        reject(parser, space + 1 - parser->text.bytes, "a minus could cover one word or several", MINUS_HINT);
    parser->is_excluded = !parser->is_excluded;
    parser->is_narrowed = true;
    papers.negated = !papers.negated;
    return papers;
}

static Papers
read_group(Parser *parser)
{
    size_t opening = parser->at++;
    Papers papers = read_alternatives(parser);

    if (next_char(parser) != ')')
        reject(parser, opening, "a bracket is not closed", NULL);
    parser->at++;
    return papers;
}

static Papers
read_factor(Parser *parser)
{
    char first = next_char(parser);
    size_t end = name_end(parser);
    Papers papers;

    if (++parser->depth > HG_MAX_PROPERTY_DEPTH)
        hg_fail(HG_PAST_LIMIT, NULL, "the property is nested more than %d deep", HG_MAX_PROPERTY_DEPTH);
    if (end)
        papers = read_operand(parser, parser->at, end, false);
    else if (first == '!' || first == '-')
        papers = read_negation(parser);
    else if (quote_at(parser, parser->at))
        papers = read_quoted(parser);
    else if (opens_group(parser))
        papers = read_group(parser);
    else
        papers = read_operand(parser, parser->at, text_end(parser), false);
    parser->depth--;
    return papers;
}

/* Both lists are used up. */
static Papers
intersect(HgArena *arena, Papers a, Papers b)
{
    Papers both = {.negated = a.negated && b.negated};

    hg_poll();
    hg_reserve(arena, &both.ids, a.ids.count + b.ids.count);
    for (size_t i = 0, j = 0; i < a.ids.count || j < b.ids.count;)
    {
        uint32_t of_a = i < a.ids.count ? a.ids.items[i] : HG_NONE;
        uint32_t of_b = j < b.ids.count ? b.ids.items[j] : HG_NONE;
        bool in_a = of_a <= of_b;
        bool in_b = of_b <= of_a;

        both.ids.items[both.ids.count] = HG_MIN(of_a, of_b);
        both.ids.count += (in_a != a.negated && in_b != b.negated) != both.negated;
        i += in_a;
        j += in_b;
    }
    hg_free(a.ids.items);
    hg_free(b.ids.items);
    return both;
}

static Papers
negate(Papers papers)
{
    return (Papers){papers.ids, !papers.negated};
}

static Papers
read_conditions(Parser *parser)
{
    Papers papers = read_factor(parser);

    for (char next; (next = next_char(parser)) == '&' || next == '!' || next == '-';)
    {
        parser->at += next == '&';
        parser->is_narrowed = true;
        papers = intersect(parser->arena, papers, read_factor(parser));
    }
    return papers;
}

/* Empty alternatives are passed over. */
static Papers
read_alternatives(Parser *parser)
{
    Papers papers = {0};
    bool is_first = true;

    for (char next; (next = next_char(parser)) && next != ')';)
    {
        if (next == '|')
        {
            parser->at++;
            continue;
        }

        Papers more = read_conditions(parser);

        papers = is_first ? more : negate(intersect(parser->arena, negate(papers), negate(more)));
        is_first = false;
    }
    if (is_first && parser->depth == 0 && parser->at == parser->text.length)
        hg_fail(HG_BAD_PARAMETER, "Write a word, a phrase or an entity.", "the property is empty");
    if (is_first)
        reject(parser, parser->at, "a term is missing", NULL);
    return papers;
}

/* Word processors turn the minus before a word into a dash, and web pages harden the space. */
static HgText
with_plain_minuses(HgArena *arena, HgText text)
{
    static const char *const signs[] = {" \u2013", " \u2212", "\u00A0-"};
    HgBuffer plain = {0};

    for (size_t at = 0; at < text.length;)
    {
        size_t length = 0;

        for (size_t i = 0; i < HG_LENGTH(signs); i++)
            if (hg_text_starts_with(hg_slice(text, at, text.length), hg_text(signs[i])) &&
                hg_byte_at(text, at + strlen(signs[i])) > ' ')
                length = strlen(signs[i]);
        hg_append(arena, &plain, length ? " -" : text.bytes + at, length ? 2 : 1);
        at += HG_MAX(length, 1);
    }
    return hg_buffer_text(&plain);
}

HgMatches
hg_evaluate_expression(HgArena *arena, HgText text, const HgOperands *operands)
{
    Parser parser = {.arena = arena, .operands = operands, .text = with_plain_minuses(arena, text)};
    Papers papers = read_alternatives(&parser);

    if (parser.at < parser.text.length)
        reject(&parser, parser.at, "a bracket is not opened", NULL);
    if (papers.negated)
        hg_fail(HG_BAD_PARAMETER,
                "Name what to look for in each alternative, as in: superconductivity -cuprate.",
                "the property \"%.*s\" would match papers that mention nothing of it", HG_SHOWN(text));
    return (HgMatches){hg_ids(&papers.ids), parser.is_narrowed};
}
