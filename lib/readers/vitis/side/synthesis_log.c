/*
 * A solution's log, to which each run appends. A synthesis schedules one module after another, the
 * top one last, and in each one loop after another. Messages are known by their words, since their
 * numbers change between releases.
 */
#include <math.h>

#include "base/bounds.h"
#include "io/lines.h"
#include "readers/vitis/side/side_files.h"

enum {
	MOST_CULPRITS = 4
};

struct logged_line {
	struct span path;
	uint64_t line; /* 0: there is none */
};

/* One attempt to pipeline a loop. */
struct attempt {
	uint64_t target_ii, final_ii; /* 0: none */
	const char *cause;            /* of the last II that was tried in vain; or NULL */
	struct span message;          /* that gives it */
};

struct logged_module {
	struct span name;
	struct map attempts; /* by label */
	double period_ns;    /* 0 unless it is over the budget */
	double longest_step_ns;
	struct logged_line longest_step; /* of its critical path */
};

struct synthesis_log {
	struct pool *pool; /* of this synthesis alone */
	struct map modules;
	struct logged_module *module, *slowest; /* the former is being scheduled */
	struct attempt *attempt;                /* NULL between loops */
	size_t attempt_count;
	bool has_reached_top;
};

/* ---- The words of a message ---- */

/* Empty if the phrase is not there. */
static struct span after(struct span text, const char *phrase)
{
	const char *at = span_find(text, phrase);

	return span_between(at ? at + strlen(phrase) : span_end(text), span_end(text));
}

/* The phrase ends with the opening quote. */
static struct span name_after(struct span text, const char *phrase)
{
	struct span rest = after(text, phrase);

	return span_cut(&rest, '\'');
}

static uint64_t count_after(struct span text, const char *phrase)
{
	struct span rest = after(text, phrase);
	uint64_t count;

	if (!span_skip(&rest, " = "))
		span_skip(&rest, ": ");
	return span_to_u64(span_cut(&rest, ','), &count) ? count : 0;
}

/* Of "6.9ns) ..." or "3.25 ns)". */
static double leading_ns(struct span text)
{
	double ns;

	return span_to_real(span_trim(span_cut(&text, 'n')), &ns) ? ns : 0;
}

static bool cut_last_number(struct span *text, uint64_t *number)
{
	const char *colon = span_find_last(*text, ":");

	if (!colon || !span_to_u64(span_between(colon + 1, span_end(*text)), number))
		return false;
	*text = span_between(text->at, colon);
	return true;
}

/*
 * The next "(a.c:27)" or "('name', a.c:27->b.c:18)", where b.c has the call that was inlined. A
 * place outside brackets is a declaration's.
 */
static struct logged_line next_operation(struct span *rest)
{
	while (rest->size) {
		struct span place = span_cut(rest, ')');
		const char *bracket = span_find_last(place, "(");
		uint64_t line;

		if (!bracket)
			continue;
		place = span_between(bracket + 1, span_end(place));
		if (span_starts(place, "'"))
			place = after(place, "', ");
		if (span_find(place, "->"))
			place = span_between(place.at, span_find(place, "->"));
		if (!cut_last_number(&place, &line) || place.size > MAX_PATH_BYTES)
			continue;
		cut_last_number(&place, &line); /* in which case the other was a column */
		return (struct logged_line){ place, line };
	}
	return (struct logged_line){ 0 };
}

/* A report spells "Loop 1" as Loop1, and "load.1" as load_1. */
static struct span key_of(struct pool *pool, struct span name)
{
	char *key = pool_array(pool, char, name.size + 1);
	size_t size = 0;

	for (const char *c = name.at; c < span_end(name); c++)
		if (is_letter(*c) || is_digit(*c))
			key[size++] = *c;
		else if (*c != ' ')
			key[size++] = '_';
	return (struct span){ key, size };
}

/* ---- Reading ---- */

static struct synthesis_log *synthesis_new(struct pool *parent)
{
	struct pool *pool = pool_child(parent);
	struct synthesis_log *log = pool_make(pool, struct synthesis_log);

	log->pool = pool;
	return log;
}

