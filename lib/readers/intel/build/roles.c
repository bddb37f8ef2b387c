/*
 * The names of the hardware signals, which have stayed the same across releases. An access's signal
 * has a fixed name. A memory port's has the kernel and the port in it:
 *
 *   profile_extmem_<kernel>_function_[<memory>_]bank<B>_port<P><ending>
 */
#include "readers/intel/build/roles.h"

#include <string.h>

struct named_role {
	const char *name;
	enum role role;
};

static const struct named_role signals[] = {
	{ "profile_total_ivalid", ROLE_VALID },
	{ "profile_i_valid", ROLE_VALID },
	{ "profile_total_req", ROLE_REQUESTS },
	{ "profile_avm_stall", ROLE_STALL },
	{ "profile_fifo_stall", ROLE_STALL },
	{ "profile_idle", ROLE_IDLE },
	{ "profile_bw", ROLE_BYTES },
	{ "profile_avm_readwrite_count", ROLE_BURSTS },
	{ "profile_avm_burstcount_total", ROLE_BEATS },
	{ "profile_req_cache_hit_count", ROLE_CACHE_HITS },
	{ "profile_extra_unaligned_reqs", ROLE_UNALIGNED },
	{ "profile_total_fifo_size", ROLE_FILL },
	{ "profile_shared", ROLE_SHARED },
	{ "profile_clock", ROLE_CLOCK },
};

static const struct named_role port_endings[] = {
	{ "_read_data_inc_en", ROLE_READ_BEATS },
	{ "_read_burst_count_en", ROLE_READ_BURSTS },
	{ "_write_data_inc_en", ROLE_WRITE_BEATS },
	{ "_write_burst_count_en", ROLE_WRITE_BURSTS },
};

/* Drops a word and a number, such as "_port0", from the end. */
static bool drop_numbered(struct span *name, const char *word, uint64_t *number)
{
	const char *end = span_end(*name);

	while (name->size && is_digit(name->at[name->size - 1]))
		name->size--;
	return span_to_u64(span_between(span_end(*name), end), number) && span_drop(name, word);
}

/* Takes what stands between prefix and ending, from its end, since a kernel may have any name. */
static bool parse_port(struct pool *pool, struct span name, struct port *port)
{
	static const char divider[] = "_function_";
	const char *end = span_end(name);
	uint64_t port_number;

	if (!drop_numbered(&name, "_port", &port_number) ||
	    !drop_numbered(&name, "bank", &port->bank))
		return false;

	const char *found = span_find_last(name, divider);

	if (!found)
		return false;

	struct span memory = span_between(found + strlen(divider), span_end(name));

	port->name = span_copy(pool, span_between(memory.at, end));
	if (span_drop(&memory, "_"))
		port->memory_name = span_copy(pool, memory);
	return true;
}

/* Takes the name without its prefix. */
static struct signal port_signal(struct pool *pool, struct span name)
{
	array_each(ending, port_endings) {
		struct signal signal = { .role = ending->role };

		if (!span_drop(&name, ending->name))
			continue;
		if (parse_port(pool, name, &signal.port))
			return signal;
		break;
	}
	return (struct signal){ .role = ROLE_UNKNOWN };
}

struct signal signal_named(struct pool *pool, const char *name)
{
	struct span rest = span_of(name);

	array_each(known, signals)
		if (same_text(name, known->name))
			return (struct signal){ .role = known->role };
	/* Real files declare these and never connect them, so no formula rests on them. */
	if (span_starts(rest, "profile_i_stall") || span_starts(rest, "profile_o_stall"))
		return (struct signal){ .role = ROLE_RAW };
	if (span_skip(&rest, "profile_extmem_"))
		return port_signal(pool, rest);
	return (struct signal){ .role = ROLE_UNKNOWN };
}
