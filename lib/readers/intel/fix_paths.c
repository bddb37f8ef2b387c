/* The XML is edited as text, since writing it out from a parser would change more than the paths.
 */
#include "readers/intel/fix_paths.h"

#include "base/bounds.h"
#include "base/xml.h"
#include "readers/intel/intel.h"
#include "source/source.h"

struct path_attribute {
	struct span raw; /* between its quotes */
	const struct source_path *path;
};

typedef VEC(struct path_attribute) attribute_vec;

static const char *unescaped(struct pool *pool, struct span raw)
{
	SCRATCH_POOL(scratch, pool);
	const char quote = raw.at[-1];
	const char *element =
		pool_printf(scratch, "<a v=%c%.*s%c/>", quote, (int)raw.size, raw.at, quote);
	struct xml *xml = xml_open(scratch, span_of(element), "", "");

	return xml_next(xml) ? xml_attribute(pool, xml, "v") : NULL;
}

static bool names_a_file(struct span before_value)
{
	struct span name = span_trim(before_value);

	span_drop(&name, "=");
	name = span_trim(name);
	return (span_drop(&name, "filename") || span_drop(&name, "file")) &&
	       (!name.size || !span_trim((struct span){ span_end(name) - 1, 1 }).size);
}

/* Goes through one tag, and gives where it ends. */
static const char *scan_tag(struct pool *pool, struct build *build, struct span rest,
			    attribute_vec *found)
{
	const char *from = rest.at, *end = span_end(rest);

	for (const char *at = from; at < end; at++) {
		if (*at == '>')
			return at;

		const char *close = *at == '"' || *at == '\''
					    ? memchr(at + 1, *at, (size_t)(end - at - 1))
					    : NULL;

		if (!close)
			continue;
		if (names_a_file(span_between(from, at))) {
			const struct span raw = span_between(at + 1, close);

			*vec_push(pool, found) = (struct path_attribute){
				raw, source_mention(pool, build, unescaped(pool, raw))
			};
		}
		at = close;
		from = close + 1;
	}
	return end;
}

static attribute_vec find_attributes(struct pool *pool, struct build *build, struct span xml)
{
	attribute_vec found = { 0 };

	for (const char *tag; (tag = span_find(xml, "<"));) {
		xml = span_between(tag, span_end(xml));

		const char *end = span_starts(xml, "<!--") ? span_find(xml, "-->")
							   : scan_tag(pool, build, xml, &found);

		xml = span_between(end ? end : span_end(xml), span_end(xml));
	}
	return found;
}

struct path_fixes fix_xml_paths(struct profile *profile, struct build *build, struct span xml)
{
	struct pool *pool = profile->pool;
	const attribute_vec attributes = find_attributes(pool, build, xml);
	struct path_fixes fixes = { .build = build, .section = XML_SECTION };
	struct text fixed = { .pool = pool };
	struct map by_path = { 0 };
	const char *copied = xml.at;

	build->used = profile->options.no_disk_sources = true;
	sources_resolve(profile);
	vec_each(attribute, &attributes) {
		const struct source_path *path = attribute->path;

		if (!path || !path->table_spelling ||
		    same_text(path->recorded, path->table_spelling))
			continue;

		void **fix = map_slot(pool, &by_path, span_of(path->recorded));

		if (!*fix) {
			*fix = *vec_push(pool, &fixes.changed) = pool_make(pool, struct path_fix);
			*(struct path_fix *)*fix =
				(struct path_fix){ path->recorded, path->table_spelling, 0 };
		}
		((struct path_fix *)*fix)->count++;
		text_append(&fixed, span_between(copied, attribute->raw.at));
		text_append(&fixed, span_of(xml_escaped(pool, path->table_spelling)));
		copied = span_end(attribute->raw);
	}
	text_append(&fixed, span_between(copied, span_end(xml)));
	fixes.xml = text_span(&fixed);
	return fixes;
}

/* The container that the profile's only build is from, if it can be opened again; else NULL. */
static struct input *only_container(const struct profile *profile)
{
	vec_each(file, &profile->files) {
		struct input *input = (*file)->input;

		if (profile->builds.count == 1 && profile->builds.items[0]->input == input &&
		    (*file)->format == &intel_container_format && input->given_fd < 0)
			return input;
	}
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
