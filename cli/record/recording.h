/* The folder that a recording fills, and its manifest, which always says what is there so far. */
#pragma once

#include "cli.h"

struct recording {
	const char *folder;    /* as the user would name it */
	const char *real_path; /* for the command, which may change its working folder */
	const char *xrt_ini;   /* likewise absolute */
	struct manifest *manifest;
	string_vec made; /* the files and folders that we made, oldest first */
};

/* Each of these logs why it is false or NULL. */

/* Makes the folder that the options name, with the manifest and XRT's settings in it. */
bool recording_create(struct cli *cli, const char *xrt_settings, struct recording *recording);
/* Gives the path of the new subfolder. */
const char *recording_make_folder(struct cli *cli, struct recording *recording, const char *name);
/* Adds a run to the manifest, with every file in the subfolder of that name. */
bool recording_add_run(struct cli *cli, const struct recording *recording, const char *name,
		       struct run_ending ending);
bool recording_save_manifest(struct cli *cli, const struct recording *recording);
/* For when nothing has run: removes what we made, so that the name can be used again. */
void recording_discard(const struct recording *recording);
