/* The list of all formats, and what readers and the loader both ask about a profile's files. */
#include "readers/format.h"

#include "io/folder.h"

static const struct format *const registered[] = {
#define FORMAT(descriptor) &descriptor,
#include "readers/formats.def"
#undef FORMAT
};

const struct format_registry all_formats = { registered, COUNT_OF(registered) };

const struct format *format_of_name(struct span name)
{
	vec_each(format, &all_formats)
		for (const char *const *ending = (*format)->endings; ending && *ending; ending++)
			if (span_ends(name, *ending))
				return *format;
	return NULL;
}

const struct format *format_with_own_name(struct span name)
{
	vec_each(format, &all_formats)
		if ((*format)->is_own_name && (*format)->is_own_name(name))
			return *format;
	return NULL;
}

const char *build_folder_of_report(struct pool *pool, const char *path)
{
	vec_each(format, &all_formats) {
		const char *build =
			(*format)->build_folder_of ? (*format)->build_folder_of(pool, path) : NULL;

		if (build)
			return build;
	}
	return NULL;
}

bool has_own_name(const struct profile_file *file)
{
	return file->format->is_own_name &&
	       file->format->is_own_name(input_plain_name(file->input));
}

static bool has_role(const struct profile_file *file, enum format_role role)
{
	return file->format && file->format->role == role &&
	       (file->is_stated || !is_hidden_or_backup(file->input->name));
}

bool is_trace_of_a_run(const struct profile_file *file)
{
	if (has_role(file, FORMAT_MEASUREMENT))
		return file->named || file->format->extent != SAVED_RUNS;
	return has_role(file, FORMAT_MANIFEST);
}

bool expects_a_run(const struct profile_file *file)
{
	return file->condition == FILE_SOUND && file->if_alone.cause &&
	       (has_role(file, FORMAT_BUILD) || has_role(file, FORMAT_COMPANION));
}

bool is_report_part(const struct profile_file *file)
{
	return has_role(file, FORMAT_REPORT);
}

bool is_build_in_use(const struct profile_file *file)
{
	return file->status == FILE_IN_USE && has_role(file, FORMAT_BUILD);
}

bool is_measurement_in_use(const struct profile_file *file)
{
	return file->status == FILE_IN_USE && has_role(file, FORMAT_MEASUREMENT);
}

bool has_file_that(const file_vec *files, bool (*test)(const struct profile_file *file))
{
	vec_each(file, files)
		if (test(*file))
			return true;
	return false;
}

file_vec measurements_in_use(struct pool *pool, const file_vec *files)
{
	file_vec measurements = { 0 };

	vec_each(file, files)
		if (is_measurement_in_use(*file))
			*vec_push(pool, &measurements) = *file;
	return measurements;
}

file_vec files_of_format(struct pool *pool, const file_vec *files, const struct format *format)
{
	file_vec found = { 0 };

	vec_each(file, files)
		if ((*file)->format == format)
			*vec_push(pool, &found) = *file;
	return found;
}
