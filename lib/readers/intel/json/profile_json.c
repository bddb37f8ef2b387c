/* profile.json, which 'aocl profile' writes for VTune, holds both the build and the run. */
#include <math.h>

#include "io/json_input.h"
#include "readers/intel/intel.h"
#include "readers/intel/json/kernel.h"

static const struct json *nodes_of(const struct json *root, const char *list)
{
	return json_member(json_member(root, list), "nodes");
}

static const struct json *first_node_of(struct pool *pool, const struct json *root,
					const char *list)
{
	struct json_list nodes = json_list_of(nodes_of(root, list));

	return json_list_take(pool, &nodes);
}

/* ---- The build. Its layouts come from the kernels' nodes; see kernel.c. ---- */

static void read_build(struct pool *pool, const struct json *root, struct build *build)
{
	SCRATCH_POOL(scratch, pool);
	const struct json *board = first_node_of(scratch, root, "boards");
	struct json_list memories = json_member_list(board, "children");
	const double mhz = json_member_real(first_node_of(scratch, root, "run_info"), "fmax");

	build->derived_counters = true;
	build->used = true;
	build->board = json_member_copy(pool, board, "board_type");
	build->sdk = json_member_copy(pool, json_member(root, "versions"), "aocx_version");
	build->clock_mhz = positive_or_nan(mhz);
	while (memories.count) {
		const struct json *memory = json_list_take(scratch, &memories);
		const double peak = json_member_real(memory, "max_theoretical_globalmem_bw");

		*vec_push(pool, &build->memories) = (struct board_memory){
			.name = json_member_copy(pool, memory, "global_memory_name"),
			.peak_mb_s = positive_or_nan(peak),
		};
	}
}

/* The build of an earlier profile.json that is the same as this one; NULL if there is none. */
static const struct build *earlier_twin(const struct profile *profile, const struct build *build)
{
	vec_each(item, &profile->builds) {
		const struct build *earlier = *item;

		if (earlier->derived_counters &&
		    !known_to_differ(earlier->clock_mhz, build->clock_mhz) &&
		    builds_count_alike(earlier, build))
			return earlier;
	}
	return NULL;
}

/* Each file brings its own layouts. Where they agree, the runs must add up as one build's. */
static void add_or_share_build(struct profile *profile, struct run *run, struct build *build)
{
	const struct build *twin = earlier_twin(profile, build);

	if (twin) {
		vec_each(kernel, &run->kernels)
			(*kernel)->layout =
				map_get(&twin->layouts_by_name, span_of((*kernel)->layout->name));
	} else {
		intel_attach_sources(profile, build);
		*vec_push(profile->pool, &profile->builds) = build;
	}
}

/* ---- The run ---- */

static struct place whole_file(const struct json_reader *reader)
{
	return at_file(reader->build->input->name);
}

/* Some members hold a number, and some a list of one. */
static bool read_number(const struct json *node, const char *key, uint64_t *value)
{
	const struct json *member = json_member(node, key);
	struct json_list list = json_list_of(member);

	if (list.count)
		return json_list_take_u64(&list, value);
	return span_to_u64(span_of(json_text(member)), value);
}

/* False unless both are there and in order. An end of 0 is of something that did not finish. */
static bool read_start_and_end(const struct json *node, struct reading *reading)
{
	if (!read_number(node, "start_time", &reading->start) ||
	    !read_number(node, "end_time", &reading->end))
		return false;
	reading->finished = reading->end != 0;
	return !reading->finished || reading->end >= reading->start;
}

/* Where and when a launch or a transfer ran. Logs why it returns false. */
static bool read_event(const struct json_reader *reader, const struct json *node, const char *name,
		       struct reading *reading)
{
	*reading = (struct reading){ 0 };
	if (!read_number(node, "device_ids", &reading->device))
		read_number(node, "device_id", &reading->device);
	if (!read_number(node, "command_queue_ids", &reading->queue))
		read_number(node, "command_queue_id", &reading->queue);
	if (!*name || !read_start_and_end(node, reading))
		return refuse(&reader->profile->log, PROBLEM_MALFORMED, whole_file(reader),
			      "the node of '%.200s' lacks a name, or a whole start_time with an "
			      "end_time after it",
			      name);
	return true;
}

