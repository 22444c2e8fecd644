#include "core/chemistry/amount.h"

#include <stdlib.h>

#define MAX_NUMERATOR 999999999
/* Also the finest decimal. */
#define MAX_DENOMINATOR 1000000

/* The first product from `from` on that the amount has, or else at least HG_PRODUCT_COUNT. */
static unsigned
next_product(const HgAmount *amount, unsigned from)
{
    return from + (unsigned) __builtin_ctz(amount->present >> from | 1U << HG_PRODUCT_COUNT);
}

static bool
reduce(HgRatio *ratio, int64_t numerator, int64_t denominator)
{
    if (denominator != 1)
    {
        int64_t divisor = denominator;

        for (int64_t rest = llabs(numerator); rest;)
        {
            int64_t next = divisor % rest;

            divisor = rest;
            rest = next;
        }
        numerator /= divisor;
        denominator /= divisor;
    }
    *ratio = (HgRatio){(int32_t) numerator, (int32_t) denominator};
    return llabs(numerator) <= MAX_NUMERATOR && denominator <= MAX_DENOMINATOR;
}

HgAmount
hg_whole_amount(int32_t number)
{
    return (HgAmount){1, {{number, 1}}};
}

bool
hg_amount_add_term(HgAmount *sum, unsigned product, int64_t numerator, int64_t denominator)
{
    HgRatio term;
    HgRatio *total = &sum->coefficients[product];
    unsigned bit = 1U << product;

    if (denominator <= 0 || !reduce(&term, numerator, denominator))
        return false;
    if (!(sum->present & bit))
        *total = term;
    else if (!reduce(total,
                     (int64_t) total->numerator * term.denominator +
                         (int64_t) term.numerator * total->denominator,
                     (int64_t) total->denominator * term.denominator))
        return false;
    sum->present = total->numerator ? sum->present | bit : sum->present & ~bit;
    return true;
}

bool
hg_amount_add(HgAmount *sum, const HgAmount *other)
{
    for (unsigned p = next_product(other, 0); p < HG_PRODUCT_COUNT; p = next_product(other, p + 1))
        if (!hg_amount_add_term(sum, p, other->coefficients[p].numerator, other->coefficients[p].denominator))
            return false;
    return true;
}

bool
hg_amount_multiply(HgAmount *amount, const HgAmount *factor)
{
    HgAmount result = {0};

    for (unsigned p = next_product(amount, 0); p < HG_PRODUCT_COUNT; p = next_product(amount, p + 1))
        for (unsigned q = next_product(factor, 0); q < HG_PRODUCT_COUNT; q = next_product(factor, q + 1))
        {
            HgRatio a = amount->coefficients[p];
            HgRatio b = factor->coefficients[q];

            if ((p & q) || !hg_amount_add_term(&result, p | q, (int64_t) a.numerator * b.numerator,
                                               (int64_t) a.denominator * b.denominator))
                return false;
        }
    *amount = result;
    return true;
}

double
hg_amount_value(const HgAmount *amount, double each_variable)
{
    double value = 0;

    for (unsigned p = next_product(amount, 0); p < HG_PRODUCT_COUNT; p = next_product(amount, p + 1))
    {
        double term = (double) amount->coefficients[p].numerator / amount->coefficients[p].denominator;

        for (unsigned variables = p; variables; variables &= variables - 1)
            term *= each_variable;
        value += term;
    }
    return value;
}

bool
hg_amount_is_positive(const HgAmount *amount)
{
    return amount->present && amount->coefficients[__builtin_ctz(amount->present)].numerator > 0;
}

static char *
write_integer(char *out, int64_t number)
{
    int64_t place = 1;

    while (place * 10 <= number)
        place *= 10;
    for (; place; place /= 10)
        *out++ = (char) ('0' + number / place % 10);
    return out;
}

/* A decimal where that is exact, else a fraction. The sign is left out. */
static char *
write_ratio(char *out, HgRatio ratio)
{
    int64_t size = llabs(ratio.numerator);

    if (MAX_DENOMINATOR % ratio.denominator)
    {
        out = write_integer(out, size);
        *out++ = '/';
        return write_integer(out, ratio.denominator);
    }
    out = write_integer(out, size / ratio.denominator);
    if (ratio.denominator > 1)
        *out++ = '.';
    for (int64_t rest = size % ratio.denominator; rest; rest = rest * 10 % ratio.denominator)
        *out++ = (char) ('0' + rest * 10 / ratio.denominator);
    return out;
}

HgAmount
hg_amount_renamed(const HgAmount *amount, const unsigned names[HG_VARIABLE_COUNT])
{
    HgAmount result = {0};

    for (unsigned p = next_product(amount, 0); p < HG_PRODUCT_COUNT; p = next_product(amount, p + 1))
    {
        unsigned product = 0;

        for (unsigned v = 0; v < HG_VARIABLE_COUNT; v++)
            product |= p >> v & 1 ? names[v] : 0;
        result.present |= 1U << product;
        result.coefficients[product] = amount->coefficients[p];
    }
    return result;
}

unsigned
hg_amount_variables(const HgAmount *amount)
{
    unsigned variables = 0;

    for (unsigned p = next_product(amount, 0); p < HG_PRODUCT_COUNT; p = next_product(amount, p + 1))
        variables |= p;
    return variables;
}

size_t
hg_amount_write(const HgAmount *amount, char out[HG_MAX_AMOUNT_BYTES])
{
    static const char *const names[] = {"x", "y", "z", "delta"};
    char *end = out;

    if (hg_amount_is(amount, 1))
        return 0;

    /* The first positive term leads: x-1. */
    unsigned first = next_product(amount, 0);

    while (first < HG_PRODUCT_COUNT && amount->coefficients[first].numerator < 0)
        first = next_product(amount, first + 1);
    for (unsigned i = 0; i < HG_PRODUCT_COUNT; i++)
    {
        unsigned p = (first + i) % HG_PRODUCT_COUNT;
        HgRatio ratio = amount->coefficients[p];

        if (!(amount->present >> p & 1))
            continue;
        if (end > out)
            *end++ = ratio.numerator < 0 ? '-' : '+';
        if (!p || abs(ratio.numerator) != 1 || ratio.denominator != 1)
            end = write_ratio(end, ratio);
        for (size_t v = 0; v < HG_LENGTH(names); v++)
            if (p >> v & 1)
                end = stpcpy(end, names[v]);
    }
    return (size_t) (end - out);
}
