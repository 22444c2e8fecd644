/* A temporary file, for what is too large to hold in memory all at once. Main thread only. */
#ifndef HG_SPILL_H
#define HG_SPILL_H

#include <stddef.h>

typedef struct HgSpillFile
{
    void (*append)(void *file, const char *bytes, size_t length);
    void (*read)(void *file, size_t offset, size_t length, char *out);
    void *file;
    /* What is shorter stays in memory. */
    size_t min_length;
} HgSpillFile;

#endif
