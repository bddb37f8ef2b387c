/* The text of user_events.csv, which has a header, a table of strings and then the events. */
#pragma once

#include <stdio.h>

#include "recording.h"
#include "replay.h"

/* The lines that say whose events these are, for the journal's head. */
void csv_describe_process(char *text, size_t size, const struct recording *recording);

/* All that comes before the first string. */
void csv_print_header(FILE *file, const struct recording *recording, bool is_finished);
/* The strings whose ids are above `last_printed`. */
void csv_print_strings(FILE *file, const struct string_table *strings, uint32_t last_printed);
/* No fewer bytes than that prints. */
size_t csv_size_of_strings(const struct string_table *strings, uint32_t last_printed);
void csv_print_loss_label(FILE *file);
void csv_print_event(FILE *file, const struct replayed_event *event);
