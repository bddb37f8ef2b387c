#include "model/profile.h"

#include <math.h>

static void add_distinct(struct pool *pool, string_vec *list, const char *name)
{
	if (!name || !*name)
		return;
	name = clean_span(pool, span_of(name));
	vec_each(known, list)
		if (same_text(*known, name))
			return;
	*vec_push(pool, list) = name;
}

void identity_add(struct prof_profile *profile, const char *board, const char *sdk,
		  double clock_mhz)
{
	struct identity *identity = &profile->identity;

	add_distinct(profile->pool, &identity->boards, board);
	add_distinct(profile->pool, &identity->sdks, sdk);
	if (isnan(clock_mhz))
		return;
	identity->clocks_differ |= fabs(identity->clock_mhz - clock_mhz) > 1e-6;
	identity->clock_mhz = identity->clocks_differ ? NAN : clock_mhz;
}

double profile_clock_mhz(const struct prof_profile *profile, const struct build *build)
{
	return profile->options.fmax_mhz > 0 ? profile->options.fmax_mhz : build->clock_mhz;
}

const char *profile_selection(struct pool *pool, const struct prof_profile *profile)
{
	return profile->saved_selection ? profile->saved_selection
					: options_describe_selection(pool, &profile->options);
}

const char *profile_kernel_selection(struct pool *pool, const struct prof_profile *profile)
{
	return span_of(profile->saved_kernel_selection).size
		       ? profile->saved_kernel_selection
		       : options_describe_kernels(pool, &profile->options);
}
