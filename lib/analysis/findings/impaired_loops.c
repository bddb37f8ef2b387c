/* What is said of a loop that the compiler could not schedule well: what it does, and what to try.
 */
#include <inttypes.h>

#include "analysis/findings/findings.h"

enum {
	MOST_LOOPS_NAMED = 3
};

bool loop_needs_mending(const struct loop *loop)
{
	return loop_is_impaired(loop) && (loop->is_serial || !loop->is_ii_asked_for);
}

const char *impairment_of(struct pool *pool, const struct loop *loop)
{
	const char *culprits = culprits_string(pool, loop);
	struct span cause = span_of(loop->cause);
	struct text words = { .pool = pool };

	if (loop->is_serial)
		text_printf(&words, "runs its iterations one at a time through some inner loops");
	else if (loop->pipelining == NOT_PIPELINED)
		text_printf(&words, "is not pipelined");
	else
		text_printf(&words, "has II %" PRIu64, loop->ii);
	span_skip(&cause, "Serial exe: ");
	if (!cause.size)
		return words.at;

	/* What is in quotes is the user's own name. */
	const char *own_name = strchrnul(cause.at, '\'');

	text_printf(&words, " (%s%s%s%s)",
		    path_fold_case(pool, span_copy(pool, span_between(cause.at, own_name))),
		    own_name, culprits ? ", at " : "", or_empty(culprits));
	return words.at;
}

static const char *advice_on_cause(struct pool *pool, const char *cause)
{
	static const struct {
		const char *phrase, *advice;
	} causes[] = {
		{ "memory dependency",
		  "An iteration waits for an earlier one's access to memory. Keep that value in a variable or, if the accesses never overlap, say so with a pragma." },
		{ "data dependency",
		  "An iteration waits for a value from an earlier one. Shorten what is computed between them, or keep several partial results and combine them after the loop." },
		{ "carried dependence on port",
		  "Its accesses to that port must take turns. Make one wider access in each iteration, or give the arguments ports of their own." },
		{ "carried dependence",
		  "An iteration waits for an earlier one. Keep the value in a variable, or keep several partial results. If the dependence is not real, say so with a pragma." },
		{ "memory ports on array",
		  "Partition or reshape that array, or access it less often in each iteration." },
		{ "memory ports",
		  "Access that memory less often in each iteration, widen it, or spread the data over several." },
		{ "resource",
		  "An iteration needs some resource more often than it can have it, usually an array's ports. Partition the array, or access it less often." },
		{ "exit",
		  "Simplify its exit condition, best to a counter with a bound that is known when the loop starts." },
		{ "inner loop",
		  "Give its inner loops fixed trip counts and unroll them, or merge the nest into one loop." },
		{ "called function", "Pipeline the function that it calls, or inline that." },
		{ "disabled",
		  "Pipelining was switched off for it. If it is on the hot path, remove that pragma." },
	};
	struct span whole = span_of(path_fold_case(pool, cause));
	const struct span words = span_cut(&whole, '\'');

	array_each(known, causes)
		if (span_find(words, known->phrase))
			return known->advice;
	return "Start with the cause that the compiler gives.";
}

const char *advice_on_impairment(struct pool *pool, const struct loop *loop)
{
	if (loop->is_serial)
		return "Keep the data that the inner loops share apart for each iteration, by declaring it inside the loop or by double buffering.";
	if (loop->cause)
		return advice_on_cause(pool, loop->cause);
	if (loop->pipelining == NOT_PIPELINED)
		return "The report gives no cause, so perhaps nothing asked for a pipeline. Ask for one with a pragma.";
	return "The report gives no cause; the compiler's log may. Unless you asked for this II, look for a value that the next iteration needs, or an array with too few ports.";
}

const char *advice_on_loops(const struct findings *findings, const char *kernel_name)
{
	struct pool *pool = findings->pool;
	const struct compiled *compiled = findings->profile->compiled;
	const struct compiled_kernel *kernel =
		compiled && compiled->is_joined && kernel_name
			? compiled_kernel_for(pool, compiled, kernel_name)
			: NULL;
	struct text advice = { .pool = pool };
	uint64_t worst_ii = 0;
	size_t impaired = 0;
	bool is_any_unknown = false;

	if (!kernel)
		return NULL;
	vec_each(loop, &kernel->loops) {
		worst_ii = MAX(worst_ii, loop->ii);
		is_any_unknown |= loop_lacks_ii(loop);
		if (loop_needs_mending(loop) && impaired++ < MOST_LOOPS_NAMED)
			text_printf(&advice, "%s the loop at %s %s",
				    impaired == 1 ? "By the compiler's report," : ";",
				    loop->location.path ? location_string(pool, loop->location)
							: loop->name,
				    impairment_of(pool, loop));
	}
	if (impaired > MOST_LOOPS_NAMED)
		text_printf(&advice, "; --table=loops has %zu more", impaired - MOST_LOOPS_NAMED);
	if (impaired)
		return pool_printf(pool, "%s. Start with whichever is on the hot path.", advice.at);
	if (worst_ii != 1 || is_any_unknown)
		return NULL;
	return "The compiler's report gives all its pipelined loops II 1, which rules that cause out. Look for short or uneven trip counts, or phases that could overlap.";
}
