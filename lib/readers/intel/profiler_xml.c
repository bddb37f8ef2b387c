/* The profiler XML says which counter of a row measures what. */
#include "base/xml.h"
#include "model/demangle.h"
#include "model/source_path.h"
#include "readers/intel/intel.h"
#include "readers/intel/names.h"
#include "readers/intel/roles.h"

struct recorded_place {
	const char *file;
	uint64_t line, column;
	bool in_system_header;
};

struct instance {
	const char *name, *module, *attribute;
	bool autorun;
	VEC(struct recorded_place) places;
};

struct connection {
	const char *instance, *kernel, *tag;
	uint64_t compute_unit;
};

struct declared_port {
	const char *signal_name;
	struct signal signal;
};

/* The lists may come in any order, so they are gathered first and linked afterwards. */
struct document {
	struct pool *pool, *scratch;
	struct build *build;
	struct map ports, instances, kernel_files;
	VEC(struct connection) connections;
	struct instance *instance; /* the one being read */
	int instance_depth;
	struct map accesses, memory_ports, unknown_signals;
};

static struct span pair_key(const struct document *document, const char *a, const char *b)
{
	return span_of(pool_printf(document->scratch, "%s\n%s", a, b));
}

static const char *attribute(struct pool *pool, struct xml *xml, const char *name)
{
	const char *value = xml_attribute(pool, xml, name);

	return value ? value : "";
}

static void read_function(struct document *document, struct xml *xml)
{
	const char *file = attribute(document->scratch, xml, "filename");

	build_layout(document->pool, document->build, attribute(document->scratch, xml, "name"));
	source_mention(document->pool, document->build, file);
	map_mark(document->scratch, &document->kernel_files, span_of(file));
}

static void read_port(struct document *document, struct xml *xml)
{
	struct declared_port *port = pool_make(document->scratch, struct declared_port);
	const char *tag = attribute(document->scratch, xml, "tag");
	const char *module = attribute(document->scratch, xml, "module");

	port->signal_name = attribute(document->pool, xml, "cntl_name");
	port->signal = signal_named(document->pool, port->signal_name);
	*map_slot(document->scratch, &document->ports, pair_key(document, module, tag)) = port;
	*map_slot(document->scratch, &document->ports, span_of(tag)) = port;
}

static void read_instance(struct document *document, struct xml *xml)
{
	struct instance *instance = pool_make(document->scratch, struct instance);
	const char *kernel = attribute(document->scratch, xml, "function");

	instance->name = attribute(document->pool, xml, "name");
	instance->module = attribute(document->scratch, xml, "module");
	instance->attribute = attribute(document->scratch, xml, "attribute");
	instance->autorun = same_text(attribute(document->scratch, xml, "isAutorun"), "true");
	*map_slot(document->scratch, &document->instances,
		  pair_key(document, kernel, instance->name)) = instance;
	document->instance = instance;
	document->instance_depth = xml_depth(xml);
}

/* Siblings are merged lines. A nested DEBUG is the caller, which replaces a system header's line.
 */
static void read_debug(struct document *document, struct xml *xml)
{
	struct instance *instance = document->instance;
	struct recorded_place place = {
		.file = attribute(document->scratch, xml, "file"),
		.line = xml_number(xml, "line"),
		.column = xml_number(xml, "column"),
	};

	place.in_system_header = !*place.file || is_system_header(document->scratch, place.file);
	if (xml_depth(xml) == document->instance_depth + 1 || !instance->places.count)
		*vec_push(document->scratch, &instance->places) = place;
	else if (vec_last(&instance->places)->in_system_header &&
		 (!place.in_system_header || map_get(&document->kernel_files, span_of(place.file))))
		*vec_last(&instance->places) = place;
}

static void read_connection(struct document *document, struct xml *xml)
{
	*vec_push(document->scratch, &document->connections) = (struct connection){
		.instance = attribute(document->scratch, xml, "moduleinst"),
		.kernel = attribute(document->scratch, xml, "function"),
		.tag = attribute(document->pool, xml, "port_tag"),
		.compute_unit = xml_number(xml, "compute_unit"),
	};
}

static void read_element(struct document *document, struct xml *xml)
{
	if (xml_depth(xml) <= document->instance_depth)
		document->instance = NULL;
	if (xml_is(xml, "FUNCTION"))
		read_function(document, xml);
	else if (xml_is(xml, "PORT"))
		read_port(document, xml);
	else if (xml_is(xml, "MODULEINST"))
		read_instance(document, xml);
	else if (xml_is(xml, "DEBUG") && document->instance)
		read_debug(document, xml);
	else if (xml_is(xml, "CONNECTION"))
		read_connection(document, xml);
}

static const char *next_field(struct pool *pool, struct span *fields)
{
	const struct span field = span_cut(fields, ';');

	return field.size ? span_copy(pool, field) : NULL;
}

/* The attribute is space;op;style;memory;width;port_width;extra. */
static struct access *new_access(const struct document *document, const struct instance *instance)
{
	struct pool *pool = document->pool;
	struct access *access = pool_make(pool, struct access);
	struct span fields = span_of(instance->attribute);

