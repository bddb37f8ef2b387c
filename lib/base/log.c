/* Every text is cleaned on its way into a log, since messages quote users' bytes. */
#include "base/log.h"

const struct problem_description problems[PROBLEM_COUNT] = {
#define PROBLEM(id, code, remedy) { code, remedy, .is_loss = false },
#define LOSS_PROBLEM(id, code, remedy) { code, remedy, .is_loss = true },
#include "base/problems.def"
#undef LOSS_PROBLEM
#undef PROBLEM
};

static const char *clean_copy(struct pool *pool, const char *text)
{
	if (!text)
		return NULL;
	return clean_span(pool, span_of(text));
}

struct prof_diagnostic *log_copy(struct log *log, const struct prof_diagnostic *diagnostic)
{
	struct prof_diagnostic *copy = pool_make(log->pool, struct prof_diagnostic);

	*copy = *diagnostic;
	copy->code = clean_copy(log->pool, diagnostic->code);
	copy->file = clean_copy(log->pool, diagnostic->file);
	copy->cause = clean_copy(log->pool, diagnostic->cause);
	copy->remedy = clean_copy(log->pool, diagnostic->remedy);
	*vec_push(log->pool, &log->entries) = copy;
	return copy;
}

void log_append(struct log *log, const struct log *other)
{
	vec_each(entry, &other->entries)
		log_copy(log, *entry);
}

void log_add(struct log *log, enum prof_severity severity, enum problem problem, struct place place,
	     const char *cause, ...)
{
	va_list arguments;

	va_start(arguments, cause);
	char *text = pool_vprintf(log->pool, cause, arguments);
	va_end(arguments);

	const struct prof_diagnostic diagnostic = {
		.severity = severity,
		.code = problems[problem].code,
		.file = place.file,
		.line = place.line,
		.offset = place.offset,
		.cause = text,
		.remedy = problems[problem].remedy,
	};

	log_copy(log, &diagnostic);
	pool_release(text);
}

void log_set_remedy(struct log *log, const char *remedy, ...)
{
	va_list arguments;

	va_start(arguments, remedy);
	const char *text = pool_vprintf(log->pool, remedy, arguments);
	va_end(arguments);

	(*vec_last(&log->entries))->remedy = clean_string(log->pool, text);
}

void log_end_at_first_error(struct log *log)
{
	for (size_t i = 0; i < log->entries.count; i++)
		if (log->entries.items[i]->severity == PROF_ERROR)
			log->entries.count = i + 1;
}

size_t log_count(const struct log *log, enum prof_severity severity)
{
	size_t count = 0;

	vec_each(entry, &log->entries)
		if ((*entry)->severity == severity)
			count++;
	return count;
}

bool log_has(const struct log *log, enum problem problem)
{
	vec_each(entry, &log->entries)
		if (same_text((*entry)->code, problems[problem].code))
			return true;
	return false;
}

bool is_data_loss(const struct prof_diagnostic *diagnostic)
{
	array_each(problem, problems)
		if (problem->is_loss && same_text(diagnostic->code, problem->code))
			return true;
	return false;
}

const struct prof_diagnostic *log_find_data_loss(const struct log *log)
{
	vec_each(entry, &log->entries)
		if (is_data_loss(*entry))
			return *entry;
	return NULL;
}

const char *severity_name(enum prof_severity severity)
{
	static const char *const names[] = {
		[PROF_NOTE] = "note",
		[PROF_WARNING] = "warning",
		[PROF_ERROR] = "error",
	};

	return names[severity];
}