/*
 * A sample before a launch's last, as yet without its counters. It ends at its timestamp, or has no
 * end if that does not lie within the launch.
 */
static struct reading early_sample(const struct reading *whole, struct json_list *timestamps)
{
	struct reading sample = *whole;
	uint64_t time = 0;

	json_list_take_u64(timestamps, &time);
	sample.finished = time != 0 && time >= whole->start && time <= whole->end;
	sample.end = sample.finished ? time : 0;
	return sample;
}

/* Where a launch's counters start among the reader's. */
struct counter_place {
	size_t slot, value;
};

/*
 * Each sample is a reading, for the sake of its time. If a counter has only one value for them all,
 * the last sample gets that, and the others 0.
 */
static void fill_row(uint64_t *row, const struct json_reader *reader,
		     const struct json_launch *launch, struct counter_place first, size_t sample)
{
	const size_t samples_without_values = launch->sample_count - launch->value_count;

	if (sample < samples_without_values)
		return;

	const size_t value = first.value + sample - samples_without_values;

	for (size_t i = 0; i < launch->counter_count; i++)
		row[reader->slots.items[first.slot + i] - 1] =
			reader->values.items[value + i * launch->value_count];
}

/* Takes the next node, of which `launch` was made. */
static bool record_kernel(const struct json_reader *reader, struct recorder *recorder,
			  struct json_list *nodes, const struct json_launch *launch,
			  struct counter_place first)
{
	SCRATCH_POOL(scratch, reader->scratch);
	const struct json *node = json_list_take(scratch, nodes);
	struct json_list timestamps = json_member_list(node, "sample_timestamps");
	const struct layout *layout = launch->layout;
	uint64_t *row = pool_array(scratch, uint64_t, layout->counters.count);
	struct reading whole;

	if (!read_event(reader, node, layout->name, &whole))
		return false;

	struct track *track =
		recorder_track(recorder, span_of(layout->name), layout, layout->counters.count);

	if (intel_has_failed(&whole) && !layout->autorun) {
		recorder_add_failure(recorder, track, span_of(layout->name), whole_file(reader));
		return true;
	}
	if (launch->has_overflow && recorder_wants(recorder, layout->name))
		return recorder_refuse_overflow(recorder, whole_file(reader));
	whole.pass = launch->pass;
	whole.counters = row;
	for (size_t i = 0; i < launch->sample_count; i++) {
		const bool is_last = i + 1 == launch->sample_count;
		const struct reading sample = is_last ? whole : early_sample(&whole, &timestamps);

		fill_row(row, reader, launch, first, i);
		if (!recorder_add_launch(recorder, track, &sample))
			return recorder_refuse_overflow(recorder, whole_file(reader));
	}
	return true;
}

static bool record_transfers(const struct json_reader *reader, struct recorder *recorder,
			     struct json_list nodes)
{
	const struct maybe unknown_bytes = { .known = false };

	while (nodes.count) {
		SCRATCH_POOL(scratch, reader->scratch);
		const struct json *node = json_list_take(scratch, &nodes);
		struct span name = span_of(json_member_text(node, "type_transfer"));
		struct reading reading;

		span_skip(&name, ".");
		if (!read_event(reader, node, name.at, &reading))
			return false;
		if (intel_has_failed(&reading))
			recorder_add_failure(recorder, NULL, name, whole_file(reader));
		else if (!recorder_add_operation(recorder, name, &reading, unknown_bytes))
			return recorder_refuse_overflow(recorder, whole_file(reader));
	}
	return true;
}

