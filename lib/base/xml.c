/*
 * The document is pushed into libxml2's parser a piece at a time. Its callback copies each start
 * tag into a queue, from which xml_next() takes them.
 *
 * libxml2's own xmlTextReader would do the same, but it builds nodes, and leaks or drops them
 * without a word when an allocation fails. The bare parser allocates little, and checks it.
 */
#include "base/xml.h"

#include <errno.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include "base/bounds.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError *reported_error;
#else
typedef xmlError *reported_error;
#endif

enum {
	PIECE_BYTES = 4096,
	FAULT_BYTES = 160
};

/* libxml2 gives the attributes of a tag as one array, with these pointers for each. */
enum {
	ATTRIBUTE_NAME,
	ATTRIBUTE_PREFIX,
	ATTRIBUTE_NAMESPACE,
	ATTRIBUTE_VALUE,
	ATTRIBUTE_VALUE_END,
	ATTRIBUTE_POINTERS
};

struct attribute {
	const char *name;          /* the parser's, which keeps names as long as it lives */
	size_t value_offset, size; /* in xml.values */
};

struct element {
	const char
		*name; /* likewise the parser's; NULL if it has a prefix, which none of ours has */
	int depth;
	size_t first_attribute, attribute_count; /* in xml.attributes */
};

struct xml {
	struct pool *pool;
	const char *file, *what;

	xmlParserCtxt *parser;
	struct span unparsed;
	bool walks_text;
	bool parsed_all;
	int open_elements;
	size_t element_count;

	/* The start tags of the latest piece, and how many of them xml_next() has given. */
	VEC(struct element) elements;
	VEC(struct attribute) attributes;
	struct text values; /* in UTF-8 */
	size_t taken;

	bool out_of_memory;
	char fault[FAULT_BYTES]; /* the first; "" if there is none */
	int fault_line;
	int exceeded_limit; /* if not 0, the fault is the unit of this limit */
};

static void set_fault(struct xml *xml, const char *fault, int line)
{
	if (*xml->fault)
		return;
	snprintf(xml->fault, sizeof xml->fault, "%.*s", (int)strcspn(fault, "\n"), fault);
	xml->fault_line = line;
}

static void exceed(struct xml *xml, int limit, const char *unit)
{
	if (*xml->fault)
		return;
	xml->exceeded_limit = limit;
	set_fault(xml, unit, 0);
}

/* ---- What libxml2 calls. None of it may jump, or the parser would leak. ---- */

static void keep_error(void *context, reported_error error)
{
	struct xml *xml = context;

	/*
	 * That code is also given to input that exceeds a limit of libxml2's, so errno must tell.
	 */
	if (error->code == XML_ERR_NO_MEMORY && errno == ENOMEM)
		xml->out_of_memory = true;
	else if (error->level >= XML_ERR_FATAL)
		set_fault(xml, error->message ? error->message : "error", error->line);
}

static void ignore_message(void *context, const char *format, ...)
{
	(void)context;
	(void)format;
}

struct start_tag {
	struct xml *xml;
	const char *name;
	const xmlChar **attributes;
	int attribute_count;
};

static void queue_element(void *context)
{
	const struct start_tag *tag = context;
	struct xml *xml = tag->xml;
	const size_t first = xml->attributes.count;

	for (int i = 0; i < tag->attribute_count; i++) {
		const char **parts = (const char **)tag->attributes + i * ATTRIBUTE_POINTERS;
		const struct span value =
			span_between(parts[ATTRIBUTE_VALUE], parts[ATTRIBUTE_VALUE_END]);

		if (parts[ATTRIBUTE_PREFIX])
			continue;
		*vec_push(xml->pool, &xml->attributes) = (struct attribute){
			.name = parts[ATTRIBUTE_NAME],
			.value_offset = xml->values.size,
			.size = value.size,
		};
		text_append(&xml->values, value);
	}
	*vec_push(xml->pool, &xml->elements) = (struct element){
		.name = tag->name,
		.depth = xml->open_elements,
		.first_attribute = first,
		.attribute_count = xml->attributes.count - first,
	};
}

static void start_element(void *context, const xmlChar *name, const xmlChar *prefix,
			  const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
			  int attribute_count, int default_count, const xmlChar **attributes)
{
	struct xml *xml = context;
	struct start_tag tag = {
		.xml = xml,
		.name = prefix ? NULL : (const char *)name,
		.attributes = attributes,
		/* The defaults of a DTD come last, and are not wanted. */
		.attribute_count = attribute_count - default_count,
	};

	(void)uri;
	(void)namespaces;
	if (xml->open_elements > MAX_XML_DEPTH)
		exceed(xml, MAX_XML_DEPTH, "levels of nesting");
	if (attribute_count + namespace_count > MAX_XML_ATTRIBUTES)
		exceed(xml, MAX_XML_ATTRIBUTES, "attributes of an element");
	if (!same_text(tag.name, XML_TEXT) && ++xml->element_count > MAX_XML_ELEMENTS)
		exceed(xml, MAX_XML_ELEMENTS, "elements");
	if (!*xml->fault && !pool_try(xml->pool, queue_element, &tag))
		xml->out_of_memory = true;
	xml->open_elements++;
}

