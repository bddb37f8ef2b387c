/* A small XML document as a tree. Every function takes NULL for a node, and then finds nothing. */
#pragma once

#include "base/xml.h"

struct xml_node {
	const char *name;
	struct text text; /* its own, not its children's */
	VEC(struct xml_node *) children;
};

/* The root, which lives in the pool. NULL, with an error, if the document is not well-formed. */
const struct xml_node *xml_tree_read(struct pool *pool, struct log *log, struct span text,
				     const char *file, const char *what);

/* The first node at a path of names such as "AreaEstimates/Resources". */
const struct xml_node *xml_find(const struct xml_node *node, const char *path);
/* That node's text, trimmed; empty if there is none. */
struct span xml_text_at(const struct xml_node *node, const char *path);
/* The same as xml_find(), but a node without children in place of NULL. */
const struct xml_node *xml_list_at(const struct xml_node *node, const char *path);
