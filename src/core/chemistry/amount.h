/* The amount of an element in a formula, exactly: a sum such as 2, 1/3, 7-delta or 1-x-y+xy. */
#ifndef HG_AMOUNT_H
#define HG_AMOUNT_H

#include "core/base/common.h"

/* A product of variables is a set of these bits; 0 stands for the constant term. */
typedef enum HgVariable
{
    HG_X = 1,
    HG_Y = 2,
    HG_Z = 4,
    HG_DELTA = 8
} HgVariable;

#define HG_VARIABLE_COUNT 4
#define HG_PRODUCT_COUNT 16

static inline bool
hg_is_variable_letter(int c)
{
    return c >= 'x' && c <= 'z';
}

/* In lowest terms, with a positive denominator. */
typedef struct HgRatio
{
    int32_t numerator;
    int32_t denominator;
} HgRatio;

/* All zeroes is zero. */
typedef struct HgAmount
{
    /* Bit p is set if the coefficient of product p is not zero. */
    unsigned present;
    HgRatio coefficients[HG_PRODUCT_COUNT];
} HgAmount;

extern HgAmount hg_whole_amount(int32_t number);

/* These return false if the result is too large or too fine to hold, or has a variable squared. */
extern bool hg_amount_add_term(HgAmount *sum, unsigned product, int64_t numerator, int64_t denominator);
extern bool hg_amount_add(HgAmount *sum, const HgAmount *other);
extern bool hg_amount_multiply(HgAmount *amount, const HgAmount *factor);

/* The HgVariable bits that it has. */
extern unsigned hg_amount_variables(const HgAmount *amount);
/* With the variable of bit v called names[v]. The names of those that it has must differ. */
extern HgAmount hg_amount_renamed(const HgAmount *amount, const unsigned names[HG_VARIABLE_COUNT]);

extern double hg_amount_value(const HgAmount *amount, double each_variable);
/* Whether it is above zero when the variables are small. */
extern bool hg_amount_is_positive(const HgAmount *amount);

static inline bool
hg_amount_is_whole(const HgAmount *amount)
{
    return amount->present == 1 && amount->coefficients[0].denominator == 1;
}

static inline bool
hg_amount_is(const HgAmount *amount, int32_t number)
{
    return hg_amount_is_whole(amount) && amount->coefficients[0].numerator == number;
}

/* Each term takes a sign, two numbers with a point or slash, and "xyzdelta". */
#define HG_MAX_AMOUNT_BYTES (HG_PRODUCT_COUNT * 32)

/* Writes nothing for 1. Returns the length. */
extern size_t hg_amount_write(const HgAmount *amount, char out[HG_MAX_AMOUNT_BYTES]);

#endif