	access->instance = instance->name;
	access_set_space(access, span_copy(pool, span_cut(&fields, ';')));
	access->op = next_field(pool, &fields);
	access->style = next_field(pool, &fields);
	access->memory_name = next_field(pool, &fields);
	span_to_u64(span_cut(&fields, ';'), &access->width_bits);
	if (access->space == SPACE_CHANNEL)
		access->channel = channel_in_instance(pool, instance->name);
	else
		span_to_u64(span_cut(&fields, ';'), &access->port_width_bits);
	if (access->space == SPACE_LOOP)
		access->op = NULL;
	vec_each(place, &instance->places)
		*vec_push(pool, &access->locations) =
			(struct location){ source_record(pool, document->build, place->file),
					   place->line, place->column };
	return access;
}

static struct meter *access_meter(struct document *document, struct layout *layout,
				  const struct instance *instance, const struct compute_unit *unit)
{
	const void *key[] = { instance, unit };
	void **slot = map_slot(document->scratch, &document->accesses, KEY_OF(key));
	struct access *access = *slot;

	if (!access) {
		*slot = access = new_access(document, instance);
		access->meter.unit = unit;
		*vec_push(document->pool, &layout->accesses) = access;
	}
	return &access->meter;
}

/* Every compute unit sees the same traffic at a port, so the first to have it speaks for all. */
static struct meter *port_meter(struct document *document, struct layout *layout,
				const struct port *declared, const struct compute_unit *unit)
{
	void **slot = map_slot(document->scratch, &document->memory_ports,
			       pair_key(document, layout->name, declared->name));
	struct port *port = *slot;

	if (!port) {
		*slot = port = pool_make(document->pool, struct port);
		*port = *declared;
		port->meter.unit = unit;
		*vec_push(document->pool, &layout->ports) = port;
	}
	return &port->meter;
}

static void assign_role(struct document *document, struct layout *layout,
			const struct instance *instance, const struct signal *signal,
			struct compute_unit *unit)
{
	const uint32_t slot = (uint32_t)layout->counters.count;
	struct meter *meter = NULL;

	if (signal->role == ROLE_CLOCK && !unit->clock_slot)
		unit->clock_slot = slot;
	else if (signal->port.name)
		meter = port_meter(document, layout, &signal->port, unit);
	else if (strchr(instance->attribute, ';') || same_text(instance->attribute, "__loop"))
		meter = access_meter(document, layout, instance, unit);
	if (meter && !meter->slot[signal->role])
		meter->slot[signal->role] = slot;
}

static bool link_connection(struct document *document, struct log *log,
			    const struct connection *connection)
{
	struct build *build = document->build;
	const struct instance *instance = map_get(
		&document->instances, pair_key(document, connection->kernel, connection->instance));

	if (!instance)
		return refuse(
			log, PROBLEM_MALFORMED, at_file(build->input->name),
			"the profiler XML connects a counter to '%.80s' of kernel '%.80s', and "
			"has no such MODULEINST",
			connection->instance, connection->kernel);

	struct layout *layout = build_layout(document->pool, build, connection->kernel);
	const struct declared_port *port =
		map_get(&document->ports, pair_key(document, instance->module, connection->tag));

	if (!port)
		port = map_get(&document->ports, span_of(connection->tag));
	layout->autorun |= instance->autorun;
	layout_add_counter(document->pool, layout,
			   (struct counter){ instance->name, connection->tag });
	assign_role(document, layout, instance,
		    port ? &port->signal : &(struct signal){ .role = ROLE_UNKNOWN },
		    layout_unit(document->pool, layout, connection->compute_unit));

	const char *signal_name = port ? port->signal_name : connection->tag;

	if ((!port || port->signal.role == ROLE_UNKNOWN) &&
	    map_mark(document->scratch, &document->unknown_signals, span_of(signal_name)))
		*vec_push(document->pool, &build->unknown_counters) = signal_name;
	return true;
}

static void order_autorun_counters(struct document *document)
{
	struct map positions = { 0 };

	vec_each(connection, &document->connections) {
		const struct layout *layout =
			build_layout(document->pool, document->build, connection->kernel);

		if (!layout->autorun)
			continue;

		void **position = map_slot(document->scratch, &positions, span_of(layout->name));

		if (!*position)
			*position = pool_make(document->scratch, size_t);
		*vec_push(document->pool, &document->build->autorun_slots) =
			(struct autorun_slot){ layout, (*(size_t *)*position)++ };
	}
}

/* The XML and the runtime need not agree on whether a name is mangled. */
static void add_plain_names(struct pool *pool, struct build *build)
{
	vec_each(layout, &build->layouts) {
		void **slot = map_slot(pool, &build->layouts_by_name,
				       span_of(demangled(pool, (*layout)->name)));

		if (!*slot)
			*slot = *layout;
	}
}

bool profiler_xml_read(struct log *log, struct build *build, struct span text)
{
	SCRATCH_POOL(scratch, log->pool);
	struct document document = { .pool = log->pool, .scratch = scratch, .build = build };
	struct xml *xml = xml_open(scratch, text, build->input->name, "the profiler XML");

	while (xml_next(xml))
		read_element(&document, xml);
	if (!xml_finish(xml, log))
		return false;
	vec_each(connection, &document.connections)
		if (!link_connection(&document, log, connection))
			return false;
	order_autorun_counters(&document);
	add_plain_names(log->pool, build);
	return true;
}
