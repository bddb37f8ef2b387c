/*
 * The profiler XML says which counter of a row measures what. It is made of these lists:
 *
 *   FUNCTION    a kernel
 *   PORT        a kind of counter: its tag, and the name of its hardware signal
 *   MODULEINST  a piece of a kernel's hardware, with a DEBUG for each source line that it came from
 *   CONNECTION  a counter: one PORT on one MODULEINST
 *
 * A row's counters are its kernel's CONNECTIONs, in the order of the document. The lists themselves
 * may come in any order, so they are gathered first and linked afterwards.
 */
#include <string.h>

#include "base/xml.h"
#include "model/demangle.h"
#include "model/source_path.h"
#include "readers/intel/build/roles.h"
#include "readers/intel/intel.h"
#include "readers/intel/names.h"

struct recorded_place {
	const char *file;
	uint64_t line, column;
	bool in_system_header;
};

/* A MODULEINST. */
struct instance {
	const char *name;
	const char *module;
	const char *description; /* what the XML calls its "attribute" */
	bool autorun;
	VEC(struct recorded_place) places;
};

struct connection {
	const char *instance, *kernel, *tag;
	uint64_t compute_unit;
};

/* A PORT, which is not to be confused with a memory's port. */
struct declared_port {
	const char *signal_name;
	struct signal signal;
};

struct document {
	struct pool *pool; /* for what the build keeps */
	struct pool *scratch;
	struct build *build;

	/* Gathered. */
	struct map ports;        /* by module and tag, and also by tag alone */
	struct map instances;    /* by kernel and name */
	struct map kernel_files; /* a set: the files in which kernels are defined */
	VEC(struct connection) connections;
	struct instance *open_instance; /* the one whose children are being read, or NULL */
	int open_instance_depth;

	/* Made by linking. */
	struct map accesses;        /* by instance and compute unit */
	struct map memory_ports;    /* by kernel and name */
	struct map unknown_signals; /* a set */
};

static struct span pair_key(const struct document *document, const char *a, const char *b)
{
	return span_of(pool_printf(document->scratch, "%s\n%s", a, b));
}

/* ---- Gathering ---- */

/* Empty if the element has no such attribute. */
static const char *attribute(struct pool *pool, struct xml *xml, const char *name)
{
	return or_empty(xml_attribute(pool, xml, name));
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
	instance->description = attribute(document->scratch, xml, "attribute");
	instance->autorun = same_text(attribute(document->scratch, xml, "isAutorun"), "true");
	*map_slot(document->scratch, &document->instances,
		  pair_key(document, kernel, instance->name)) = instance;
	document->open_instance = instance;
	document->open_instance_depth = xml_depth(xml);
}

/* A file that defines a kernel is the user's, even if it lies among the system's headers. */
static bool is_users_code(const struct document *document, const struct recorded_place *place)
{
	return !place->in_system_header || map_get(&document->kernel_files, span_of(place->file));
}

/*
 * DEBUGs side by side are source lines that were merged into one access. A nested DEBUG is the
 * caller of inlined code, which tells the user more than a line in a system header does.
 */
static void read_debug(struct document *document, struct xml *xml)
{
	struct instance *instance = document->open_instance;
	const bool is_nested = xml_depth(xml) != document->open_instance_depth + 1;
	struct recorded_place place = {
		.file = attribute(document->scratch, xml, "file"),
		.line = xml_number(xml, "line"),
		.column = xml_number(xml, "column"),
	};

	place.in_system_header = !*place.file || is_system_header(document->scratch, place.file);
	if (!is_nested || !instance->places.count) {
		*vec_push(document->scratch, &instance->places) = place;
		return;
	}

	struct recorded_place *callee = vec_last(&instance->places);

	if (callee->in_system_header && is_users_code(document, &place))
		*callee = place;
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
	if (xml_depth(xml) <= document->open_instance_depth)
		document->open_instance = NULL;
	if (xml_is(xml, "FUNCTION"))
		read_function(document, xml);
	else if (xml_is(xml, "PORT"))
		read_port(document, xml);
	else if (xml_is(xml, "MODULEINST"))
		read_instance(document, xml);
	else if (xml_is(xml, "DEBUG") && document->open_instance)
		read_debug(document, xml);
	else if (xml_is(xml, "CONNECTION"))
		read_connection(document, xml);
}

/* ---- Linking ---- */

/* NULL if the field is empty. */
static const char *next_field(struct pool *pool, struct span *fields)
{
	const struct span field = span_cut(fields, ';');

	if (!field.size)
		return NULL;
	return span_copy(pool, field);
}

