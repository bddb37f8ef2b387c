/* What the HTML page shows, as one JSON object that is safe inside a script element. */
#pragma once

#include <stdio.h>

#include "document.h"

void write_report_data(FILE *file, const struct document *document);
void write_comparison_data(FILE *file, const struct comparison_document *document);
void write_history_data(FILE *file, const struct history_document *document);
