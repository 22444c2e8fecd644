/* Whether a hyphen, a plus or a number in marked text is part of a formula, or lies between two. */
#ifndef HG_JOINTS_H
#define HG_JOINTS_H

#include "core/base/common.h"

/* Web of Science writes the amount of a symbol that stands alone with a hyphen: Pb(Zr,Ti)O-3, Ca-3(PO4)(2).
 */
extern bool hg_hyphen_marks_amount(HgText text, size_t at);

/* The sign of La2-xSrxCuO4, but not that of BiFeO3-xBaTiO3 or TiO2-based. */
extern bool hg_sign_is_in_amount(HgText text, size_t sign);

/* The length of the share that starts a member of a solid solution or a glass: 0.3, 70, x, (1-x). */
extern size_t hg_share_length(HgText text);

/* Where a member ends that starts at `at`, after its share: at the dot of 70Li2S·30P2S5, but not of a
 * hydrate. */
extern size_t hg_member_end(HgText text, size_t at);

#endif
