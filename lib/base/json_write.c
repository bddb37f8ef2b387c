/*
 * YAJL generates the JSON, and hands it to print_piece() without any white space. Its own pretty
 * printer would put every cell of a table on a line, so the spacing is added here instead.
 */
#include "base/json_write.h"

#include <inttypes.h>
#include <yajl/yajl_gen.h>

#include "base/span.h"
#include "base/yajl_pool.h"

enum {
	INDENT = 2,
	LONGEST_NUMBER = 400 /* the largest double has 309 digits before its point */
};

/* An array or object that is open. */
struct container {
	bool is_object;
	bool is_empty;
	enum json_layout layout;
};

struct json_writer {
	struct pool *pool;
	FILE *file;
	enum json_style style;
	yajl_gen generator;
	VEC(struct container) open;
	int indent;
	bool at_token_start; /* so a comma or colon is punctuation, not a string's content */
};

static void start_line(const struct json_writer *writer)
{
	fprintf(writer->file, "\n%*s", writer->style == JSON_FOR_PEOPLE ? writer->indent : 0, "");
}

static void print_separator(const struct json_writer *writer, char separator)
{
	fputc(separator, writer->file);
	if (separator == ',' && vec_last(&writer->open)->layout == JSON_LINES)
		start_line(writer);
	else if (writer->style == JSON_FOR_PEOPLE)
		fputc(' ', writer->file);
}

/* Inside a script element only "<" can do harm, by starting "</script" or "<!--". */
static void print_for_script(FILE *file, struct span piece)
{
	for (size_t i = 0; i < piece.size; i++) {
		if (piece.at[i] == '<')
			fputs("\\u003c", file);
		else
			fputc(piece.at[i], file);
	}
}

static void print_piece(void *context, const char *text, size_t size)
{
	struct json_writer *writer = context;
	const bool is_separator =
		writer->at_token_start && size == 1 && (*text == ',' || *text == ':');

	writer->at_token_start = false;
	if (is_separator)
		print_separator(writer, *text);
	else if (writer->style == JSON_FOR_SCRIPT)
		print_for_script(writer->file, (struct span){ text, size });
	else
		fwrite(text, 1, size, writer->file);
}

struct json_writer *json_writer_new(struct pool *pool, FILE *file, enum json_style style)
{
	const yajl_alloc_funcs allocator = yajl_pool_allocator(pool);
	struct json_writer *writer = pool_make(pool, struct json_writer);

	writer->pool = pool;
	writer->file = file;
	writer->style = style;
	writer->generator = yajl_gen_alloc(&allocator);
	yajl_gen_config(writer->generator, yajl_gen_print_callback, print_piece, writer);
	return writer;
}

static void generate_string(const struct json_writer *writer, const char *text)
{
	yajl_gen_string(writer->generator, (const unsigned char *)text, strlen(text));
}

/* Writes what comes before a value: the line break of a first member, and the name. */
static void start_value(struct json_writer *writer, const char *name)
{
	if (writer->open.count) {
		struct container *container = vec_last(&writer->open);

		if (container->is_empty && container->layout == JSON_LINES)
			start_line(writer);
		container->is_empty = false;
	}
	if (name) {
		writer->at_token_start = true;
		generate_string(writer, name);
	}
	writer->at_token_start = true;
}

static void begin(struct json_writer *writer, const char *name, bool is_object,
		  enum json_layout layout)
{
	start_value(writer, name);
	if (is_object)
		yajl_gen_map_open(writer->generator);
	else
		yajl_gen_array_open(writer->generator);
	*vec_push(writer->pool, &writer->open) =
		(struct container){ .is_object = is_object, .is_empty = true, .layout = layout };
	if (layout == JSON_LINES)
		writer->indent += INDENT;
}

void json_begin_object(struct json_writer *writer, const char *name, enum json_layout layout)
{
	begin(writer, name, true, layout);
}

void json_begin_array(struct json_writer *writer, const char *name, enum json_layout layout)
{
	begin(writer, name, false, layout);
}

void json_end(struct json_writer *writer)
{
	const struct container container = writer->open.items[--writer->open.count];

	if (container.layout == JSON_LINES) {
		writer->indent -= INDENT;
		if (!container.is_empty)
			start_line(writer);
	}
	if (container.is_object)
		yajl_gen_map_close(writer->generator);
	else
		yajl_gen_array_close(writer->generator);

	const bool ends_a_text_file = !writer->open.count && writer->style == JSON_FOR_PEOPLE;

	if (ends_a_text_file)
		fputc('\n', writer->file);
}

void json_put_null(struct json_writer *writer, const char *name)
{
	start_value(writer, name);
	yajl_gen_null(writer->generator);
}

void json_put_boolean(struct json_writer *writer, const char *name, bool value)
{
	start_value(writer, name);
	yajl_gen_bool(writer->generator, value);
}

void json_put_integer(struct json_writer *writer, const char *name, uint64_t value)
{
	json_put_number(writer, name, "%" PRIu64, value);
}

void json_put_string(struct json_writer *writer, const char *name, const char *text)
{
	if (!text) {
		json_put_null(writer, name);
		return;
	}
	start_value(writer, name);
	generate_string(writer, text);
}

void json_put_number(struct json_writer *writer, const char *name, const char *format, ...)
{
	char digits[LONGEST_NUMBER];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(digits, sizeof digits, format, arguments);
	va_end(arguments);
	start_value(writer, name);
	yajl_gen_number(writer->generator, digits, strlen(digits));
}
