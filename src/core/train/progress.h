/* How training tells its caller how far it is. */
#ifndef HG_PROGRESS_H
#define HG_PROGRESS_H

#include "core/base/common.h"

/* `done` of `total` units of work. It is called on the caller's own thread. */
typedef void (*HgProgress)(double done, double total);

#endif
