#include "core/report/charts.h"

#define SPARK_WIDTH 90
#define SPARK_HEIGHT 26
#define SPARK_MARGIN 3.0

#define CHART_WIDTH 320
#define CHART_HEIGHT 150
/* For a line of text above and below the bars. */
#define CHART_MARGIN 16.0

static int
peak_of(HgSeries series)
{
    int peak = 0;

    for (int i = 1; i < series.years; i++)
        if (series.values[i] > series.values[peak])
            peak = i;
    return peak;
}

void
hg_put_sparkline(HgPage *page, HgSeries series, const char *label)
{
    double peak = series.values[peak_of(series)];
    double x = 0;
    double y = 0;

    hg_put_markup(page, "<svg class=\"spark\" role=\"img\" width=\"%d\" viewBox=\"0 0 %d %d\"><title>%s",
                  SPARK_WIDTH, SPARK_WIDTH, SPARK_HEIGHT, label);
    for (int i = 0; i < series.years; i++)
        hg_put_markup(page, "\n%d: %.2g", series.first_year + i, series.values[i]);
    hg_put_markup(page, "</title><polyline points=\"");
    for (int i = 0; i < series.years; i++)
    {
        x = SPARK_MARGIN + (SPARK_WIDTH - 2 * SPARK_MARGIN) * hg_ratio(i, series.years - 1);
        y = SPARK_HEIGHT - SPARK_MARGIN -
            (SPARK_HEIGHT - 2 * SPARK_MARGIN) * hg_ratio(series.values[i], peak);
        hg_put_markup(page, "%.1f,%.1f ", x, y);
    }
    hg_put_markup(page, "\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"2\"/></svg>", x, y);
}

void
hg_put_bar_chart(HgPage *page, HgSeries series, const char *label)
{
    int peak = peak_of(series);
    double step = (double) CHART_WIDTH / series.years;

    hg_put_markup(page, "<svg class=\"bars\" role=\"img\" aria-label=\"%s\" viewBox=\"0 0 %d %d\">", label,
                  CHART_WIDTH, CHART_HEIGHT);
    for (int i = 0; i < series.years; i++)
    {
        double height = (CHART_HEIGHT - 2 * CHART_MARGIN) * hg_ratio(series.values[i], series.values[peak]);

        hg_put_markup(
            page, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"><title>%d: %.0f</title></rect>",
            (i + 0.1) * step, CHART_HEIGHT - CHART_MARGIN - height, 0.8 * step, height, series.first_year + i,
            series.values[i]);
    }
    hg_put_markup(page, "<text x=\"%.1f\" y=\"12\" text-anchor=\"middle\">%.0f</text>", (peak + 0.5) * step,
                  series.values[peak]);
    hg_put_markup(page, "<text y=\"%d\">%d</text>", CHART_HEIGHT - 2, series.first_year);
    if (series.years > 1)
        hg_put_markup(page, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%d</text>", CHART_WIDTH,
                      CHART_HEIGHT - 2, series.first_year + series.years - 1);
    hg_put_markup(page, "</svg>");
}
