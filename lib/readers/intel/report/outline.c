/*
 * The tree of kernels and loops in a document, as a list. A node holds its children, or lists their
 * ids, or each of them has a line that names it as the parent.
 */
#include "readers/intel/report/report.h"

struct walk {
	const struct report *report;
	enum document_id id;
	outline *nodes;
	struct map lines_by_id;
	struct map lines_by_parent; /* each a json_vec */
	size_t orphan_count;        /* of the lines whose parent has not been met yet */
};

static struct span key_of(const struct json *line, const char *member)
{
	return span_of(json_member_text(line, member));
}

static void index_line(struct walk *walk, const struct json *line)
{
	struct pool *pool = walk->report->scratch;

	if (!json_member(line, "parent")) {
		*map_slot(pool, &walk->lines_by_id, key_of(line, "id")) = (void *)line;
		return;
	}

	void **siblings = map_slot(pool, &walk->lines_by_parent, key_of(line, "parent"));

	if (!*siblings)
		*siblings = pool_make(pool, json_vec);
	*vec_push(pool, (json_vec *)*siblings) = line;
	walk->orphan_count++;
}

/* Each entry can be taken once, so no circle of references is followed for ever. */
static const void *take(const struct walk *walk, struct map *map, struct span key)
{
	const void *value = map_get(map, key);

	if (value)
		*map_slot(walk->report->scratch, map, key) = NULL;
	return value;
}

static bool add_children(struct walk *walk, const struct json *parent, size_t level);

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NODE bounds it */
static bool add_node(struct walk *walk, const struct json *node, size_t level)
{
	const struct report *report = walk->report;

	if (json_type_of(node) != JSON_OBJECT)
		return report_lacks(report, walk->id,
				    level ? "a loop that it lists" : "a kernel that it lists");
	if (level == DEEPEST_NODE)
		return refuse(report->log, PROBLEM_TOO_LARGE,
			      at_file(report->documents[walk->id].file),
			      "has loops nested deeper than the limit of %d", DEEPEST_NODE - 1);
	*vec_push(report->scratch, walk->nodes) = (struct outline_node){ node, level };
	return add_children(walk, node, level + 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NODE bounds it */
static bool add_children(struct walk *walk, const struct json *parent, size_t level)
{
	const struct json *listed =
		json_member(parent, json_member(parent, "nodes") ? "nodes" : "children");
	const json_vec *lines = take(walk, &walk->lines_by_parent, key_of(parent, "id"));

	for (size_t i = 0; i < json_count(listed); i++) {
		const struct json *child = json_item(listed, i);

		if (json_text(child))
			child = take(walk, &walk->lines_by_id, span_of(json_text(child)));
		if (!add_node(walk, child, level))
			return false;
	}
	if (!lines)
		return true;
	walk->orphan_count -= lines->count;
	vec_each(line, lines)
		if (!add_node(walk, *line, level))
			return false;
	return true;
}

bool outline_read(const struct report *report, enum document_id id, outline *nodes)
{
	const json_vec *objects = &report->documents[id].objects;
	struct walk walk = { report, id, nodes };

	for (size_t i = 1; i < objects->count; i++)
		index_line(&walk, objects->items[i]);
	return add_children(&walk, report_root(report, id), 0) &&
	       (!walk.orphan_count || report_lacks(report, id, "the parent of one of its lines"));
}
