#include "core/words/symbols.h"

#include "core/words/unicode.h"

typedef struct Symbol
{
    const char *name;
    int32_t character;
} Symbol;

static const Symbol greek[] = {
    {"alpha", u'α'},   {"beta", u'β'},  {"gamma", u'γ'},  {"delta", u'δ'}, {"epsilon", u'ε'}, {"zeta", u'ζ'},
    {"eta", u'η'},     {"theta", u'θ'}, {"iota", u'ι'},   {"kappa", u'κ'}, {"lambda", u'λ'},  {"mu", u'μ'},
    {"nu", u'ν'},      {"xi", u'ξ'},    {"pi", u'π'},     {"rho", u'ρ'},   {"sigma", u'σ'},   {"tau", u'τ'},
    {"upsilon", u'υ'}, {"phi", u'φ'},   {"chi", u'χ'},    {"psi", u'ψ'},   {"omega", u'ω'},   {"Gamma", u'Γ'},
    {"Delta", u'Δ'},   {"Theta", u'Θ'}, {"Lambda", u'Λ'}, {"Xi", u'Ξ'},    {"Pi", u'Π'},      {"Sigma", u'Σ'},
    {"Upsilon", u'Υ'}, {"Phi", u'Φ'},   {"Psi", u'Ψ'},    {"Omega", u'Ω'}};

static const Symbol latex_letters[] = {{"aa", u'å'}, {"AA", u'Å'}, {"ae", u'æ'}, {"AE", u'Æ'}, {"dh", u'ð'},
                                       {"DH", u'Ð'}, {"dj", u'đ'}, {"DJ", u'Đ'}, {"i", u'ı'},  {"j", u'ȷ'},
                                       {"l", u'ł'},  {"L", u'Ł'},  {"o", u'ø'},  {"O", u'Ø'},  {"oe", u'œ'},
                                       {"OE", u'Œ'}, {"ss", u'ß'}, {"th", u'þ'}, {"TH", u'Þ'}};

static const Symbol latex_symbols[] = {{"cdot", u'·'},         {"bullet", u'·'},
                                       {"centerdot", u'·'},    {"periodcentered", u'·'},
                                       {"pm", u'±'},           {"mp", u'∓'},
                                       {"times", u'×'},        {"sim", u'∼'},
                                       {"simeq", u'≃'},        {"approx", u'≈'},
                                       {"le", u'≤'},           {"leq", u'≤'},
                                       {"ge", u'≥'},           {"geq", u'≥'},
                                       {"to", u'→'},           {"circ", u'°'},
                                       {"deg", u'°'},          {"degree", u'°'},
                                       {"infty", u'∞'},        {"sqrt", u'√'},
                                       {"prime", '\''},        {"ast", '*'},
                                       {"endash", '-'},        {"emdash", u'—'},
                                       {"minus", '-'},         {"less", '<'},
                                       {"greater", '>'},       {"over", '/'},
                                       {"slash", '/'},         {"quoteright", '\''},
                                       {"ell", 'l'},           {"hbar", u'ħ'},
                                       {"rightarrow", u'→'},   {"quoteleft", '\''},
                                       {"quotesingle", '\''},  {"quotedbl", '"'},
                                       {"quotedblleft", u'“'}, {"quotedblright", u'”'},
                                       {"registered", u'®'},   {"copyright", u'©'},
                                       {"ldots", u'…'},        {"ellipsis", u'…'}};

static const Symbol latex_accents[] = {{"`", 0x300},     {"'", 0x301},    {"^", 0x302},    {"~", 0x303},
                                       {"=", 0x304},     {"u", 0x306},    {".", 0x307},    {"\"", 0x308},
                                       {"r", 0x30A},     {"H", 0x30B},    {"v", 0x30C},    {"d", 0x323},
                                       {"c", 0x327},     {"k", 0x328},    {"b", 0x331},    {"acute", 0x301},
                                       {"grave", 0x300}, {"ddot", 0x308}, {"check", 0x30C}};

static const Symbol html_accents[] = {{"grave", 0x300}, {"acute", 0x301}, {"circ", 0x302},  {"tilde", 0x303},
                                      {"macr", 0x304},  {"breve", 0x306}, {"dot", 0x307},   {"uml", 0x308},
                                      {"ring", 0x30A},  {"dblac", 0x30B}, {"caron", 0x30C}, {"cedil", 0x327},
                                      {"ogon", 0x328}};

