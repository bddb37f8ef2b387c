/* Writing a saved report. Users commit it, so each row has a line of its own and nothing varies. */
#include "readers/saved/saved.h"
#include "table/table_json.h"

void saved_put_build(struct json_writer *writer, const char *name, struct prof_build build)
{
	json_begin_object(writer, name, JSON_INLINE);
	json_put_string(writer, "board", build.board);
	json_put_string(writer, "sdk", build.sdk);
	json_put_real(writer, "clock_mhz", build.clock_mhz);
	json_put_real(writer, "peak_mb_s", build.peak_mb_s);
	json_end(writer);
}

void saved_put_diagnostic(struct json_writer *writer, const char *name,
			  const struct prof_diagnostic *diagnostic)
{
	json_begin_object(writer, name, JSON_INLINE);
	json_put_string(writer, "severity", severity_name(diagnostic->severity));
	json_put_string(writer, "code", diagnostic->code);
	/* Without its folder, so that the same run saves the same from anywhere. */
	json_put_string(writer, "file", diagnostic->file ? basename(diagnostic->file) : NULL);
	if (diagnostic->line)
		json_put_integer(writer, "line", diagnostic->line);
	else
		json_put_null(writer, "line");
	if (diagnostic->offset >= 0)
		json_put_integer(writer, "offset", (uint64_t)diagnostic->offset);
	else
		json_put_null(writer, "offset");
	json_put_string(writer, "cause", diagnostic->cause);
	json_put_string(writer, "remedy", diagnostic->remedy);
	json_end(writer);
}

void saved_put_diagnostics(struct json_writer *writer, const struct log *log)
{
	json_begin_array(writer, "diagnostics", JSON_LINES);
	/* An error in a loaded profile is about a call that failed, not about the measurements. */
	vec_each(entry, &log->entries)
		if ((*entry)->severity != PROF_ERROR)
			saved_put_diagnostic(writer, NULL, *entry);
	json_end(writer);
}

static void put_unless_empty(struct json_writer *writer, const char *name, const char *text)
{
	json_put_string(writer, name, *text ? text : NULL);
}

/* So that --kernel can match the same names as it does in the run. */
static void put_recorded_names(struct pool *pool, struct json_writer *writer,
			       const struct profile *profile)
{
	VEC(struct kernel_alias) aliases = { 0 };

	vec_each(alias, &profile->saved.aliases)
		*vec_push(pool, &aliases) = *alias;
	if (profile->total) {
		vec_each(kernel, &profile->total->kernels)
			if (!same_text((*kernel)->name, (*kernel)->recorded_name))
				*vec_push(pool, &aliases) =
					(struct kernel_alias){ (*kernel)->name,
							       (*kernel)->recorded_name };
	}
	if (!aliases.count)
		return;
	json_begin_object(writer, "recorded_names", JSON_LINES);
	vec_each(alias, &aliases)
		json_put_string(writer, clean_string(pool, alias->shown),
				clean_string(pool, alias->recorded));
	json_end(writer);
}

void saved_put_tables(struct json_writer *writer, const table_vec *tables)
{
	json_begin_object(writer, "tables", JSON_LINES);
	vec_each(table, tables)
		json_put_table(writer, (*table)->descriptor->name, *table);
	json_end(writer);
}

static void put_runs(struct json_writer *writer, const struct saved_content *content)
{
	json_begin_array(writer, "runs", JSON_LINES);
	vec_each(tables, &content->runs) {
		json_begin_object(writer, NULL, JSON_INLINE);
		saved_put_tables(writer, tables);
		json_end(writer);
	}
	json_end(writer);
}

void saved_write(struct pool *pool, FILE *file, const struct profile *profile,
		 const struct saved_content *content)
{
	SCRATCH_POOL(scratch, pool);
	struct json_writer *writer = json_writer_new(scratch, file, JSON_FOR_PEOPLE);

	json_begin_object(writer, NULL, JSON_LINES);
	json_put_string(writer, "format", SAVED_FORMAT_NAME);
	json_put_integer(writer, "format_version", SAVED_FORMAT_VERSION);
	json_put_string(writer, "release", PROF_VERSION);
	if (profile_label(profile))
		json_put_string(writer, "label", profile_label(profile));
	if (profile_date(profile) >= 0)
		json_put_integer(writer, "date", (uint64_t)profile_date(profile));
	if (profile_command_digest(profile))
		json_put_string(writer, "command_digest", profile_command_digest(profile));
	saved_put_build(writer, "build", identity_describe(scratch, &profile->identity));
	put_unless_empty(writer, "selection", profile_selection(scratch, profile));
	json_put_boolean(writer, "narrowed", content->narrowed || profile->saved.narrowed_file);
	put_unless_empty(writer, "kernel_selection", profile_kernel_selection(scratch, profile));
	put_recorded_names(scratch, writer, profile);
	saved_put_diagnostics(writer, &profile->log);
	saved_put_tables(writer, &content->tables);
	if (content->runs.count)
		put_runs(writer, content);
	json_end(writer);
}
