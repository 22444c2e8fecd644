/* Small inline pictures of one number a year. */
#ifndef HG_CHARTS_H
#define HG_CHARTS_H

#include "core/report/html.h"

typedef struct HgSeries
{
    int first_year;
    /* At least 1. */
    int years;
    /* None is negative. */
    const double *values;
} HgSeries;

/* Each is scaled to its own peak, and gives its numbers as tooltips. */
extern void hg_put_sparkline(HgPage *page, HgSeries series, const char *label);
extern void hg_put_bar_chart(HgPage *page, HgSeries series, const char *label);

#endif