/* It replaces a namesake, which a synthesis that was stopped has left. */
static void start_module(struct synthesis_log *log, struct span name, struct span top_key)
{
	struct logged_module *module = pool_make(log->pool, struct logged_module);

	module->name = key_of(log->pool, name);
	*map_slot(log->pool, &log->modules, module->name) = log->module = module;
	log->attempt = NULL;
	log->has_reached_top = span_equal(module->name, top_key);
}

/* Where two loops of a module have one label, no message can be told to be either's. */
static const struct attempt ambiguous;

static void start_attempt(struct synthesis_log *log, struct span label)
{
	void **slot = map_slot(log->pool, &log->module->attempts, key_of(log->pool, label));

	log->attempt = pool_make(log->pool, struct attempt);
	log->attempt_count++;
	*slot = *slot ? (void *)&ambiguous : log->attempt;
}

static const char *cause_in(struct span message)
{
	static const struct {
		const char *phrase, *cause;
	} causes[] = {
		{ "carried dependence", "Carried dependence" },
		{ "carried dependency", "Carried dependence" },
		{ "carried constraint", "Carried dependence" },
		{ "limited memory ports", "Limited memory ports" },
		{ "Lower bound of II", "Limited memory ports" },
		{ "limited resources", "Limited resources" },
		{ "loop exit test", "Slow exit test" },
		{ "incompatible II", "Incompatible II of a called function" },
		{ "contains subloop", "Inner loops that are not unrolled" },
		{ "subfunction '", "A called function that is not pipelined" },
	};

	array_each(known, causes)
		if (span_find(message, known->phrase))
			return known->cause;
	return NULL;
}

static void read_step_of_path(struct logged_module *module, struct span text)
{
	const char *bracket = span_find_last(text, "(");
	const double ns = bracket ? leading_ns(span_between(bracket + 1, span_end(text))) : 0;
	const struct logged_line step = next_operation(&text);

	if (step.line && ns > module->longest_step_ns) {
		module->longest_step_ns = ns;
		module->longest_step = step;
	}
}

/* One whole message, with any lines that continue it. */
static void read_message(struct synthesis_log *log, struct span message)
{
	struct logged_module *module = log->module;
	struct attempt *attempt = log->attempt;
	struct span line;

	if (span_find(message, "Pipelining loop '")) {
		start_attempt(log, name_after(message, "Pipelining loop '"));
	} else if (span_find(message, "Pipelining function '")) {
		log->attempt = NULL;
	} else if (span_find(message, "Estimated clock period (")) {
		module->period_ns = leading_ns(after(message, "Estimated clock period ("));
		if (!log->slowest || module->period_ns > log->slowest->period_ns)
			log->slowest = module;
	} else if (span_find(message, "The critical path")) {
		while (span_next_line(&message, &line))
			read_step_of_path(module, line);
	} else if (attempt && span_find(message, "Pipelining result")) {
		attempt->target_ii = count_after(message, "Target II");
		attempt->final_ii = count_after(message, "Final II");
		log->attempt = NULL;
	} else if (attempt && cause_in(message)) {
		attempt->cause = cause_in(message);
		attempt->message = message;
	}
}

static struct span module_started_by(struct span message)
{
	const struct span name = name_after(message, "-- Implementing module '");

	return name.size ? name : name_after(message, "-- Scheduling module '");
}

static bool continues_message(struct span line)
{
	return span_starts(line, " ") || span_starts(line, "\t") || span_starts(line, "'");
}

const struct synthesis_log *synthesis_log_read(struct pool *pool, struct input *input,
					       const char *top)
{
	struct line_reader *lines = lines_open_whole(pool, input, MAX_TEXT_BYTES);
	struct synthesis_log *log = synthesis_new(pool), *finished = synthesis_new(pool);
	const struct span top_key = key_of(pool, span_of(top));

	if (!lines)
		return NULL;
	for (bool has_line = lines_next(lines); has_line;) {
		struct span message = lines->text;

		while ((has_line = lines_next(lines)) && continues_message(lines->text))
			message = span_between(message.at, span_end(lines->text));

		const struct span module = module_started_by(message);

		if (module.size && log->has_reached_top) {
			pool_free(finished->pool);
			finished = log;
			log = synthesis_new(pool);
		}
		if (module.size)
			start_module(log, module, top_key);
		else if (log->module)
			read_message(log, message);
		if (MAX(log->attempt_count, log->modules.count) > MAX_LOOPS) {
			log_error(input->log, PROBLEM_TOO_LARGE, lines_place(lines),
				  "a synthesis exceeds the limit of %d modules or loops",
				  MAX_LOOPS);
			return NULL;
		}
	}
	if (lines->failed)
		return NULL;
	return log->has_reached_top ? log : finished;
}

