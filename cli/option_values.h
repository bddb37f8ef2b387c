/* The functions that an option can have as its `take`, which options.h describes. */
#pragma once

#include "options.h"

/* Sets the bool that the option's `member` names. */
bool take_switch(struct cli *cli, const struct option_spec *option, const char *value);
/* Sets the string that the option's `member` names. */
bool take_file(struct cli *cli, const struct option_spec *option, const char *value);

/* These keep the option for the library, which checks it later. */
bool take_profile_setting(struct cli *cli, const struct option_spec *option, const char *value);
bool take_comparison_setting(struct cli *cli, const struct option_spec *option, const char *value);
/* Likewise: --NAME is the library's NAME=yes, and --no-NAME its NAME=no. */
bool take_profile_switch(struct cli *cli, const struct option_spec *option, const char *value);

/* Each of these serves one option. */
bool take_base_file(struct cli *cli, const struct option_spec *option, const char *value);
bool take_build(struct cli *cli, const struct option_spec *option, const char *value);
bool take_color(struct cli *cli, const struct option_spec *option, const char *value);
bool take_columns(struct cli *cli, const struct option_spec *option, const char *value);
bool take_context(struct cli *cli, const struct option_spec *option, const char *value);
bool take_format(struct cli *cli, const struct option_spec *option, const char *value);
bool take_maximum(struct cli *cli, const struct option_spec *option, const char *value);
bool take_minimum(struct cli *cli, const struct option_spec *option, const char *value);
bool take_period(struct cli *cli, const struct option_spec *option, const char *value);
bool take_runs(struct cli *cli, const struct option_spec *option, const char *value);
bool take_sort(struct cli *cli, const struct option_spec *option, const char *value);
bool take_tables(struct cli *cli, const struct option_spec *option, const char *value);
bool take_top(struct cli *cli, const struct option_spec *option, const char *value);
bool take_warmups(struct cli *cli, const struct option_spec *option, const char *value);
