#include "base/xml.h"

#include <libxml/xmlreader.h>

#include "base/bounds.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError *reported_error;
#else
typedef xmlError *reported_error;
#endif

struct xml {
	struct pool *pool;
	xmlTextReader *reader;
	const char *file, *what;
	char fault[160];
	int fault_line;
};

static void set_fault(struct xml *xml, const char *fault, int line)
{
	if (*xml->fault)
		return;
	snprintf(xml->fault, sizeof xml->fault, "%.*s", (int)strcspn(fault, "\n"), fault);
	xml->fault_line = line;
}

static void keep_error(void *xml, reported_error error)
{
	if (error->level >= XML_ERR_FATAL)
		set_fault(xml, error->message ? error->message : "error", error->line);
}

static void free_reader(void *reader)
{
	xmlFreeTextReader(reader);
}

struct xml *xml_open(struct pool *pool, struct span text, const char *file, const char *what)
{
	const int flags = XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOBLANKS;
	struct xml *xml = pool_make(pool, struct xml);

	*xml = (struct xml){ .pool = pool, .file = file, .what = what };
	text = span_trim(span_without_bom(text));
	while (text.size && !text.at[text.size - 1])
		text.size--;
	if (text.size > MAX_XML_BYTES)
		set_fault(xml, "it is larger than the limit of 256 MiB", 1);
	else if (span_find(text, "<!ENTITY"))
		set_fault(xml, "it declares an entity, which no compiler writes", 1);
	if (*xml->fault)
		return xml;
	/* The compiler writes paths in no one encoding. Latin-1 passes every byte through. */
	xmlInitParser();
	xml->reader = pool_require(
		pool, xmlReaderForMemory(text.at, (int)text.size, NULL, "ISO-8859-1", flags));
	pool_defer(pool, free_reader, xml->reader);
	xmlTextReaderSetStructuredErrorHandler(xml->reader, keep_error, xml);
	return xml;
}

bool xml_next(struct xml *xml)
{
	while (!*xml->fault) {
		const int status = xmlTextReaderRead(xml->reader);
		const int line = xmlTextReaderGetParserLineNumber(xml->reader);

		if (status == 0)
			break;
		if (status < 0)
			set_fault(xml, "it cannot be parsed", line);
		else if (xml_depth(xml) > MAX_XML_DEPTH)
			set_fault(xml, "it is nested deeper than the limit of 200", line);
		else if (xmlTextReaderNodeType(xml->reader) == XML_READER_TYPE_ELEMENT)
			return true;
	}
	return false;
}

bool xml_finish(struct xml *xml, struct log *log)
{
	return !*xml->fault || refuse(log, PROBLEM_MALFORMED, at_file(xml->file),
				      "%s is cut or damaged at its line %d: %s", xml->what,
				      xml->fault_line, xml->fault);
}

bool xml_is(const struct xml *xml, const char *name)
{
	return same_text((const char *)xmlTextReaderConstName(xml->reader), name);
}

int xml_depth(const struct xml *xml)
{
	return xmlTextReaderDepth(xml->reader);
}

static const xmlChar *attribute_text(struct xml *xml, const char *name)
{
	if (xmlTextReaderMoveToAttribute(xml->reader, (const xmlChar *)name) != 1)
		return NULL;

	const xmlChar *text = xmlTextReaderConstValue(xml->reader);

	xmlTextReaderMoveToElement(xml->reader);
	return text;
}

const char *xml_attribute(struct pool *pool, struct xml *xml, const char *name)
{
	const xmlChar *text = attribute_text(xml, name);

	if (!text)
		return NULL;

	int size = xmlStrlen(text), room = size;
	unsigned char *bytes = pool_alloc(pool, (size_t)size + 1, 1);

	/* This fails only on a character reference beyond Latin-1, which is UTF-8 already. */
	if (UTF8Toisolat1(bytes, &room, text, &size) < 0)
		return span_copy(pool, span_of((const char *)text));
	return (const char *)bytes;
}

uint64_t xml_number(struct xml *xml, const char *name)
{
	uint64_t number = 0;

	span_to_u64(span_of((const char *)attribute_text(xml, name)), &number);
	return number;
}

const char *xml_escaped(struct pool *pool, const char *text)
{
	struct text escaped = { .pool = pool };

	for (; *text; text++) {
		const char *entity = *text == '&'    ? "&amp;"
				     : *text == '<'  ? "&lt;"
				     : *text == '>'  ? "&gt;"
				     : *text == '"'  ? "&quot;"
				     : *text == '\'' ? "&apos;"
						     : NULL;

		text_append(&escaped, entity ? span_of(entity) : (struct span){ text, 1 });
	}
	return text_string(&escaped);
}
