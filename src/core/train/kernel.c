/* Compiles the skip-gram step for each instruction set. */
#include "core/train/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define NAME(name) name##_avx512
#define TARGET __attribute__((target("avx512f")))
#define LANES 16
#define TILE_WIDTH 2
#define MULTIPLY_ADD _mm512_fmadd_ps
#include "core/train/kernel_body.h"

#define NAME(name) name##_avx2
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 8
#define TILE_WIDTH 1
#define MULTIPLY_ADD _mm256_fmadd_ps
#include "core/train/kernel_body.h"
#endif

/* NEON, SSE2, or whatever else the compiler has. */
#define NAME(name) name##_portable
#define TARGET
#define LANES 4
#define TILE_WIDTH 1
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#include "core/train/kernel_body.h"

const HgKernel *
hg_kernels(void)
{
#ifdef __x86_64__
    static const HgKernel kernels[] = {step_avx512, step_avx2, step_portable, NULL};

    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return kernels + 2;
    return __builtin_cpu_supports("avx512f") ? kernels : kernels + 1;
#else
    static const HgKernel kernels[] = {step_portable, NULL};

    return kernels;
#endif
}
