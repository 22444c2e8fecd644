/*
 * OpenBLAS is loaded on first use, not linked. Linked, it would slow every connection's first call, and start
 * threads that take the server's signals.
 */
#include "core/math/blas.h"

#include <cblas.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "core/base/threads.h"

#define LIBRARY "libopenblas.so.0"
#define THREADS_VARIABLE "OPENBLAS_NUM_THREADS"
/* What it maps for each caller, and a little more. It touches only a part. */
#define BUFFER_BYTES ((size_t) 129 << 20)

static struct
{
    bool loaded;
    /* A build without threads has no locks around its buffers. */
    bool needs_lock;
    /* Only in an OpenMP build, which asks each calling thread for its own count. */
    void (*set_openmp_threads)(int threads);
    int buffers;
    void *(*take_buffer)(int position);
    void (*return_buffer)(void *buffer);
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

/* It reads the variable while it loads; setting the count afterwards would leave the threads there. */
static void *
open_without_threads(void)
{
    const char *setting = getenv(THREADS_VARIABLE);
    char previous[32];

    snprintf(previous, sizeof previous, "%s", setting ? setting : "");
    setenv(THREADS_VARIABLE, "1", 1);

    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);

    if (setting)
        setenv(THREADS_VARIABLE, previous, 1);
    else
        unsetenv(THREADS_VARIABLE);
    if (!library)
        cannot_load();
    return library;
}

static void
load(void)
{
    void *library = open_without_threads();
    int (*get_parallel)(void) = find(library, "openblas_get_parallel");
    void (*set_threads)(int) = find(library, "openblas_set_num_threads");

    /* Another extension may have loaded it first. */
    set_threads(1);
    blas.needs_lock = get_parallel() == OPENBLAS_SEQUENTIAL;
    if (get_parallel() == OPENBLAS_OPENMP)
        blas.set_openmp_threads = find(library, "omp_set_num_threads");
    blas.take_buffer = find(library, "blas_memory_alloc");
    blas.return_buffer = find(library, "blas_memory_free");
    blas.sgemm = find(library, "cblas_sgemm");
    blas.dgemm = find(library, "cblas_dgemm");
    blas.dsyrk = find(library, "cblas_dsyrk");
    blas.dposv = find(library, "dposv_");
    blas.loaded = true;
}

static bool
buffer_fits(void)
{
    void *trial = mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    return trial != MAP_FAILED && munmap(trial, BUFFER_BYTES) == 0;
}

/*
 * It maps a buffer when all that it has are in use, and keeps it. If the system refuses, it tries again for
 * ever, deaf to cancels. So it is made to map them now, each when we have just seen that there is room.
 */
static void
map_buffers(int wanted)
{
    void *taken[HG_MAX_THREADS];
    int count = 0;

    while (count < wanted && (count < blas.buffers || buffer_fits()))
        taken[count++] = blas.take_buffer(0);
    blas.buffers = count;
    while (count > 0)
        blas.return_buffer(taken[--count]);
    if (blas.buffers < wanted)
        hg_fail(HG_NO_MEMORY, "Lower hypgen.max_threads, or raise the system's limit on committed memory.",
                "out of memory: OpenBLAS needs %zu MB of address space for each thread", BUFFER_BYTES >> 20);
}

void
hg_blas_load(int threads)
{
    if (!blas.loaded)
        load();

    int callers = blas.needs_lock ? 1 : HG_MIN(threads, HG_MAX_THREADS);

    if (blas.buffers < callers)
        map_buffers(callers);
}

static void
enter(void)
{
    hg_blas_load(1);
    if (blas.set_openmp_threads)
        blas.set_openmp_threads(1);
    if (blas.needs_lock)
        pthread_mutex_lock(&lock);
}

static void
leave(void)
{
    if (blas.needs_lock)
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