static void end_element(void *context, const xmlChar *name, const xmlChar *prefix,
			const xmlChar *uri)
{
	struct xml *xml = context;

	(void)name;
	(void)prefix;
	(void)uri;
	xml->open_elements--;
}

static void take_text(void *context, const xmlChar *text, int size)
{
	const struct xml *xml = context;
	const xmlChar *name = (const xmlChar *)XML_TEXT;
	/* As libxml2 gives an attribute: name, prefix, URI, and the start and end of its value. */
	const xmlChar *attribute[] = { name, NULL, NULL, text, text + size };

	if (!xml->walks_text || !span_trim((struct span){ (const char *)text, (size_t)size }).size)
		return;
	start_element(context, name, NULL, NULL, 0, NULL, 1, 0, attribute);
	end_element(context, name, NULL, NULL);
}

/* ---- Calling libxml2 ---- */

/* Where libxml2 sends the errors that belong to no parser: by default, to stderr. */
struct thread_handlers {
	xmlGenericErrorFunc message;
	void *message_context;
	xmlStructuredErrorFunc error;
	void *error_context;
};

/* The calling program may use libxml2 too, so its handlers are put back after each call. */
static struct thread_handlers enter_libxml(struct xml *xml)
{
	const struct thread_handlers callers = {
		.message = xmlGenericError,
		.message_context = xmlGenericErrorContext,
		.error = xmlStructuredError,
		.error_context = xmlStructuredErrorContext,
	};

	xmlSetGenericErrorFunc(NULL, ignore_message);
	xmlSetStructuredErrorFunc(xml, keep_error);
	errno = 0;
	return callers;
}

static void leave_libxml(struct xml *xml, struct thread_handlers callers)
{
	/* A name that could not be stored is reported as a syntax error. */
	const bool fault_is_for_want_of_memory = *xml->fault && errno == ENOMEM;

	xmlSetGenericErrorFunc(callers.message_context, callers.message);
	xmlSetStructuredErrorFunc(callers.error_context, callers.error);
	if (xml->out_of_memory || fault_is_for_want_of_memory)
		pool_out_of_memory(xml->pool);
}

static void free_parser(void *context)
{
	struct xml *xml = context;

	xmlFreeParserCtxt(xml->parser);
	/* libxml2 keeps a copy of the thread's last error. */
	xmlResetLastError();
}

static void start_parser(struct xml *xml)
{
	/* NOENT undoes escapes. No other entity can be declared or loaded without a callback. */
	const int options = XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOENT;
	xmlSAXHandler callbacks = {
		.initialized = XML_SAX2_MAGIC,
		.startElementNs = start_element,
		.endElementNs = end_element,
		.characters = take_text,
		.serror = keep_error,
	};

	pool_defer(xml->pool, free_parser, xml);

	const struct thread_handlers callers = enter_libxml(xml);

	xmlInitParser();
	xml->parser = xmlCreatePushParserCtxt(&callbacks, xml, NULL, 0, NULL);
	if (xml->parser) {
		xmlCtxtUseOptions(xml->parser, options);
		xmlSwitchEncoding(xml->parser, XML_CHAR_ENCODING_UTF8);
	} else {
		xml->out_of_memory = true;
	}
	leave_libxml(xml, callers);
}

static bool has_given_up(xmlParserCtxt *parser)
{
#if LIBXML_VERSION >= 21500
	return xmlCtxtGetStatus(parser) & XML_STATUS_NOT_WELL_FORMED || xmlCtxtIsStopped(parser);
#else
	return !parser->wellFormed || parser->disableSAX;
#endif
}

