/* The lines at the top of a profile summary and of an old timeline: a title, then "Key: value". */
#pragma once

#include "base/span.h"

/* A release as one number: 2021.1 is 20211. */
enum {
	RELEASE_UNKNOWN = 0,
	RELEASE_2017_1 = 20171,
	RELEASE_2020_1 = 20201,
	RELEASE_2020_2 = 20202,
	RELEASE_2021_1 = 20211,
	RELEASE_2021_2 = 20212,
	RELEASE_2022_1 = 20221
};

/* Whether one of the first lines is this title, as it is or after the word "SDAccel". */
bool preamble_has_title(struct span head, const char *title);
/* An empty span if there is no such line. */
struct span preamble_value(struct span head, const char *key);
/* The release of the tools that wrote the file. */
unsigned preamble_release(struct span head);
/* "XRT 2.13.466", or the tools' release where the file names no build; "" if it has neither. */
const char *preamble_sdk(struct pool *pool, struct span head);

/* From text such as "2021.1". */
unsigned parse_release(struct span text);