/* A layout is complete only after the last node, so all are read before any is recorded. */
static bool record_kernels(struct json_reader *reader, struct recorder *recorder,
			   struct json_list nodes)
{
	struct json_launch *launches = pool_array(reader->scratch, struct json_launch, nodes.count);
	struct json_list unread = nodes;
	struct counter_place first = { 0 };

	for (struct json_launch *launch = launches; unread.count; launch++)
		if (!json_kernel_read(reader, &unread, launch))
			return false;
	for (const struct json_launch *launch = launches; nodes.count; launch++) {
		if (!record_kernel(reader, recorder, &nodes, launch, first))
			return false;
		first.slot += launch->counter_count;
		first.value += launch->counter_count * launch->value_count;
	}
	return true;
}

/* ---- The format ---- */

static bool read_profile_json(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct json_reader reader = {
		.profile = profile,
		.scratch = scratch,
		.build = build_new(profile->pool, input),
	};
	const struct json *root = json_input_parse(scratch, input);

	input_close(input);
	if (!root)
		return false;
	if (!nodes_of(root, "kernels") && !json_member(root, "json_type"))
		return refuse(&profile->log, PROBLEM_UNKNOWN_FILE, at_file(input->name),
			      "is an unknown file: JSON, but neither Intel's profile.json nor a "
			      "saved report");
	read_build(profile->pool, root, reader.build);
	/* Without a clock, no rate could be turned back into bytes. */
	if (isnan(reader.build->clock_mhz) && profile->options.fmax_mhz > 0) {
		reader.build->clock_mhz = profile->options.fmax_mhz;
		reader.build->stands_with_its_clock = true;
	}

	struct recorder *recorder =
		recorder_new(scratch, profile, run, HOST_CLOCK_MONOTONIC_RAW, input->name);

	if (!recorder ||
	    !record_kernels(&reader, recorder, json_list_of(nodes_of(root, "kernels"))) ||
	    !record_transfers(&reader, recorder, json_list_of(nodes_of(root, "memtransfers"))) ||
	    !recorder_finish(recorder))
		return false;
	add_or_share_build(profile, run, reader.build);
	return true;
}

/* Members that no other JSON has. Any list that can be long is one of them, or lies in one. */
static bool has_its_own_members(struct span json)
{
	static const char *const members[] = {
		"\"sample_timestamps\"",       "\"total_cycles_between_samples\"",
		"\"module_inst_details\"",     "\"global_used_bw\"",
		"\"avg_read_burst\"",          "\"avg_write_burst\"",
		"\"shared_counter_run_type\"", "\"type_transfer\"",
	};

	array_each(member, members)
		if (span_find(json, *member))
			return true;
	return false;
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct span json = probed->json;
	const bool has_its_lists = span_find(json, "\"kernels\"") && span_find(json, "\"nodes\"");

	if (span_find(json, "\"json_type\"") || span_find(json, "\"profiler_json_version\""))
		return mine_if(true, BY_SIGNATURE);
	/* After a long look, they spare the loader from reading on to a signature at the end. */
	if (has_its_own_members(json))
		return mine_if(true, json.size >= INPUT_LONG_HEAD_BYTES ? BY_SIGNATURE : BY_SHAPE);
	/* The compiler's reports have such lists too, so they count only in a named file. */
	if (has_its_lists && probed->file->named)
		return mine_if(true, BY_SHAPE);
	/* It may be cut before its signature, and then the reader says where. */
	return mine_if(json.size && input_has_ending(probed->input, "profile.json"), BY_GUESS);
}

static bool is_own_name(struct span name)
{
	return span_is(name, "profile.json");
}

const struct format intel_profile_json_format = {
	.name = "Intel profile.json",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_profile_json,
	.is_own_name = is_own_name,
	.find_lesser_form = intel_find_lesser_form,
	.endings = ENDINGS("profile.json"),
	.telltale = "\"json_type\"",
	INTEL_MEASUREMENT,
};