/* Replaces the queue with the start tags of the next piece, if it has any. */
static void parse_piece(struct xml *xml)
{
	unsigned char utf8[2 * PIECE_BYTES];
	int utf8_size = sizeof utf8;
	int size = (int)MIN(xml->unparsed.size, PIECE_BYTES);

	xml->elements.count = 0;
	xml->attributes.count = 0;
	xml->values.size = 0;
	xml->taken = 0;

	/* The compiler writes paths in no one encoding. Latin-1 passes every byte through. */
	isolat1ToUTF8(utf8, &utf8_size, (const unsigned char *)xml->unparsed.at, &size);
	xml->unparsed = span_after(xml->unparsed, (size_t)size);
	xml->parsed_all = size == 0;

	const struct thread_handlers callers = enter_libxml(xml);

	xmlParseChunk(xml->parser, (const char *)utf8, utf8_size, xml->parsed_all);
	if (has_given_up(xml->parser))
		set_fault(xml, "it cannot be parsed", xml->parser->input->line);
	/* libxml2 holds a tag back until it is whole, and then takes quadratic time over it. */
	else if (xml->parser->input->end - xml->parser->input->cur > MAX_XML_TAG_BYTES)
		exceed(xml, MAX_XML_TAG_BYTES, "bytes in a tag");
	leave_libxml(xml, callers);
}

/* ---- Walking ---- */

struct xml *xml_open(struct pool *pool, struct span text, const char *file, const char *what)
{
	struct xml *xml = pool_make(pool, struct xml);

	text = span_trim(text);
	/* A section of a container may be padded with NULs. */
	while (text.size && !text.at[text.size - 1])
		text.size--;
	*xml = (struct xml){
		.pool = pool,
		.file = file,
		.what = what,
		.unparsed = text,
		.values = { .pool = pool },
	};
	if (text.size > MAX_XML_BYTES)
		exceed(xml, MAX_XML_BYTES / MIB, "MiB");
	else if (span_find(text, "<!ENTITY"))
		set_fault(xml, "it declares an entity, which no compiler writes", 1);
	else
		start_parser(xml);
	return xml;
}

void xml_walk_text_too(struct xml *xml)
{
	xml->walks_text = true;
}

bool xml_next(struct xml *xml)
{
	while (xml->taken == xml->elements.count) {
		if (*xml->fault || xml->parsed_all)
			return false;
		parse_piece(xml);
	}
	xml->taken++;
	return true;
}

bool xml_finish(struct xml *xml, struct log *log)
{
	if (!*xml->fault)
		return true;
	if (xml->exceeded_limit)
		return refuse(log, PROBLEM_TOO_LARGE, at_file(xml->file),
			      "%s exceeds the limit of %d %s", xml->what, xml->exceeded_limit,
			      xml->fault);
	return refuse(log, PROBLEM_MALFORMED, at_file(xml->file),
		      "%s is cut or damaged at its line %d: %s", xml->what, xml->fault_line,
		      xml->fault);
}

static const struct element *current_element(const struct xml *xml)
{
	return &xml->elements.items[xml->taken - 1];
}

const char *xml_name(const struct xml *xml)
{
	return current_element(xml)->name;
}

bool xml_is(const struct xml *xml, const char *name)
{
	return same_text(current_element(xml)->name, name);
}

int xml_depth(const struct xml *xml)
{
	return current_element(xml)->depth;
}

/* In UTF-8. A NULL span if the element has no such attribute. */
static struct span attribute_value(const struct xml *xml, const char *name)
{
	const struct element *element = current_element(xml);

	for (size_t i = 0; i < element->attribute_count; i++) {
		const struct attribute *attribute =
			&xml->attributes.items[element->first_attribute + i];

		if (same_text(attribute->name, name))
			return (struct span){ xml->values.at + attribute->value_offset,
					      attribute->size };
	}
	return (struct span){ NULL, 0 };
}

const char *xml_attribute(struct pool *pool, struct xml *xml, const char *name)
{
	const struct span value = attribute_value(xml, name);

	if (!value.at)
		return NULL;

	int size = (int)value.size;
	int room = size;
	unsigned char *bytes = pool_alloc(pool, value.size + 1, 1);

	/* This fails only on a character reference beyond Latin-1, which is UTF-8 already. */
	if (UTF8Toisolat1(bytes, &room, (const unsigned char *)value.at, &size) < 0)
		return span_copy(pool, value);
	return (const char *)bytes;
}

uint64_t xml_number(struct xml *xml, const char *name)
{
	uint64_t number = 0;

	span_to_u64(attribute_value(xml, name), &number);
	return number;
}

/* ---- Writing ---- */

/* NULL for a character that may stand as it is. */
static const char *entity_for(char c)
{
	switch (c) {
	case '&':
		return "&amp;";
	case '<':
		return "&lt;";
	case '>':
		return "&gt;";
	case '"':
		return "&quot;";
	case '\'':
		return "&apos;";
	default:
		return NULL;
	}
}

const char *xml_escaped(struct pool *pool, const char *text)
{
	struct text escaped = { .pool = pool };

	for (; *text; text++) {
		const char *entity = entity_for(*text);

		if (entity)
			text_append(&escaped, span_of(entity));
		else
			text_append(&escaped, (struct span){ text, 1 });
	}
	return text_string(&escaped);
}
