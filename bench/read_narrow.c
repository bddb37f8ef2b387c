/* Loads a profile as a processor without AVX-512 would: read-narrow FOLDER */
#include "api/handle.h"

int main(int count, char **words)
{
	struct prof_profile *profile = count == 2 ? prof_new() : NULL;

	if (!profile)
		return 2;
	profile->model.options.scanner = SCANNER_NARROW;
	prof_add_file(profile, words[1]);

	const bool done = prof_load(profile) && prof_get_table(profile, "findings");

	prof_free(profile);
	return !done;
}
