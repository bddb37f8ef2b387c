/* Each variant's figure and area, for page/front.js to plot. */
#include "formats/html/sections.h"
#include "layout/values.h"
#include "layout/variants_page.h"
#include "phrases.h"

/* [text, value] */
static void put_reading(const struct data_writer *data, const char *name, struct row row,
			enum column_id column)
{
	json_begin_array(data->json, name, JSON_INLINE);
	put_short(data, NULL, show_cell(data->pool, row, column));
	json_put_number(data->json, NULL, "%.12g", get_number(row, column));
	json_end(data->json);
}

static const char *standing_of(struct row row, bool is_pick)
{
	if (is_pick)
		return "pick";
	if (is_on_front(row))
		return "front";
	return cell_is(row, COL_USABLE, "yes") ? "other" : "unusable";
}

/* "huge: 1.00 us, 150.0% of lut; does not fit: 150.0% of lut" */
static const char *variant_in_words(struct pool *pool, struct row row)
{
	struct text words = { .pool = pool };

	text_printf(&words, "%s: %s, %s", get_text(row, COL_LABEL), show_cell(pool, row, COL_VALUE),
		    area_in_words(pool, row));
	if (has_cell(row, COL_WHY))
		text_printf(&words, "; %s", get_text(row, COL_WHY));
	return words.at;
}

static void put_variant(const struct data_writer *data, struct row row, bool is_pick)
{
	json_begin_object(data->json, NULL, JSON_INLINE);
	put_short(data, "name", get_text(row, COL_LABEL));
	put_reading(data, "figure", row, COL_VALUE);
	put_reading(data, "area", row, COL_AREA_PCT);
	put_short(data, "standing", standing_of(row, is_pick));
	put_short(data, "words", variant_in_words(data->pool, row));
	json_end(data->json);
}

void put_front(const struct data_writer *data, const struct variants_result *whole)
{
	string_vec unplotted = { 0 };

	if (!table_has_values(whole->table, COL_AREA_PCT))
		return;
	json_begin_object(data->json, "front", JSON_INLINE);
	put_short(data, "metric", columns[metric_of(table_row(whole->table, 0))].heading);
	json_begin_array(data->json, "list", JSON_LINES);
	for (size_t i = 0; i < whole->table->rows.count; i++) {
		const struct row row = table_row(whole->table, i);

		if (has_cell(row, COL_VALUE) && has_cell(row, COL_AREA_PCT))
			put_variant(data, row, i == 0 && whole->ranked_count);
		else
			*vec_push(data->pool, &unplotted) = get_text(row, COL_LABEL);
	}
	json_end(data->json);
	put_short(data, "unplotted", unplotted.count ? join_names(data->pool, &unplotted) : "");
	json_end(data->json);
}
