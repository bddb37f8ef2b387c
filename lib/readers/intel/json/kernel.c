/*
 * profile.json has no list of what was built. Each launch repeats its accesses and memory ports as
 * its children, so the layout grows as they are first met. samples.c works out their counters.
 */
#include "readers/intel/json/kernel.h"

#include "model/source_path.h"
#include "readers/intel/build/roles.h"
#include "readers/intel/json/samples.h"
#include "readers/intel/names.h"

/* Empty if there is no such member. */
static const char *text_of(const struct json *node, const char *key)
{
	return or_empty(json_member_text(node, key));
}

/* Where the compute unit's thing of this kind and name is kept. It holds NULL the first time. */
static void **known_slot(const struct json_kernel *kernel, const char *kind, const char *name)
{
	struct json_reader *reader = kernel->reader;
	const char *key =
		pool_printf(kernel->scratch, "%p %s %s", (void *)kernel->unit, kind, name);

	return map_slot(reader->scratch, &reader->known, span_of(key));
}

/* ---- Accesses ---- */

/* The first place in the user's own code, going outwards through the callers; else `place`. */
static const struct json *users_place(struct pool *pool, const struct json *place)
{
	VEC(const struct json *) queue = { 0 };

	*vec_push(pool, &queue) = place;
	for (size_t i = 0; i < queue.count; i++) {
		const char *file = text_of(queue.items[i], "filename");
		struct json_list callers = json_member_list(queue.items[i], "callsite");

		if (*file && !is_system_header(pool, file))
			return queue.items[i];
		while (callers.count)
			*vec_push(pool, &queue) = json_list_take(pool, &callers);
	}
	return place;
}

static void add_locations(const struct json_kernel *kernel, struct access *access,
			  struct json_list places)
{
	const struct json_reader *reader = kernel->reader;
	struct pool *pool = reader->profile->pool;

	while (places.count) {
		const struct json *place =
			users_place(kernel->scratch, json_list_take(kernel->scratch, &places));
		struct location *location = vec_push(pool, &access->locations);

		location->path =
			source_record(pool, reader->build, json_member_text(place, "filename"));
		span_to_u64(span_of(json_member_text(place, "line")), &location->line);
		span_to_u64(span_of(json_member_text(place, "column_num")), &location->column);
	}
}

static struct access *new_access(struct json_kernel *kernel, const struct json *child,
				 const char *name)
{
	struct pool *pool = kernel->reader->profile->pool;
	const struct json *details = json_member(child, "module_inst_details");
	struct access *access = pool_make(pool, struct access);

	access->instance = span_copy(pool, span_of(name));
	access_set_space(access, span_copy(pool, span_of(json_member_text(details, "mem_type"))));
	if (access->space != SPACE_LOOP)
		access->op = json_member_copy(pool, details, "operation_type");
	access->memory_name = json_member_copy(pool, details, "global_mem_name");
	access->channel = json_member_copy(pool, details, "channel_name");
	if (access->space == SPACE_CHANNEL)
		describe_channel_end(pool, access);
	access->meter.unit = kernel->unit;
	add_locations(kernel, access, json_member_list(child, "sourcefiles"));
	*vec_push(pool, &kernel->launch.layout->accesses) = access;
	return access;
}

static void read_access(struct json_kernel *kernel, const struct json *child)
{
	const char *name = text_of(child, "name");
	void **slot = known_slot(kernel, "access", name);

	if (!*slot)
		*slot = new_access(kernel, child, name);

	struct access *access = *slot;

	json_add_access_counters(kernel, json_member(child, "module_inst_details"), &access->meter);
}

/* ---- Memory ports ---- */

/* The file does not number a memory's banks, but lists a port for each. */
static uint64_t next_bank(const struct layout *layout, const char *memory_name)
{
	uint64_t bank = 0;

	vec_each(port, &layout->ports)
		if (same_text((*port)->memory_name, memory_name))
			bank++;
	return bank;
}

/* Nor does the board say how many banks there are, so a memory gains them as they are met. */
static void add_bank_if_new(const struct json_reader *reader, const struct port *port)
{
	const uint64_t unknown_width = 0;

	vec_each(memory, &reader->build->memories)
		if (same_text(memory->name, port->memory_name) &&
		    memory->bank_width_bits.count <= port->bank)
			*vec_push(reader->profile->pool, &memory->bank_width_bits) = unknown_width;
}

