/* Where a process's events go, by $PROFMARK_FILE. The caller has a shield. */
#pragma once

#include "name_lock.h"

enum target {
	TARGET_LOCKED,
	TARGET_NONE,   /* /dev/null */
	TARGET_REFUSED /* a line on standard error has said why */
};

/* For when the library is loaded. */
void target_note_at_load(void);
/* For the first event. */
enum target target_take(struct name_lock *lock, bool is_forked_child);