/* ---- Joining with the report ---- */

static const struct attempt *attempt_at(const struct synthesis_log *log, const struct loop *loop)
{
	SCRATCH_POOL(scratch, log->pool);
	struct span label = span_of(loop->name);
	const struct logged_module *module =
		map_get(&log->modules, key_of(scratch, span_cut(&label, '/')));
	const struct attempt *attempt =
		module ? map_get(&module->attempts, key_of(scratch, label)) : NULL;

	return attempt == &ambiguous ? NULL : attempt;
}

bool synthesis_log_is_of(const struct synthesis_log *log, const struct compiled_kernel *kernel)
{
	vec_each(loop, &kernel->loops) {
		const struct attempt *attempt = attempt_at(log, loop);

		if (attempt && loop->ii && attempt->final_ii != loop->ii)
			return false;
	}
	return log->has_reached_top;
}

static struct location location_of(struct pool *pool, struct compiled *compiled,
				   struct logged_line logged)
{
	return compiled_location(pool, compiled, span_copy(pool, logged.path), logged.line);
}

/* "Limited memory ports on array 'A'" */
static const char *cause_in_words(struct pool *pool, const struct attempt *attempt)
{
	static const char *const holders[] = { " on array '", " on port '", " on local variable '",
					       " on static variable '", " on global variable '" };

	array_each(holder, holders) {
		const struct span name = name_after(attempt->message, *holder);

		if (name.size)
			return pool_printf(pool, "%s%s%.*s'", attempt->cause, *holder,
					   (int)MIN(name.size, MAX_PATH_BYTES), name.at);
	}
	return attempt->cause;
}

static bool is_culprit(const struct loop *loop, struct location location)
{
	vec_each(culprit, &loop->culprits)
		if (culprit->path == location.path && culprit->line == location.line)
			return true;
	return false;
}

/* The newest reports have a cause too, but only of its kind. */
static void blame(struct pool *pool, struct compiled *compiled, const struct attempt *attempt,
		  struct loop *loop)
{
	struct span rest = attempt->message;
	struct logged_line logged = next_operation(&rest);

	loop->cause = cause_in_words(pool, attempt);
	if (logged.line)
		loop->culprits.count = 0;
	for (; logged.line && loop->culprits.count < MOST_CULPRITS;
	     logged = next_operation(&rest)) {
		const struct location location = location_of(pool, compiled, logged);

		if (location.path && !is_culprit(loop, location))
			*vec_push(pool, &loop->culprits) = location;
	}
}

/* A module's estimate in the report includes those of its parts, and the log's does not. */
static void locate_critical_path(const struct logged_module *slowest, struct pool *pool,
				 struct compiled *compiled, struct timing *timing)
{
	const double rounding_ns = 0.01;
	const bool is_known = span_is(slowest->name, or_empty(timing->critical_module));

	if (!is_known && !(fabs(slowest->period_ns - timing->estimated_ns) <= rounding_ns))
		return;
	timing->critical_module = span_copy(pool, slowest->name);
	if (!is_known || slowest->longest_step.line)
		timing->critical_line = location_of(pool, compiled, slowest->longest_step);
}

void synthesis_log_explain(const struct synthesis_log *log, struct pool *pool,
			   struct compiled *compiled, struct compiled_kernel *kernel)
{
	vec_each(loop, &kernel->loops) {
		const struct attempt *attempt = attempt_at(log, loop);

		if (!attempt || attempt->final_ii != loop->ii || loop->ii == 1)
			continue;
		loop->is_ii_asked_for = loop->ii && loop->ii <= attempt->target_ii;
		if (attempt->cause && !loop->is_ii_asked_for)
			blame(pool, compiled, attempt, loop);
	}
	if (log->slowest)
		locate_critical_path(log->slowest, pool, compiled, &kernel->timing);
}
