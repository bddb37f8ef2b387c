/* The words and figures that the XML and the text of a synthesis report have in common. */
#include "readers/vitis/modules.h"

struct module *module_new(struct pool *pool, struct span name)
{
	struct module *module = pool_make(pool, struct module);

	module->name = span_copy(pool, name);
	module->estimated_ns = module->slack_ns = NAN;
	return module;
}

const char *text_if_given(struct pool *pool, struct span text)
{
	return text.size && !span_is(text, "-") ? span_copy(pool, text) : NULL;
}

static struct span end_of_range(struct span figure)
{
	if (span_find(figure, "~"))
		span_cut(&figure, '~');
	return span_trim(figure);
}

struct maybe upper_end(struct span figure)
{
	uint64_t value;

	return span_to_u64(end_of_range(figure), &value) ? (struct maybe){ true, value }
							 : (struct maybe){ 0 };
}

double period_from(struct span figure)
{
	double ns;

	span_drop(&figure, "ns");
	return span_to_real(span_trim(figure), &ns) && ns > 0 ? ns : NAN;
}

/* A type that starts with "loop" is that of a plain function around a pipelined loop. */
enum stage_kind kind_from(struct span type)
{
	if (span_starts(type, "dataflow"))
		return STAGE_DATAFLOW;
	return span_starts(type, "yes") || span_starts(type, "function") ? STAGE_PIPELINE
									 : STAGE_SEQUENTIAL;
}

struct span module_name_in(struct span instance)
{
	const char *ending = span_find_last(instance, "_fu_");

	if (!ending)
		ending = span_find_last(instance, "_U");
	span_skip(&instance, "grp_");
	return ending && ending > instance.at ? span_between(instance.at, ending) : instance;
}

const char *resource_named(struct span name)
{
	static const struct {
		const char *theirs, *ours;
	} resources[] = { { "LUT", "lut" },   { "FF", "ff" },     { "BRAM_18K", "ram" },
			  { "BRAM", "ram" },  { "URAM", "uram" }, { "DSP", "dsp" },
			  { "DSP48E", "dsp" } };

	array_each(resource, resources)
		if (span_is(name, resource->theirs))
			return resource->ours;
	return NULL;
}

void add_ii_pragma(struct pool *pool, struct synthesis_file *file, struct span function,
		   struct span options)
{
	while (options.size) {
		struct span option = span_cut(&options, ' ');
		uint64_t ii;

		if ((span_skip(&option, "II=") || span_skip(&option, "ii=")) &&
		    span_to_u64(option, &ii)) {
			*vec_push(pool, &file->ii_pragmas) =
				(struct ii_pragma){ span_copy(pool, function), ii };
			return;
		}
	}
}

bool read_ii(const struct synthesis_file *file, struct span figure, struct module_loop *loop)
{
	static const char *const unknown[] = { "undef", "?", "-", "-1" };
	const struct input *input = file->source->input;

	loop->ii = upper_end(figure).value;
	array_each(word, unknown)
		if (span_is(end_of_range(figure), *word))
			return true;
	return upper_end(figure).known ||
	       refuse(input->log, PROBLEM_MALFORMED, at_file(input->name),
		      "gives the loop %s an II that is no number", loop->label);
}

bool refuse_excess(const struct synthesis_file *file, int limit, const char *unit)
{
	const struct input *input = file->source->input;

	return refuse(input->log, PROBLEM_TOO_LARGE, at_file(input->name),
		      "the synthesis report exceeds the limit of %d %s", limit, unit);
}
