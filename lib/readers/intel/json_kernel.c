#include "readers/intel/json_kernel.h"

#include <math.h>

#include "io/input.h"
#include "model/source_path.h"
#include "readers/intel/names.h"

/* Only the ratio of beats to bursts is known. This scale keeps its decimals in whole numbers. */
#define BURST_SCALE 4096.0

static const double *reject(struct json_kernel *kernel, const char *key, const char *fault)
{
	if (!kernel->failed)
		log_error(&kernel->reader->profile->log, PROBLEM_MALFORMED,
			  at_file(kernel->reader->build->input->name), "%s of kernel %.200s %s",
			  key, kernel->layout->name, fault);
	kernel->failed = true;
	return NULL;
}

/* The vendor divides even where there is nothing to divide by. Such a quotient then weighs nothing.
 */
static bool parse_value(const char *text, bool may_be_undefined, double *value)
{
	const struct span number = span_of(text);

	*value = 0;
	if (span_is(number, "nan") || span_is(number, "-nan") || span_is(number, "inf"))
		return may_be_undefined;
	return span_to_real(number, value) && *value >= 0 && *value <= 0x1p53;
}

/* A value for each sample, or NULL if the list is absent or empty. */
static const double *series(struct json_kernel *kernel, const struct json *owner, const char *key)
{
	const struct json *list = json_member(owner, key);
	const size_t count = json_count(list);
	const bool is_constant = count == 1 && !span_ends(span_of(key), "_samples");
	const bool is_mean = span_starts(span_of(key), "av") || strstr(key, "_eff_");

	if (!count)
		return NULL;
	if (count != kernel->sample_count && !is_constant)
		return reject(kernel, key, "does not have one entry for each sample");

	double *values = pool_array(kernel->reader->scratch, double, kernel->sample_count);

	for (size_t i = 0; i < kernel->sample_count; i++)
		if (!parse_value(json_text(json_item(list, is_constant ? 0 : i)),
				 is_mean || (kernel->cycles && kernel->cycles[i] == 0), &values[i]))
			return reject(kernel, key,
				      "has an entry that is negative, too large or no number");
	return values;
}

/* a x b x scale, sample by sample; NULL if either is. */
static const double *product(struct json_kernel *kernel, const double *a, const double *b,
			     double scale)
{
	if (!a || !b || isnan(scale))
		return NULL;

	double *values = pool_array(kernel->reader->scratch, double, kernel->sample_count);

	for (size_t i = 0; i < kernel->sample_count; i++)
		values[i] = a[i] * b[i] * scale;
	return values;
}

static const double *bytes_from_rate(struct json_kernel *kernel, const struct json *owner,
				     const char *key)
{
	return product(kernel, series(kernel, owner, key), kernel->cycles,
		       1 / kernel->reader->build->clock_mhz);
}

static void add_counter(struct json_kernel *kernel, uint32_t *slot, const double *values)
{
	if (!values)
		return;

	struct pool *scratch = kernel->reader->scratch;
	uint64_t *whole = pool_array(scratch, uint64_t, kernel->sample_count);
	double remainder = 0;

	/* What rounding leaves over goes to the next sample, so that the sum loses nothing. */
	for (size_t i = 0; i < kernel->sample_count; i++) {
		const double rounded = floor(values[i] + remainder + 0.5);

		if (!(rounded < 0x1p64)) {
			reject(kernel, "an amount", "overflows 64 bits");
			return;
		}
		whole[i] = rounded > 0 ? (uint64_t)rounded : 0;
		remainder += values[i] - (double)whole[i];
	}
	if (!*slot)
		*slot = layout_add_counter(kernel->reader->profile->pool, kernel->layout,
					   (struct counter){ 0 });
	*vec_push(scratch, &kernel->counters) = (struct json_counter){ *slot, whole };
}

static void add_bursts(struct json_kernel *kernel, uint32_t *beats_slot, uint32_t *bursts_slot,
		       const double *bytes, const double *burst)
{
	if (!bytes || !burst)
		return;

	double *beats = pool_array(kernel->reader->scratch, double, kernel->sample_count);
	double *bursts = pool_array(kernel->reader->scratch, double, kernel->sample_count);

	for (size_t i = 0; i < kernel->sample_count; i++)
		if (burst[i] > 0) {
			beats[i] = bytes[i] * BURST_SCALE;
			bursts[i] = beats[i] / burst[i];
		}
	add_counter(kernel, beats_slot, beats);
	add_counter(kernel, bursts_slot, bursts);
}