static struct port *new_port(struct json_kernel *kernel, const struct json *child, const char *name)
{
	struct pool *pool = kernel->reader->profile->pool;
	struct port *port = pool_make(pool, struct port);

	port->name = span_copy(pool, span_of(name));
	port->memory_name = json_member_copy(pool, child, "name");
	port->bank = next_bank(kernel->launch.layout, port->memory_name);
	port->meter.unit = kernel->unit;
	add_bank_if_new(kernel->reader, port);
	*vec_push(pool, &kernel->launch.layout->ports) = port;
	return port;
}

static const char *port_name(struct pool *pool, const struct json *child)
{
	const char *memory = text_of(child, "name");
	const char *port = text_of(child, "port");

	if (!*memory)
		return port;
	return pool_printf(pool, "%s_%s", memory, port);
}

static void read_port(struct json_kernel *kernel, const struct json *child)
{
	const char *name = port_name(kernel->scratch, child);
	void **slot = known_slot(kernel, text_of(child, "interface"), name);

	if (!*slot)
		*slot = new_port(kernel, child, name);

	struct port *port = *slot;

	json_add_port_counters(kernel, child, &port->meter);
}

/* ---- The node ---- */

static void read_children(struct json_kernel *kernel)
{
	struct pool *node_scratch = kernel->scratch;
	struct json_list children = json_member_list(kernel->node, "children");
	/* Every compute unit sees the same traffic at a port, so the first speaks for all. */
	const bool is_first_unit = kernel->unit == kernel->launch.layout->units.items[0];

	while (children.count) {
		SCRATCH_POOL(scratch, node_scratch);
		const struct json *child = json_list_take(scratch, &children);
		const char *type = json_member_text(child, "type");

		kernel->scratch = scratch;
		if (same_text(type, "moduleinst"))
			read_access(kernel, child);
		else if (same_text(type, "extmem") && is_first_unit)
			read_port(kernel, child);
		kernel->scratch = node_scratch;
	}
}

/* What one launch lacks would count as 0 in the sum, so each must be like the first of its pass. */
static void check_like_other_launches(struct json_kernel *kernel)
{
	const size_t required_count = kernel->launch.counter_count - kernel->optional_counters;
	const char *pass_name = pool_printf(kernel->scratch, "%u", kernel->launch.pass);
	void **slot = known_slot(kernel, "pass", pass_name);
	size_t *first_count = *slot;

	if (!first_count) {
		*slot = first_count = pool_make(kernel->reader->scratch, size_t);
		*first_count = required_count;
	}
	if (*first_count != required_count)
		json_kernel_fail(kernel, "one launch", "lacks lists of samples that another has");
}

static enum pass pass_of(const struct json *node)
{
	const struct span text = span_of(json_member_text(node, "shared_counter_run_type"));
	uint64_t number;

	if (span_to_u64(text, &number) && is_pass_number(number))
		return pass_numbered(number);
	return PASS_PLAIN;
}

bool json_kernel_read(struct json_reader *reader, struct json_list *nodes,
		      struct json_launch *launch)
{
	SCRATCH_POOL(scratch, reader->scratch);
	const struct json *node = json_list_take(scratch, nodes);
	struct pool *pool = reader->profile->pool;
	struct layout *layout = build_layout(pool, reader->build, text_of(node, "name"));
	uint64_t unit_number = 0;

	layout->autorun = same_text(json_member_text(node, "is_autorun"), "true");
	span_to_u64(span_of(json_member_text(node, "compute_unit")), &unit_number);

	struct json_kernel kernel = {
		.reader = reader,
		.scratch = scratch,
		.node = node,
		.launch = { .layout = layout, .pass = pass_of(node) },
		.unit = layout_unit(pool, layout, unit_number),
	};

	json_add_clock_counter(&kernel);
	if (kernel.cycles) {
		read_children(&kernel);
		check_like_other_launches(&kernel);
	}
	*launch = kernel.launch;
	return !kernel.failed;
}
