/* The list of all formats, and what readers and the loader both ask about a profile's files. */
#include "readers/format.h"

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

void file_is_not_read(struct profile_file *file, const char *kind, struct complaint complaint)
{
	file->status = FILE_NOT_READ;
	file->kind = kind;
	file->why_not_read = complaint;
}

void file_leave_out(struct log *log, struct profile_file *file, enum file_status status,
		    struct complaint complaint)
{
	file->status = status;
	file->why_not_read = complaint;
	log_note(log, complaint.problem, at_file(file->input->name), "%s", complaint.cause);
}

bool is_measurement_in_use(const struct profile_file *file)
{
	return file->status == FILE_IN_USE && file->format->role == FORMAT_MEASUREMENT;
}

bool profile_has_measurement(const struct profile *profile)
{
	vec_each(file, &profile->files)
		if (is_measurement_in_use(*file))
			return true;
	return false;
}
