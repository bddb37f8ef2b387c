/* Making a recording's folder, and keeping its manifest up to date. */
#include "record/recording.h"

#include <time.h>

#include "record/disk.h"
#include "record/say.h"

/* ---- The folder ---- */

static bool make_folder(struct pool *pool, struct recording *recording, const char *path)
{
	if (mkdir(path, ACCESSPERMS) != 0)
		return false;
	*vec_push(pool, &recording->made) = path;
	return true;
}

/* Its name sorts by time. */
static bool make_default_folder(struct cli *cli, struct recording *recording)
{
	const time_t now = time(NULL);
	char name[sizeof "profile-YYYYMMDD-HHMMSS"];
	struct tm local;

	strftime(name, sizeof name, "profile-%Y%m%d-%H%M%S", localtime_r(&now, &local));
	recording->folder = free_path_in(cli->pool, ".", name);
	return make_folder(cli->pool, recording, recording->folder) ||
	       refuse_file(cli, recording->folder, "made");
}

static bool make_named_folder(struct cli *cli, struct recording *recording, const char *path)
{
	string_vec names;

	recording->folder = path;
	for (const char *end = path; *end;) {
		end = strchrnul(end + 1, '/');

		const char *part = span_copy(cli->pool, span_between(path, end));

		if (!name_is_taken(part) && !make_folder(cli->pool, recording, part))
			return refuse_file(cli, part, "made");
	}
	if (!list_folder(cli->pool, path, &names))
		return refuse_file(cli, path, "recorded into");
	if (names.count)
		return refuse(&cli->log, PROBLEM_FOLDER_NOT_EMPTY, at_file(path),
			      "is not empty, and a recording needs a folder of its own");
	return true;
}

const char *recording_make_folder(struct cli *cli, struct recording *recording, const char *name)
{
	const char *path = path_in(cli->pool, recording->folder, name);

	if (make_folder(cli->pool, recording, path))
		return path;
	refuse_file(cli, path, "made");
	return NULL;
}

void recording_discard(const struct recording *recording)
{
	for (size_t i = recording->made.count; i > 0; i--)
		remove(recording->made.items[i - 1]);
}

/* ---- The manifest ---- */

struct manifest_content {
	struct pool *pool;
	const struct manifest *manifest;
};

static bool fill_with_manifest(FILE *file, const void *context)
{
	const struct manifest_content *content = context;

	manifest_save(content->pool, content->manifest, file);
	return true;
}

bool recording_save_manifest(struct cli *cli, const struct recording *recording)
{
	const char *path = path_in(cli->pool, recording->folder, manifest_file_name());
	const struct manifest_content content = { cli->pool, recording->manifest };

	return write_file(cli->pool, path, (struct content){ fill_with_manifest, &content },
			  REPLACE_IF_TAKEN) ||
	       refuse_file(cli, path, "written");
}

bool recording_add_run(struct cli *cli, const struct recording *recording, const char *name,
		       struct run_ending ending)
{
	struct pool *pool = cli->pool;
	const char *folder = path_in(pool, recording->folder, name);
	string_vec names, files = { 0 };

	if (!list_folder(pool, folder, &names))
		return refuse_file(cli, folder, "read");
	vec_each(file, &names)
		if (**file != '.' && is_plain_file(path_in(pool, folder, *file)))
			*vec_push(pool, &files) = path_in(pool, name, *file);
	manifest_add_run(pool, recording->manifest, name, &files, ending);
	return recording_save_manifest(cli, recording);
}

static const char *label_of(const struct arguments *arguments)
{
	const char *label = NULL;

	vec_each(setting, &arguments->profile_settings)
		if (same_text(setting->name, "label"))
			label = setting->value;
	return label;
}

bool recording_create(struct cli *cli, const char *xrt_settings, struct recording *recording)
{
	struct pool *pool = cli->pool;
	const struct arguments *arguments = &cli->arguments;

	recording->manifest = manifest_new(pool, &arguments->operands, label_of(arguments),
					   (size_t)arguments->record.runs);
	if (!(arguments->output ? make_named_folder(cli, recording, arguments->output)
				: make_default_folder(cli, recording)))
		return false;
	recording->real_path = real_path_of(pool, recording->folder);
	if (!recording->real_path)
		return refuse_file(cli, recording->folder, "recorded into");
	recording->xrt_ini = path_in(pool, recording->real_path, "xrt.ini");
	/* Of two recordings that found the same folder empty, only one gets past this. */
	if (!write_file(pool, recording->xrt_ini, content_of_text(xrt_settings), FAIL_IF_TAKEN))
		return refuse_file(cli, recording->xrt_ini, "written");
	*vec_push(pool, &recording->made) = recording->xrt_ini;
	*vec_push(pool, &recording->made) = path_in(pool, recording->folder, manifest_file_name());
	return recording_save_manifest(cli, recording);
}
