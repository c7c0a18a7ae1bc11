/* Ctrl-C and its like remove the drafts, at a moment when nobody is changing them. */
#include "io/disk.h"

#include "core/support.h"

#include <assert.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* A signal may reach any thread, a driver's included, so masking ours would not protect the drafts. Instead, whoever
 * finds them free (the handler, or the last holder) acts on the signal. */
static atomic_int holders;
static atomic_int pending_signal;

static void act_on_pending_signal(void) {
    int number = pending_signal;
    int none = 0;
    if (!number || !atomic_compare_exchange_strong(&holders, &none, -1)) {
        return;
    }
    billow_remove_all_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_interrupt(int number) {
    pending_signal = number;
    act_on_pending_signal();
}

void billow_hold_interrupts(void) {
    while (atomic_fetch_add(&holders, 1) < 0) {
        pause(); /* another thread is ending the process */
    }
}

void billow_allow_interrupts(void) {
    assert(holders > 0);
    holders--;
    act_on_pending_signal();
}

void billow_guard_outputs(void) {
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        sigaction(interrupts[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) { /* as nohup leaves it */
            action = (struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
            sigaction(interrupts[i], &action, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    billow_start_overwrite_guard();
}
