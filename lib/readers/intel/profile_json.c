/* profile.json, which 'aocl profile' writes for VTune, holds both the build and the run. */
#include <math.h>

#include "base/bounds.h"
#include "readers/intel/intel.h"
#include "readers/intel/json_kernel.h"

static const struct json *nodes_of(const struct json *root, const char *list)
{
	return json_member(json_member(root, list), "nodes");
}

/* ---- The build. Its layouts come from the kernels' nodes; see json_kernel.c. ---- */

static void read_build(struct pool *pool, const struct json *root, struct build *build)
{
	const struct json *board = json_item(nodes_of(root, "boards"), 0);
	const struct json *memories = json_member(board, "children");
	const double mhz = json_member_real(json_item(nodes_of(root, "run_info"), 0), "fmax");

	build->derived_counters = true;
	build->used = true;
	build->board = json_member_copy(pool, board, "board_type");
	build->sdk = json_member_copy(pool, json_member(root, "versions"), "aocx_version");
	build->clock_mhz = positive_or_nan(mhz);
	for (size_t i = 0; i < json_count(memories); i++) {
		const struct json *memory = json_item(memories, i);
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

	if (json_count(member))
		member = json_item(member, 0);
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
 * One sample of a launch, as yet without its counters. The last sample ends with the launch. Any
 * other ends at its timestamp, or has no end if that does not lie within the launch.
 */
static struct reading sample_reading(const struct json_kernel *kernel, const struct reading *launch,
				     size_t index)
{
	const struct json *stamp = json_item(json_member(kernel->node, "sample_timestamps"), index);
	const bool is_last = index + 1 == kernel->sample_count;
	struct reading sample = *launch;
	uint64_t time = 0;

	sample.pass = kernel->pass;
	if (is_last)
		return sample;
	span_to_u64(span_of(json_text(stamp)), &time);
	sample.finished = time != 0 && time >= launch->start && time <= launch->end;
	sample.end = sample.finished ? time : 0;
	return sample;
}

static bool record_kernel(struct recorder *recorder, const struct json_kernel *kernel)
{
	const struct json_reader *reader = kernel->reader;
	const struct layout *layout = kernel->layout;
	SCRATCH_POOL(scratch, reader->scratch);
	uint64_t *counters = pool_array(scratch, uint64_t, layout->counters.count);
	struct reading launch;

	if (!read_event(reader, kernel->node, layout->name, &launch))
		return false;

	struct track *track =
		recorder_track(recorder, span_of(layout->name), layout, layout->counters.count);

	if (intel_has_failed(&launch) && !layout->autorun) {
		recorder_add_failure(recorder, track, span_of(layout->name), whole_file(reader));
		return true;
	}
	for (size_t i = 0; i < kernel->sample_count; i++) {
		struct reading reading = sample_reading(kernel, &launch, i);

		vec_each(counter, &kernel->counters)
			counters[counter->slot - 1] = counter->values[i];
		reading.counters = counters;
		if (!recorder_add_launch(recorder, track, &reading))
			return recorder_refuse_overflow(recorder, whole_file(reader));
	}
	return true;
}

static bool record_transfers(const struct json_reader *reader, struct recorder *recorder,
			     const struct json *nodes)
{
	const struct maybe unknown_bytes = { .known = false };

	for (size_t i = 0; i < json_count(nodes); i++) {
		const struct json *node = json_item(nodes, i);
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
			   const struct json *nodes)
{
	const size_t count = json_count(nodes);
	struct json_kernel *kernels = pool_array(reader->scratch, struct json_kernel, count);

	for (size_t i = 0; i < count; i++)
		if (!json_kernel_read(reader, json_item(nodes, i), &kernels[i]))
			return false;
	for (size_t i = 0; i < count; i++)
		if (!record_kernel(recorder, &kernels[i]))
			return false;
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
	struct span text;

	if (!input_read_all(input, MAX_TEXT_BYTES, &text))
		return false;

	const struct json *root = json_parse(scratch, &profile->log, input->name, text);

	input_close(input);
	if (!root)
		return false;
	if (!nodes_of(root, "kernels") && !json_member(root, "json_type"))
		return refuse(&profile->log, PROBLEM_UNKNOWN_FILE, at_file(input->name),
			      "is an unknown file: JSON, but neither Intel's profile.json nor a "
			      "saved report");
	read_build(profile->pool, root, reader.build);
	/* Without a clock, no rate could be turned back into bytes. */
	if (isnan(reader.build->clock_mhz) && profile->options.fmax_mhz > 0)
		reader.build->clock_mhz = profile->options.fmax_mhz;

	struct recorder *recorder =
		recorder_new(scratch, profile, run, HOST_CLOCK_MONOTONIC_RAW, input->name);

	if (!recorder || !record_kernels(&reader, recorder, nodes_of(root, "kernels")) ||
	    !record_transfers(&reader, recorder, nodes_of(root, "memtransfers")) ||
	    !recorder_finish(recorder))
		return false;
	add_or_share_build(profile, run, reader.build);
	return true;
}

static struct claim probe(const struct specimen *specimen)
{
	const struct span json = specimen->json;
	const bool has_its_lists = span_find(json, "\"kernels\"") && span_find(json, "\"nodes\"");

	if (span_find(json, "\"json_type\"") || span_find(json, "\"profiler_json_version\""))
		return mine_if(true, BY_SIGNATURE);
	/* The compiler's reports have such lists too, so they count only in a named file. */
	if (has_its_lists && specimen->file->named)
		return mine_if(true, BY_SHAPE);
	/* It may be cut before its signature, and then the reader says where. */
	return mine_if(json.size && input_has_ending(specimen->input, "profile.json"), BY_GUESS);
}

const struct format intel_profile_json_format = {
	.name = "Intel profile.json",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_profile_json,
	.endings = ENDINGS("profile.json"),
	.telltale = "\"json_type\"",
	INTEL_MEASUREMENT,
};