/* The instances that carry the clock and the counters of memory ports are none. */
static bool is_access(const struct instance *instance)
{
	return strchr(instance->description, ';') || same_text(instance->description, "__loop");
}

static uint64_t greatest_number_in(struct span fields)
{
	uint64_t greatest = 0, number;

	while (fields.size)
		if (span_to_u64(span_cut(&fields, ';'), &number))
			greatest = MAX(greatest, number);
	return greatest;
}

/* The description is space;op;style;memory;width;port_width;extra. A channel has depths last. */
static struct access *new_access(const struct document *document, const struct instance *instance)
{
	struct pool *pool = document->pool;
	struct access *access = pool_make(pool, struct access);
	struct span fields = span_of(instance->description);

	access->instance = instance->name;
	access_set_space(access, span_copy(pool, span_cut(&fields, ';')));
	access->op = next_field(pool, &fields);
	access->style = next_field(pool, &fields);
	access->memory_name = next_field(pool, &fields);
	/*
	 * Some accesses have the name of their memory, such as "HBM0", and others only this word.
	 */
	access->may_use_any_memory = same_text(access->memory_name, "MEMORY");
	span_to_u64(span_cut(&fields, ';'), &access->width_bits);
	if (access->space == SPACE_CHANNEL) {
		describe_channel_end(pool, access);
		access->channel_depth = greatest_number_in(fields);
	} else {
		span_to_u64(span_cut(&fields, ';'), &access->port_width_bits);
	}
	/* These modules came after st_read and st_write. */
	access->fills_when_stalled = span_starts(span_of(instance->module), "hld_io");
	if (access->space == SPACE_LOOP)
		access->op = NULL;
	vec_each(place, &instance->places)
		*vec_push(pool, &access->locations) = (struct location){
			.path = source_record(pool, document->build, place->file),
			.line = place->line,
			.column = place->column,
		};
	return access;
}

/* Each compute unit has its own copy of an access, which is made at its first counter. */
static struct meter *access_meter(struct document *document, struct layout *layout,
				  const struct instance *instance, const struct compute_unit *unit)
{
	const void *key[] = { instance, unit };
	void **slot = map_slot(document->scratch, &document->accesses, KEY_OF(key));
	struct access *access = *slot;

	if (!access) {
		access = new_access(document, instance);
		*slot = access;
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
		port = pool_make(document->pool, struct port);
		*slot = port;
		*port = *declared;
		port->meter.unit = unit;
		*vec_push(document->pool, &layout->ports) = port;
	}
	return &port->meter;
}

/* Says what the layout's latest counter measures. Of two with one role, the first is used. */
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
	else if (is_access(instance))
		meter = access_meter(document, layout, instance, unit);
	if (meter && !meter->slot[signal->role])
		meter->slot[signal->role] = slot;
}

/* A tag that no PORT declares stands for an unknown signal of that name. */
static struct declared_port port_of(const struct document *document,
				    const struct instance *instance, const char *tag)
{
	const struct declared_port *port =
		map_get(&document->ports, pair_key(document, instance->module, tag));

	if (!port)
		port = map_get(&document->ports, span_of(tag));
	if (!port)
		return (struct declared_port){ .signal_name = tag, .signal.role = ROLE_UNKNOWN };
	return *port;
}

static void note_unknown_signal(struct document *document, const char *name)
{
	if (map_mark(document->scratch, &document->unknown_signals, span_of(name)))
		*vec_push(document->pool, &document->build->unknown_counters) = name;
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
	struct compute_unit *unit = layout_unit(document->pool, layout, connection->compute_unit);
	const struct declared_port port = port_of(document, instance, connection->tag);

	if (instance->autorun)
		layout->autorun = true;
	layout_add_counter(document->pool, layout,
			   (struct counter){ instance->name, connection->tag });
	assign_role(document, layout, instance, &port.signal, unit);
	if (port.signal.role == ROLE_UNKNOWN)
		note_unknown_signal(document, port.signal_name);
	return true;
}

/* All autorun kernels share one row, which is taken to have their CONNECTIONs in order. */
static void order_autorun_counters(struct document *document)
{
	struct map counts_by_kernel = { 0 };

	vec_each(connection, &document->connections) {
		const struct layout *layout =
			build_layout(document->pool, document->build, connection->kernel);

		if (!layout->autorun)
			continue;

		void **slot = map_slot(document->scratch, &counts_by_kernel, span_of(layout->name));

		if (!*slot)
			*slot = pool_make(document->scratch, size_t);

		size_t *count_so_far = *slot;

		*vec_push(document->pool, &document->build->autorun_slots) =
			(struct autorun_slot){ .layout = layout, .index = *count_so_far };
		(*count_so_far)++;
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