/* The vendor writes zeros for a cache that is not there. */
static const double *unless_all_zero(const struct json_kernel *kernel, const double *values)
{
	for (size_t i = 0; values && i < kernel->sample_count; i++)
		if (values[i] > 0)
			return values;
	return NULL;
}

static void add_access_counters(struct json_kernel *kernel, const struct json *details,
				uint32_t *slot)
{
	static const struct {
		const char *key;
		enum role role;
		enum pass pass;
	} counts[] = {
		{ "occupancy_samples", ROLE_VALID, PASS_VALID },
		{ "stall_samples", ROLE_STALL, PASS_STALL },
		{ "idle_samples", ROLE_IDLE, PASS_IDLE },
		{ "activity_samples", ROLE_REQUESTS, PASS_REQUESTS },
	};
	const double *bytes = bytes_from_rate(kernel, details, "bandwidth_samples");
	const double *hits = unless_all_zero(kernel, series(kernel, details, "cache_hit_samples"));
	const double *fill = series(kernel, details, "average_channel_depth_samples");

	array_each(count, counts)
		if (kernel->pass == PASS_PLAIN || kernel->pass == count->pass)
			add_counter(kernel, &slot[kernel->pass ? ROLE_SHARED : count->role],
				    series(kernel, details, count->key));
	add_counter(kernel, &slot[ROLE_BYTES], bytes);
	add_counter(kernel, &slot[ROLE_USEFUL_BYTES],
		    product(kernel, bytes, series(kernel, details, "bandwidth_eff_samples"), 1));
	add_bursts(kernel, &slot[ROLE_BEATS], &slot[ROLE_BURSTS], bytes,
		   series(kernel, details, "average_burst_size"));
	add_counter(kernel, &slot[ROLE_CACHE_HITS], hits);
	kernel->optional_counters += hits != NULL;
	if (fill)
		add_counter(kernel, &slot[ROLE_FILL],
			    product(kernel, fill,
				    series(kernel, details,
					   slot[ROLE_REQUESTS] ? "activity_samples"
							       : "occupancy_samples"),
				    1));
}

/* The first place in the user's own code, going outwards through the callers; else NULL. */
static const struct json *users_place(struct pool *pool, const struct json *place)
{
	VEC(const struct json *) chain = { 0 };

	*vec_push(pool, &chain) = place;
	for (size_t i = 0; i < chain.count; i++) {
		const char *file = json_member_text(chain.items[i], "filename");
		const struct json *callers = json_member(chain.items[i], "callsite");

		if (file && *file && !is_system_header(pool, file))
			return chain.items[i];
		for (size_t j = 0; j < json_count(callers); j++)
			*vec_push(pool, &chain) = json_item(callers, j);
	}
	return NULL;
}

static void add_locations(const struct json_reader *reader, struct access *access,
			  const struct json *places)
{
	struct pool *pool = reader->profile->pool;

	for (size_t i = 0; i < json_count(places); i++) {
		const struct json *own = users_place(reader->scratch, json_item(places, i));
		const struct json *place = own ? own : json_item(places, i);
		struct location *location = vec_push(pool, &access->locations);

		location->path =
			source_record(pool, reader->build, json_member_text(place, "filename"));
		span_to_u64(span_of(json_member_text(place, "line")), &location->line);
		span_to_u64(span_of(json_member_text(place, "column_num")), &location->column);
	}
}

static void **meter_slot(const struct json_kernel *kernel, const char *kind, const char *name)
{
	struct json_reader *reader = kernel->reader;

	return map_slot(reader->scratch, &reader->meters,
			span_of(pool_printf(reader->scratch, "%p %s %s", (void *)kernel->unit, kind,
					    name)));
}

static struct access *new_access(struct json_kernel *kernel, const struct json *child,
				 const char *name)
{
	struct pool *pool = kernel->reader->profile->pool;
	const struct json *details = json_member(child, "module_inst_details");
	struct access *access = pool_make(pool, struct access);

	access->instance = span_copy(pool, span_of(name));
	access_set_space(access, span_copy(pool, span_of(json_member_text(details, "mem_type"))));
	access->op = access->space == SPACE_LOOP
			     ? NULL
			     : json_member_copy(pool, details, "operation_type");
	access->memory_name = json_member_copy(pool, details, "global_mem_name");
	access->channel = json_member_copy(pool, details, "channel_name");
	if (!access->channel && access->space == SPACE_CHANNEL)
		access->channel = channel_in_instance(pool, name);
	access->meter.unit = kernel->unit;
	add_locations(kernel->reader, access, json_member(child, "sourcefiles"));
	return *vec_push(pool, &kernel->layout->accesses) = access;
}

