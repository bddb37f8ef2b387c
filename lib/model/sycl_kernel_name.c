/*
 * A SYCL kernel is named after a type, which is often declared inside a lambda:
 *
 *   main::{lambda(sycl::handler&)#3}::operator()(sycl::handler&) const::Adder<ns::Pixel, 4>
 *
 * The name is cut into scopes at each "::" outside brackets, and each is kept or dropped by its
 * kind. The arguments of a template are names too, and are shortened in the same way.
 */
#include "model/sycl_names.h"

enum {
	DEEPEST_NESTING = 8 /* of templates; those further in stay as they are */
};

enum scope_kind {
	SCOPE_NAMED,
	SCOPE_LAMBDA,
	SCOPE_NOISE /* says nothing to a person */
};

struct shortener {
	struct text text;
	enum name_length length;
	unsigned nesting;
};

/* Takes out of *rest what stands before the first separator outside brackets, or everything. */
static struct span cut_outside_brackets(struct span *rest, const char *separator)
{
	const char *start = rest->at;
	int depth = 0;

	for (; rest->size; *rest = span_after(*rest, 1)) {
		const char *at = rest->at;

		if (depth == 0 && span_skip(rest, separator))
			return span_between(start, at);
		if (strchr("<({[", *at))
			depth++;
		else if (strchr(">)}]", *at))
			depth--;
	}
	return span_between(start, rest->at);
}

static enum scope_kind kind_of(struct span scope)
{
	if (span_starts(scope, "operator()") || span_starts(scope, "(anonymous"))
		return SCOPE_NOISE;
	return span_starts(scope, "{") ? SCOPE_LAMBDA : SCOPE_NAMED;
}

static void append_name(struct shortener *shortener, struct span name);

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NESTING bounds it */
static void append_arguments(struct shortener *shortener, struct span arguments)
{
	shortener->nesting++;
	text_printf(&shortener->text, "<");
	while (arguments.size) {
		append_name(shortener, span_trim(cut_outside_brackets(&arguments, ",")));
		if (arguments.size)
			text_printf(&shortener->text, ", ");
	}
	text_printf(&shortener->text, ">");
	shortener->nesting--;
}

/* A function loses its parameters, and "{lambda(int)#3}" becomes "lambda#3". */
/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NESTING bounds it */
static void append_scope(struct shortener *shortener, struct span scope)
{
	const char *number = span_find_last(scope, "#");

	if (kind_of(scope) == SCOPE_LAMBDA && number && span_drop(&scope, "}")) {
		text_printf(&shortener->text, "lambda");
		text_append(&shortener->text, span_between(number, span_end(scope)));
		return;
	}

	struct span arguments = cut_outside_brackets(&scope, "(");

	text_append(&shortener->text, span_cut(&arguments, '<'));
	if (span_drop(&arguments, ">"))
		append_arguments(shortener, span_trim(arguments));
}

/* `own` is the last scope with a name. The lambdas after it are all that a kernel may have. */
static bool is_kept(const struct span *scope, const struct span *own, enum name_length length)
{
	if (kind_of(*scope) == SCOPE_NOISE)
		return false;
	if (scope >= own || length == NAME_EXACT)
		return true;
	return length == NAME_SCOPED && kind_of(*scope) == SCOPE_NAMED;
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_NESTING bounds it */
static void append_name(struct shortener *shortener, struct span name)
{
	struct text *text = &shortener->text;
	const size_t size_before = text->size;
	span_vec scopes = { 0 };

	if (!span_find(name, "::") || shortener->nesting > DEEPEST_NESTING) {
		text_append(text, name);
		return;
	}
	while (name.size) {
		const struct span scope = cut_outside_brackets(&name, "::");

		*vec_push(text->pool, &scopes) = scope;
	}

	const struct span *own = scopes.items;

	vec_each(scope, &scopes)
		if (kind_of(*scope) == SCOPE_NAMED)
			own = scope;
	vec_each(scope, &scopes) {
		if (!is_kept(scope, own, shortener->length))
			continue;
		if (text->size > size_before)
			text_printf(text, "::");
		append_scope(shortener, *scope);
	}
}

/* The runtime wraps the kernel of a parallel_for in a template, whose last argument is the user's.
 */
static struct span unwrapped(struct span name)
{
	struct span arguments = name;
	const struct span wrapper = span_cut(&arguments, '<');
	const bool is_wrapper = span_ends(wrapper, "::__pf_kernel_wrapper") ||
				span_ends(wrapper, "::RoundedRangeKernel");

	if (!is_wrapper || !span_drop(&arguments, ">"))
		return name;
	while (arguments.size)
		name = span_trim(cut_outside_brackets(&arguments, ","));
	return name;
}

const char *sycl_kernel_name(struct pool *pool, const char *name, enum name_length length)
{
	struct shortener shortener = { .text.pool = pool, .length = length };
	struct span build = span_of(name);

	if (length == NAME_FULL || !strstr(name, "::"))
		return name;
	/* Kernels of one name from two builds end in the build's file, in brackets. */
	const struct span type = cut_outside_brackets(&build, " (");

	append_name(&shortener, length == NAME_OWN ? unwrapped(type) : type);
	if (!shortener.text.size)
		return name;
	if (build.size)
		text_printf(&shortener.text, " (%s", build.at);
	return shortener.text.at;
}

const char *sycl_kernel_label(const char *name)
{
	const char *bracket = strpbrk(name, "<(");
	struct span label = span_of(bracket ? bracket + 1 : "");

	if (!span_skip(&label, "..."))
		return name;
	span_skip(&label, " ");
	return label.at;
}
