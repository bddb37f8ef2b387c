/* The XML is edited as text, since a parser that wrote it out would change more than the paths. */
#include "readers/intel/build/fix_paths.h"

#include <string.h>

#include "base/bounds.h"
#include "base/xml.h"
#include "readers/intel/build/container_sections.h"
#include "source/source.h"

struct path_attribute {
	struct span raw; /* between its quotes */
	const struct source_path *path;
};

typedef VEC(struct path_attribute) attribute_vec;

/* ---- Finding the paths ---- */

/* Has the XML parser undo the escapes, so that the path is just what the reader made of it. */
static const char *unescaped(struct pool *pool, struct span raw)
{
	SCRATCH_POOL(scratch, pool);
	const char quote = raw.at[-1];
	const char *element =
		pool_printf(scratch, "<a v=%c%.*s%c/>", quote, (int)raw.size, raw.at, quote);
	struct xml *xml = xml_open(scratch, span_of(element), "", "");

	return xml_next(xml) ? xml_attribute(pool, xml, "v") : NULL;
}

static bool ends_with_blank(struct span text)
{
	const struct span last = { span_end(text) - 1, 1 };

	return span_trim(last).size == 0;
}

/* Whether the text before a value ends with `file=` or `filename=`, as a whole word. */
static bool names_a_file(struct span before_value)
{
	struct span text = span_trim(before_value);

	span_drop(&text, "=");
	text = span_trim(text);
	if (!span_drop(&text, "filename") && !span_drop(&text, "file"))
		return false;
	return !text.size || ends_with_blank(text);
}

/* NULL unless a quote opens at `at` and closes before `end`. */
static const char *closing_quote(const char *at, const char *end)
{
	if (*at != '"' && *at != '\'')
		return NULL;
	return memchr(at + 1, *at, (size_t)(end - at - 1));
}

/* Collects the paths in the tag that `rest` starts with, and gives where that tag ends. */
static const char *scan_tag(struct pool *pool, struct build *build, struct span rest,
			    attribute_vec *found)
{
	const char *end = span_end(rest);
	const char *after_last_value = rest.at;

	for (const char *at = rest.at; at < end; at++) {
		if (*at == '>')
			return at;

		const char *close = closing_quote(at, end);

		if (!close)
			continue;
		if (names_a_file(span_between(after_last_value, at))) {
			const struct span raw = span_between(at + 1, close);
			const struct source_path *path =
				source_mention(pool, build, unescaped(pool, raw));

			*vec_push(pool, found) = (struct path_attribute){ raw, path };
		}
		at = close;
		after_last_value = close + 1;
	}
	return end;
}

/* Moves *rest on to where the text first stands. False if it is not there. */
static bool skip_to(struct span *rest, const char *text)
{
	const char *found = span_find(*rest, text);

	if (!found)
		return false;
	*rest = span_between(found, span_end(*rest));
	return true;
}

static attribute_vec find_attributes(struct pool *pool, struct build *build, struct span xml)
{
	attribute_vec found = { 0 };
	struct span rest = xml;

	while (skip_to(&rest, "<")) {
		const bool is_comment = span_starts(rest, "<!--");

		if (!is_comment)
			rest = span_between(scan_tag(pool, build, rest, &found), span_end(rest));
		else if (!skip_to(&rest, "-->"))
			break;
	}
	return found;
}

/* ---- Respelling them ---- */

static bool needs_respelling(const struct source_path *path)
{
	return path && path->table_spelling && !same_text(path->recorded, path->table_spelling);
}

static void count_fix(struct pool *pool, struct path_fixes *fixes, struct map *fixes_by_path,
		      const struct source_path *path)
{
	void **slot = map_slot(pool, fixes_by_path, span_of(path->recorded));
	struct path_fix *fix = *slot;

	if (!fix) {
		fix = pool_make(pool, struct path_fix);
		*fix = (struct path_fix){ .from = path->recorded, .to = path->table_spelling };
		*slot = fix;
		*vec_push(pool, &fixes->changed) = fix;
	}
	fix->count++;
}

struct path_fixes fix_xml_paths(struct profile *profile, struct build *build, struct span xml)
{
	struct pool *pool = profile->pool;
	const attribute_vec attributes = find_attributes(pool, build, xml);
	struct path_fixes fixes = { .build = build, .section = XML_SECTION };
	struct text fixed = { .pool = pool };
	struct map fixes_by_path = { 0 };
	const char *copied_to = xml.at;

	/* Match each path to the source table, as for a report, but to nothing on disk. */
	build->used = true;
	profile->options.no_disk_sources = true;
	sources_resolve(profile);

	vec_each(attribute, &attributes) {
		const struct source_path *path = attribute->path;

		if (!needs_respelling(path))
			continue;
		count_fix(pool, &fixes, &fixes_by_path, path);
		text_append(&fixed, span_between(copied_to, attribute->raw.at));
		text_append(&fixed, span_of(xml_escaped(pool, path->table_spelling)));
		copied_to = span_end(attribute->raw);
	}
	text_append(&fixed, span_between(copied_to, span_end(xml)));
	fixes.xml = text_span(&fixed);
	return fixes;
}

/* The container that the profile's only build is from, if it can be opened again; else NULL. */
static struct input *only_container(const struct profile *profile)
{
	if (profile->builds.count != 1)
		return NULL;

	struct input *input = profile->builds.items[0]->input;
	const bool has_path = input->given_fd < 0;

	vec_each(file, &profile->files)
		if ((*file)->input == input && (*file)->format == &intel_container_format &&
		    has_path)
			return input;
	return NULL;
}

bool fix_container_paths(struct profile *profile, struct path_fixes *fixes)
{
	struct input *container = only_container(profile);
	struct span xml;

	if (!container)
		return refuse(
			&profile->log, PROBLEM_USAGE, NOWHERE,
			"fix-paths takes one .aocx file, and its .source if that is not beside it");

	struct build *build = profile->builds.items[0];

	if (!build->sources.count)
		return refuse(&profile->log, PROBLEM_SOURCE_MISSING, at_file(container->name),
			      "has no source table in it or beside it, so there is no spelling to "
			      "change its paths to");

	const struct elf_file *file = elf_file_open(profile->pool, container);

	if (!file || !elf_read(file, XML_SECTION, MAX_XML_BYTES, &xml))
		return false;
	*fixes = fix_xml_paths(profile, build, xml);
	return true;
}
