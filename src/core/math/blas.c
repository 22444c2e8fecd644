/*
 * OpenBLAS is loaded on first use, not linked. Linked, it would slow every connection's first call, and start
 * threads that take the server's signals.
 *
 * It maps a large buffer whenever a call finds all its buffers in use, and keeps it. Its OpenMP build also
 * maps one for each thread as it loads. If the system refuses, it tries again for ever, deaf to cancels. So
 * we load it and make its first call only when we have just seen that there is room. Where the system may
 * refuse a mapping, callers then take turns, and that first buffer serves them all.
 */
#include "core/math/blas.h"

#include <cblas.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define LIBRARY "libopenblas.so.0"
/* Address space, rounded up. Only a part is touched. */
#define LIBRARY_BYTES ((size_t) 64 << 20)
#define BUFFER_BYTES ((size_t) 129 << 20)

static struct
{
    bool loaded;
    bool take_turns;
    /* Only in an OpenMP build, which asks each calling thread for its own count. */
    void (*set_openmp_threads)(int threads);
    __typeof__(cblas_sgemm) *sgemm;
    __typeof__(cblas_dgemm) *dgemm;
    __typeof__(cblas_dsyrk) *dsyrk;
    void (*dposv)(const char *triangle, const int *n, const int *count, double *a, const int *a_stride,
                  double *b, const int *b_stride, int *info, size_t triangle_length);
} blas;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static _Noreturn void
cannot_load(void)
{
    hg_fail(HG_WRONG_STATE, "Install OpenBLAS on the server (libopenblas0 on Debian and Ubuntu).",
            "could not load %s: %s", LIBRARY, dlerror());
}

static void *
find(void *library, const char *name)
{
    void *function = dlsym(library, name);

    if (!function)
        cannot_load();
    return function;
}

/* It reads the variables while it loads; setting the count afterwards would leave the threads there. */
static void *
open_without_threads(void)
{
    static const char *const variables[] = {"OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"};
    char previous[2][32];

    for (int i = 0; i < 2; i++)
    {
        const char *setting = getenv(variables[i]);

        snprintf(previous[i], sizeof previous[i], "%s", setting ? setting : "");
        setenv(variables[i], "1", 1);
    }

    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);

    for (int i = 0; i < 2; i++)
        if (previous[i][0])
            setenv(variables[i], previous[i], 1);
        else
            unsetenv(variables[i]);
    if (!library)
        cannot_load();
    return library;
}

static void
require_address_space(size_t bytes)
{
    void *trial = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (trial == MAP_FAILED)
        hg_fail(HG_NO_MEMORY, "Raise the system's limit on address space or on committed memory.",
                "out of memory: OpenBLAS needs %zu MB more of address space", bytes >> 20);
    munmap(trial, bytes);
}

static bool
is_limited(int resource)
{
    struct rlimit limit;

    return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

static bool
may_refuse_mappings(void)
{
    FILE *policy = fopen("/proc/sys/vm/overcommit_memory", "r");
    bool strict = !policy || fgetc(policy) == '2';

    if (policy)
        fclose(policy);
    return strict || is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
}

void
hg_blas_load(void)
{
    if (blas.loaded)
        return;
    require_address_space(LIBRARY_BYTES + BUFFER_BYTES);

    void *library = open_without_threads();
    int (*get_parallel)(void) = find(library, "openblas_get_parallel");
    void (*set_threads)(int) = find(library, "openblas_set_num_threads");

    /* Another extension may have loaded it first. */
    set_threads(1);
    /* A build without threads has no locks around its buffers. */
    blas.take_turns = get_parallel() == OPENBLAS_SEQUENTIAL || may_refuse_mappings();
    if (get_parallel() == OPENBLAS_OPENMP)
        blas.set_openmp_threads = find(library, "omp_set_num_threads");
    blas.sgemm = find(library, "cblas_sgemm");
    blas.dgemm = find(library, "cblas_dgemm");
    blas.dsyrk = find(library, "cblas_dsyrk");
    blas.dposv = find(library, "dposv_");
    require_address_space(BUFFER_BYTES);
    blas.loaded = true;
    /* A solve takes a buffer, however small it is. */
    hg_solve(1, &(double){1}, 1, &(double){1});
}

static void
enter(void)
{
    hg_blas_load();
    if (blas.set_openmp_threads)
        blas.set_openmp_threads(1);
    if (blas.take_turns)
        pthread_mutex_lock(&lock);
}

static void
leave(void)
{
    if (blas.take_turns)
        pthread_mutex_unlock(&lock);
}

/* BLAS refuses a stride of 0, even for an empty matrix. */
static int
stride_of(size_t stride)
{
    return (int) HG_MAX(stride, 1);
}

void
hg_row_products(size_t m, size_t n, size_t k, const float *a, size_t a_stride, const float *b,
                size_t b_stride, float *c, size_t c_stride)
{
    enter();
    blas.sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int) m, (int) n, (int) k, 1, a, stride_of(a_stride),
               b, stride_of(b_stride), 0, c, stride_of(c_stride));
    leave();
}

void
hg_multiply(size_t m, size_t n, size_t k, const double *a, const double *b, double *c)
{
    enter();
    blas.dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int) m, (int) n, (int) k, 1, a, stride_of(k), b,
               stride_of(n), 0, c, stride_of(n));
    leave();
}

void
hg_add_gram(size_t m, size_t n, const double *a, double *gram)
{
    enter();
    blas.dsyrk(CblasRowMajor, CblasLower, CblasTrans, (int) n, (int) m, 1, a, stride_of(n), 1, gram,
               stride_of(n));
    leave();
}

bool
hg_solve(size_t n, double *a, size_t count, double *b)
{
    int info;

    enter();
    /* LAPACK stores by column, so our lower triangle is its upper one. */
    blas.dposv("U", &(int){(int) n}, &(int){(int) count}, a, &(int){stride_of(n)}, b, &(int){stride_of(n)},
               &info, 1);
    leave();
    return info == 0;
}