static void read_access(struct json_kernel *kernel, const struct json *child)
{
	const char *name = span_of(json_member_text(child, "name")).at;
	void **slot = meter_slot(kernel, "access", name);

	if (!*slot)
		*slot = new_access(kernel, child, name);
	add_access_counters(kernel, json_member(child, "module_inst_details"),
			    ((struct access *)*slot)->meter.slot);
}

/* The file does not say how many banks a memory has, but lists a port for each. */
static void count_bank(struct json_kernel *kernel, struct port *port)
{
	vec_each(other, &kernel->layout->ports)
		port->bank += same_text((*other)->memory_name, port->memory_name);
	vec_each(memory, &kernel->reader->build->memories)
		if (same_text(memory->name, port->memory_name) &&
		    memory->bank_width_bits.count <= port->bank)
			*vec_push(kernel->reader->profile->pool, &memory->bank_width_bits) = 0;
}

static void read_port(struct json_kernel *kernel, const struct json *child)
{
	struct pool *pool = kernel->reader->profile->pool;
	const char *memory = span_of(json_member_text(child, "name")).at;
	const char *name =
		pool_printf(kernel->reader->scratch, "%s%s%s", memory, *memory ? "_" : "",
			    span_of(json_member_text(child, "port")).at);
	void **slot = meter_slot(kernel, span_of(json_member_text(child, "interface")).at, name);
	struct port *port = *slot;

	if (!port) {
		*slot = port = pool_make(pool, struct port);
		port->name = span_copy(pool, span_of(name));
		port->memory_name = json_member_copy(pool, child, "name");
		port->meter.unit = kernel->unit;
		count_bank(kernel, port);
		*vec_push(pool, &kernel->layout->ports) = port;
	}

	uint32_t *slots = port->meter.slot;
	const double *bytes = bytes_from_rate(kernel, child, "global_used_bw");

	add_counter(kernel, &slots[ROLE_BYTES], bytes);
	add_bursts(kernel, &slots[ROLE_READ_BEATS], &slots[ROLE_READ_BURSTS], bytes,
		   series(kernel, child, "avg_read_burst"));
	add_bursts(kernel, &slots[ROLE_WRITE_BEATS], &slots[ROLE_WRITE_BURSTS], bytes,
		   series(kernel, child, "avg_write_burst"));
}

/* What one launch lacks would count as 0 in the sum of all. */
static void check_like_other_launches(struct json_kernel *kernel)
{
	const size_t count = kernel->counters.count - kernel->optional_counters;
	void **first = meter_slot(kernel, "pass",
				  pool_printf(kernel->reader->scratch, "%u", kernel->pass));

	if (!*first)
		*first = kernel;

	const struct json_kernel *other = *first;

	if (other->counters.count - other->optional_counters != count)
		reject(kernel, "one launch", "lacks lists of samples that another has");
}

bool json_kernel_read(struct json_reader *reader, const struct json *node,
		      struct json_kernel *kernel)
{
	struct pool *pool = reader->profile->pool;
	const struct json *children = json_member(node, "children");
	uint64_t unit = 0, shared;

	*kernel = (struct json_kernel){ .reader = reader, .node = node };
	kernel->layout =
		build_layout(pool, reader->build, span_of(json_member_text(node, "name")).at);
	kernel->layout->autorun = same_text(json_member_text(node, "is_autorun"), "true");
	span_to_u64(span_of(json_member_text(node, "compute_unit")), &unit);
	kernel->unit = layout_unit(pool, kernel->layout, unit);
	if (span_to_u64(span_of(json_member_text(node, "shared_counter_run_type")), &shared) &&
	    shared <= 3)
		kernel->pass = PASS_VALID + (unsigned)shared;
	kernel->sample_count =
		MAX(1, json_count(json_member(node, "total_cycles_between_samples")));
	kernel->cycles = series(kernel, node, "total_cycles_between_samples");
	add_counter(kernel, &kernel->unit->clock_slot, kernel->cycles);
	for (size_t i = 0; kernel->cycles && i < json_count(children); i++) {
		const struct json *child = json_item(children, i);
		const char *type = json_member_text(child, "type");

		if (same_text(type, "moduleinst"))
			read_access(kernel, child);
		else if (same_text(type, "extmem") &&
			 kernel->unit == kernel->layout->units.items[0])
			read_port(kernel, child);
	}
	if (kernel->cycles)
		check_like_other_launches(kernel);
	return !kernel->failed;
}
