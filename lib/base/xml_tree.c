/* Building the tree from a walk, in which each element says only how deep it lies. */
#include "base/xml_tree.h"

const struct xml_node *xml_tree_read(struct pool *pool, struct log *log, struct span text,
				     const char *file, const char *what)
{
	struct xml *xml = xml_open(pool, text, file, what);
	VEC(struct xml_node *) open = { 0 };

	*vec_push(pool, &open) = pool_make(pool, struct xml_node);
	xml_walk_text_too(xml);
	while (xml_next(xml)) {
		open.count = MIN(open.count, (size_t)xml_depth(xml) + 1);

		struct xml_node *parent = *vec_last(&open);

		if (xml_is(xml, XML_TEXT)) {
			SCRATCH_POOL(scratch, pool);

			text_append(&parent->text, span_of(xml_attribute(scratch, xml, XML_TEXT)));
			continue;
		}

		struct xml_node *node = pool_make(pool, struct xml_node);

		*node = (struct xml_node){ .name = or_empty(xml_name(xml)), .text.pool = pool };
		*vec_push(pool, &parent->children) = node;
		*vec_push(pool, &open) = node;
	}
	return xml_finish(xml, log) && open.count > 1 ? open.items[1] : NULL;
}

static const struct xml_node *child_named(const struct xml_node *node, struct span name)
{
	vec_each(child, &node->children)
		if (span_is(name, (*child)->name))
			return *child;
	return NULL;
}

const struct xml_node *xml_find(const struct xml_node *node, const char *path)
{
	for (struct span rest = span_of(path); node && rest.size;)
		node = child_named(node, span_cut(&rest, '/'));
	return node;
}

struct span xml_text_at(const struct xml_node *node, const char *path)
{
	node = xml_find(node, path);
	return span_trim(span_of(node ? node->text.at : NULL));
}

const struct xml_node *xml_list_at(const struct xml_node *node, const char *path)
{
	static const struct xml_node none = { .name = "" };

	node = xml_find(node, path);
	return node ? node : &none;
}
