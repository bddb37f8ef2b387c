/* Walking the elements of an XML document, with no network and no entities. */
#pragma once

#include "base/log.h"

struct xml;

/* The text must outlive the walk. `what` names it in messages, as in "the board specification". */
struct xml *xml_open(struct pool *pool, struct span text, const char *file, const char *what);
/* From now on each piece of text passes for an element, with an attribute, both of this name. */
#define XML_TEXT "#text"
void xml_walk_text_too(struct xml *xml);
/* Moves to the next element's start tag. False at the end, or at an error. */
bool xml_next(struct xml *xml);
/* After the last element: false, with an error, if the document was not well-formed. */
bool xml_finish(struct xml *xml, struct log *log);

/* These ask about the element that xml_next() has moved to. The root's depth is 0. */
const char *xml_name(const struct xml *xml); /* it lives as long as the walk's pool */
bool xml_is(const struct xml *xml, const char *name);
int xml_depth(const struct xml *xml);
/* The bytes that the file has for this attribute, with escapes undone; NULL if it is absent. */
const char *xml_attribute(struct pool *pool, struct xml *xml, const char *name);
/* 0 if it is absent or no whole number. */
uint64_t xml_number(struct xml *xml, const char *name);

/* Text made safe for an element, or for an attribute in either kind of quotes. */
const char *xml_escaped(struct pool *pool, const char *text);
