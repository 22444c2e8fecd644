/* The names that LaTeX and HTML give to characters. */
#ifndef HG_SYMBOLS_H
#define HG_SYMBOLS_H

#include "core/base/common.h"

/* Each returns 0 for an unknown name. */
extern int32_t hg_latex_letter(HgText name);
extern int32_t hg_latex_symbol(HgText name);
/* The combining character of an accent such as \' or \v. */
extern int32_t hg_latex_accent(HgText name);
/* The name is what stands between "&" and ";". */
extern int32_t hg_html_entity(HgText name);

/* "alpha" for α and "Delta" for Δ; NULL unless the character is a Greek letter. */
extern const char *hg_greek_name(int32_t character);

/* The accented letter, or 0 if Unicode has none. */
extern int32_t hg_compose(int32_t letter, int32_t accent);

#endif
