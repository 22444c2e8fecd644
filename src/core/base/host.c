#include "core/base/host.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Catcher
{
    jmp_buf target;
    HgMessage *error;
} Catcher;

static _Thread_local const HgHost *thread_host;
static _Thread_local Catcher *catcher;
static _Thread_local HgStopSignal *stop_signal;

void
hg_set_host(const HgHost *host)
{
    thread_host = host;
}

static _Noreturn void
raise_error(const HgMessage *error)
{
    if (thread_host)
        thread_host->raise(error);
    if (!catcher)
    {
        fprintf(stderr, "uncaught error %s: %s\n", error->sqlstate, error->text);
        abort();
    }
    *catcher->error = *error;
    longjmp(catcher->target, 1);
}

static __attribute__((format(printf, 4, 0))) void
compose(HgMessage *message, const char *sqlstate, const char *hint, const char *format, va_list arguments)
{
    snprintf(message->sqlstate, sizeof message->sqlstate, "%s", sqlstate);
    snprintf(message->hint, sizeof message->hint, "%s", hint ? hint : "");
    vsnprintf(message->text, sizeof message->text, format, arguments);
}

void
hg_fail(const char *sqlstate, const char *hint, const char *format, ...)
{
    HgMessage error;
    va_list arguments;

    va_start(arguments, format);
    compose(&error, sqlstate, hint, format, arguments);
    va_end(arguments);
    raise_error(&error);
}

void
hg_notify(const char *sqlstate, const char *hint, const char *format, ...)
{
    HgMessage message;
    va_list arguments;

    if (!thread_host)
        return;
    va_start(arguments, format);
    compose(&message, sqlstate, hint, format, arguments);
    va_end(arguments);
    thread_host->notify(&message);
}

void
hg_poll(void)
{
    const HgMessage *error = stop_signal ? atomic_load(stop_signal) : NULL;

    if (error)
        raise_error(error);
    if (thread_host)
        thread_host->poll();
}

HgStopSignal *
hg_watch(HgStopSignal *error)
{
    HgStopSignal *previous = stop_signal;

    stop_signal = error;
    return previous;
}

bool
hg_try(HgAction body, void *argument, HgMessage *error)
{
    Catcher *outer = catcher;
    Catcher inner = {.error = error};

    if (setjmp(inner.target))
    {
        catcher = outer;
        return false;
    }
    catcher = &inner;
    body(argument);
    catcher = outer;
    return true;
}

void
hg_guard(HgAction body, HgAction cleanup, void *argument)
{
    HgMessage error;

    if (thread_host)
        thread_host->guard(body, cleanup, argument);
    else if (!hg_try(body, argument, &error))
    {
        cleanup(argument);
        raise_error(&error);
    }
}