static const Symbol html_symbols[] = {
    {"amp", '&'},     {"lt", '<'},      {"gt", '>'},      {"quot", '"'},    {"apos", '\''},
    {"nbsp", ' '},    {"thinsp", ' '},  {"ensp", ' '},    {"emsp", ' '},    {"shy", 0xAD},
    {"ndash", '-'},   {"hyphen", '-'},  {"mdash", u'—'},  {"lsquo", '\''},  {"rsquo", '\''},
    {"ldquo", '"'},   {"rdquo", '"'},   {"middot", u'·'}, {"sdot", u'·'},   {"bull", u'·'},
    {"plusmn", u'±'}, {"micro", u'μ'},  {"szlig", u'ß'},  {"aelig", u'æ'},  {"AElig", u'Æ'},
    {"oelig", u'œ'},  {"OElig", u'Œ'},  {"oslash", u'ø'}, {"Oslash", u'Ø'}, {"lstrok", u'ł'},
    {"Lstrok", u'Ł'}, {"dstrok", u'đ'}, {"Dstrok", u'Đ'}, {"eth", u'ð'},    {"ETH", u'Ð'},
    {"thorn", u'þ'},  {"THORN", u'Þ'},  {"imath", u'ı'},  {"inodot", u'ı'}, {"sup2", u'²'},
    {"sup3", u'³'},   {"rarr", u'→'},   {"hellip", u'…'}, {"asymp", u'≈'},  {"reg", u'®'},
    {"copy", u'©'}};

static int32_t
find(const Symbol *symbols, size_t count, HgText name)
{
    for (size_t i = 0; i < count; i++)
        if (symbols[i].name[0] == hg_byte_at(name, 0) && hg_text_equal(hg_text(symbols[i].name), name))
            return symbols[i].character;
    return 0;
}

#define FIND(symbols, name) find(symbols, HG_LENGTH(symbols), name)

int32_t
hg_latex_letter(HgText name)
{
    return FIND(latex_letters, name);
}

int32_t
hg_latex_symbol(HgText name)
{
    static const char *const prefixes[] = {"", "text", "var", "up"};
    int32_t character = 0;

    for (size_t i = 0; i < HG_LENGTH(prefixes) && !character; i++)
        if (hg_text_starts_with(name, hg_text(prefixes[i])))
        {
            HgText rest = hg_slice(name, strlen(prefixes[i]), name.length);

            character = FIND(greek, rest);
            if (!character)
                character = FIND(latex_symbols, rest);
        }
    return character;
}

int32_t
hg_latex_accent(HgText name)
{
    return FIND(latex_accents, name);
}

static int32_t
numeric_entity(HgText digits)
{
    bool hex = hg_byte_at(digits, 0) == 'x' || hg_byte_at(digits, 0) == 'X';
    int32_t value = 0;

    for (size_t i = hex; i < digits.length && value <= 0x10FFFF; i++)
    {
        char c = hg_to_lower(digits.bytes[i]);

        if (!hg_is_digit(c) && !(hex && c >= 'a' && c <= 'f'))
            return 0;
        value = value * (hex ? 16 : 10) + (hg_is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return utf8proc_codepoint_valid(value) ? value : 0;
}

int32_t
hg_html_entity(HgText name)
{
    if (name.length < 2)
        return 0;

    HgText rest = hg_slice(name, 1, name.length);

    if (name.bytes[0] == '#')
        return numeric_entity(rest);

    int32_t character = FIND(html_symbols, name);
    int32_t accent = FIND(html_accents, rest);

    if (!character && accent)
        character = hg_compose(hg_byte_at(name, 0), accent);
    return character ? character : hg_latex_symbol(name);
}

const char *
hg_greek_name(int32_t character)
{
    for (size_t i = 0; i < HG_LENGTH(greek); i++)
        if (greek[i].character == character)
            return greek[i].name;
    return NULL;
}

int32_t
hg_compose(int32_t letter, int32_t accent)
{
    int32_t pair[] = {letter == u'ı' ? 'i' : letter, accent};

    return utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE) == 1 ? pair[0] : 0;
}
