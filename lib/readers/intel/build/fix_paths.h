/* Respelling the paths in a container's XML, so that the vendor's viewer finds the source. */
#pragma once

#include "model/profile.h"
#include "model/source_path.h"

struct path_fix {
	const char *from, *to;
	size_t count; /* of the places in the XML */
};

struct path_fixes {
	const struct build *build;
	const char *section; /* of the container, that the XML is to replace */
	struct span xml;     /* with the new spellings */
	VEC(struct path_fix *) changed;
};

/* Respells the XML's paths as the build's source table does, and leaves every other byte alone. */
struct path_fixes fix_xml_paths(struct profile *profile, struct build *build, struct span xml);

/* Does so for a profile's build. False, with an error, unless it is one container with sources. */
bool fix_container_paths(struct profile *profile, struct path_fixes *fixes);
