/* What the HTML page shows, as the members of one JSON object. */
#pragma once

#include "document.h"
#include "formats/html/parts.h"

void put_report(const struct data_writer *data, const struct document *document);
void put_comparison(const struct data_writer *data, const struct comparison_document *document);
void put_history(const struct data_writer *data, const struct history_document *document);
void put_variants(const struct data_writer *data, const struct variants_document *document);
