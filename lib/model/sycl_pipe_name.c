/*
 * A pipe's channel is named after the pipe's type, mangled and then put in lower case, so that no
 * demangler can read it. pipe<sum_pipe, float, 16> becomes
 *
 *   acl_c_zn2cl4sycl3ext5intel4pipei8sum_pipefli16ee9m_storagee_pipe_channel
 *
 * What the author wrote is the first argument. A name in it is its length and then its letters:
 *
 *   8sum_pipe          sum_pipe
 *   n2io8sum_pipee     io::sum_pipe
 *   z4maine8sum_pipe   sum_pipe, declared in main()
 *   6pipeidili3ee      pipeid<3>
 *
 * Later releases keep only the start of a PipeArray's name, and number all members but the first:
 *
 *   acl_c_n10fpga_tools9pipearray_3_pipe_channel
 */
#include "model/sycl_names.h"

static struct span take_digits(struct span *rest)
{
	const char *start = rest->at;

	while (rest->size && is_digit(rest->at[0]))
		*rest = span_after(*rest, 1);
	return span_between(start, rest->at);
}

/* False unless a name comes next. Digits before an underscore only number something. */
static bool take_name(struct span *rest, struct span *name)
{
	uint64_t size;

	if (!span_to_u64(take_digits(rest), &size) || span_starts(*rest, "_") || !size ||
	    size > rest->size)
		return false;
	*name = (struct span){ rest->at, (size_t)size };
	*rest = span_after(*rest, name->size);
	return true;
}

/* The scopes of a name, the outermost first. */
static span_vec take_nested_names(struct pool *pool, struct span *rest)
{
	const bool is_nested = span_skip(rest, "n");
	span_vec names = { 0 };
	struct span name;

	while ((is_nested || !names.count) && take_name(rest, &name))
		*vec_push(pool, &names) = name;
	return names;
}

/* The function, and what is declared in it: the first name that follows the end of a scope. */
static span_vec take_local_names(struct pool *pool, struct span *rest)
{
	span_vec names = { 0 };
	bool follows_an_end = false;
	struct span name;

	while (rest->size) {
		if (!is_digit(rest->at[0])) {
			follows_an_end = rest->at[0] == 'e';
			*rest = span_after(*rest, 1);
		} else if (take_name(rest, &name)) {
			if (!names.count || follows_an_end)
				*vec_push(pool, &names) = name;
			if (follows_an_end)
				return names;
		}
	}
	return (span_vec){ 0 };
}

static span_vec take_argument(struct pool *pool, struct span *rest)
{
	if (span_starts(*rest, "z"))
		return take_local_names(pool, rest);
	return take_nested_names(pool, rest);
}

/* Appends the numbers among the arguments of a template, each written as "l", a type, and "e". */
static void append_numbers(struct text *text, struct span *rest)
{
	const size_t type_letters = 1;
	bool is_first = true;

	while (span_skip(rest, "l") && rest->size > type_letters) {
		*rest = span_after(*rest, type_letters);

		const struct span digits = take_digits(rest);

		text_printf(text, "%s%.*s", is_first ? "<" : ", ", SPAN_QUOTE(digits));
		span_skip(rest, "e");
		is_first = false;
	}
	if (!is_first)
		text_printf(text, ">");
}

/* Intel's samples keep pipes in a PipeArray<Id, ...>, where each is its StructId<index...>. */
static span_vec take_pipe_id(struct pool *pool, struct span *rest)
{
	static const char index_start[] = "8structidij";
	span_vec names = take_argument(pool, rest);

	/* Unless the name is a template's, what follows is the pipe's other arguments. */
	if (!names.count || !span_skip(rest, "i"))
		*rest = span_of("");
	if (!rest->size || !span_is(*vec_last(&names), "pipearray"))
		return names;
	names = take_argument(pool, rest);

	const char *index = span_find(*rest, index_start);

	*rest = index ? span_between(index + strlen(index_start), span_end(*rest)) : span_of("");
	return names;
}

/* NULL unless it is the cut name of a PipeArray's member. */
static const char *array_member_name(struct pool *pool, struct span rest)
{
	const span_vec names = take_nested_names(pool, &rest);
	const struct span index = span_skip(&rest, "_") ? take_digits(&rest) : span_of("0");

	if (!names.count || !span_is(*vec_last(&names), "pipearray") || !index.size || rest.size)
		return NULL;
	return pool_printf(pool, "PipeArray[%.*s]", SPAN_QUOTE(index));
}

const char *sycl_pipe_name(struct pool *pool, const char *name, enum name_length length)
{
	static const char arguments_start[] = "pipei";
	struct span rest = span_of(name);
	struct text text = { .pool = pool };

	if (length == NAME_FULL || !span_skip(&rest, "acl_c_") ||
	    !span_drop(&rest, "_pipe_channel"))
		return name;

	const char *arguments = span_find(rest, arguments_start);
	const bool is_mangled = span_starts(rest, "zn") && arguments;
	const char *member = array_member_name(pool, rest);

	if (member)
		return member;
	if (!is_mangled)
		return rest.size ? span_copy(pool, rest) : name;
	rest = span_between(arguments + strlen(arguments_start), span_end(rest));

	const span_vec names = take_pipe_id(pool, &rest);

	if (!names.count)
		return name;
	for (size_t i = 0; length != NAME_OWN && i + 1 < names.count; i++)
		text_printf(&text, "%.*s::", (int)names.items[i].size, names.items[i].at);
	text_append(&text, *vec_last(&names));
	append_numbers(&text, &rest);
	return text.at;
}
