/*
 * How the core reports errors and answers cancellation without knowing who runs it.
 *
 * hg_fail and hg_poll may not return. Nothing leaks when they jump, since all memory belongs to an arena
 * that the caller owns. Each thread has its own host: the server's main thread raises PostgreSQL errors,
 * and every other thread jumps to its innermost hg_try.
 */
#ifndef HG_HOST_H
#define HG_HOST_H

#include <stdbool.h>
#include <stddef.h>

/* SQLSTATEs */
#define HG_WARNING "01000"
#define HG_NOTICE "00000"
#define HG_NOT_SUPPORTED "0A000"
#define HG_BAD_DATA "22000"
#define HG_OUT_OF_RANGE "22003"
#define HG_NULL_VALUE "22004"
#define HG_BAD_DATE "22007"
#define HG_BAD_PARAMETER "22023"
#define HG_BAD_TEXT "22P02"
#define HG_BAD_BINARY "22P03"
#define HG_DUPLICATE "23505"
#define HG_NO_RESOURCES "53000"
#define HG_NO_MEMORY "53200"
#define HG_PAST_LIMIT "54000"
#define HG_WRONG_STATE "55000"
#define HG_DAMAGED "XX001"

/* Texts are UTF-8, but may be cut short in the middle of a character. */
typedef struct HgMessage
{
    char sqlstate[6];
    char text[512];
    char hint[1024];
} HgMessage;

typedef void (*HgAction)(void *argument);

typedef struct HgHost
{
    /* Must not return. */
    void (*raise)(const HgMessage *error);
    void (*notify)(const HgMessage *message);
    /* Raises if the work is to stop. */
    void (*poll)(void);
    /* Runs body; if that is left by an error or by the end of the process, runs cleanup first. */
    void (*guard)(HgAction body, HgAction cleanup, void *argument);
} HgHost;

/* Sets the calling thread's host. */
extern void hg_set_host(const HgHost *host);

/* hint is a whole sentence, or NULL. */
extern _Noreturn void hg_fail(const char *sqlstate, const char *hint, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* sqlstate is HG_WARNING or HG_NOTICE. Only the host's own thread is heard. */
extern void hg_notify(const char *sqlstate, const char *hint, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Call it at least every few milliseconds of work. It costs a few nanoseconds. */
extern void hg_poll(void);

/* For a long loop whose steps cost less than a poll. */
static inline void
hg_poll_at(size_t step)
{
    if (step % 65536 == 65535)
        hg_poll();
}

extern void hg_guard(HgAction body, HgAction cleanup, void *argument);

/* Returns false, and fills error, if body fails. Only for threads with no host of their own. */
extern bool hg_try(HgAction body, void *argument, HgMessage *error);

/* Makes hg_poll in this thread raise *error once that is not NULL. Returns what was watched before. */
typedef _Atomic(const HgMessage *) HgStopSignal;
extern HgStopSignal *hg_watch(HgStopSignal *error);

#endif
