/* What was built: kernels, their accesses and memory ports, and which counter measures what. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/map.h"

struct input;
struct source_path;

typedef VEC(const struct input *) input_vec;

/* What a counter counts. prof-report-metrics(7) defines the terms. */
enum role {
	ROLE_UNKNOWN,
	ROLE_RAW, /* known, and used in no formula */
	ROLE_CLOCK,
	ROLE_SHARED, /* valid, stall, idle or requests, by the row's pass */

	/* Of an access. */
	ROLE_VALID,
	ROLE_STALL,
	ROLE_IDLE,
	ROLE_REQUESTS,
	ROLE_BYTES,
	ROLE_USEFUL_BYTES,
	ROLE_BURSTS,
	ROLE_BEATS,
	ROLE_CACHE_HITS,
	ROLE_UNALIGNED,
	ROLE_FILL, /* the items in a channel, added up over its requests, and perhaps its stalls */
	ROLE_FILL_CYCLES, /* the cycles that it was added up over, where a file gives those */
	ROLE_PEAK_FILL,

	/* Of a memory port. */
	ROLE_READ_BEATS,
	ROLE_READ_BURSTS,
	ROLE_WRITE_BEATS,
	ROLE_WRITE_BURSTS,
	ROLE_COUNT
};

/* The counters of one piece of hardware. */
struct meter {
	uint32_t slot[ROLE_COUNT]; /* position in a row, from 1; 0 where there is no such counter */
	const struct compute_unit *unit; /* whose clock they run on */
};

/* One copy of a kernel in the hardware. */
struct compute_unit {
	uint64_t number;
	uint32_t clock_slot; /* of its cycle counter, as in a meter */
};

/* A place in the source. */
struct location {
	const struct source_path *path; /* NULL: unknown */
	uint64_t line, column;          /* 0: unknown */
};

/* What an access reaches. */
enum space {
	SPACE_GLOBAL,
	SPACE_LOCAL,
	SPACE_CHANNEL,
	SPACE_LOOP,
	SPACE_OTHER
};

/* A load, a store, one end of a channel or a loop, as it was built. */
struct access {
	const char *instance; /* its name in the hardware */
	enum space space;
	const char *space_name; /* the only thing that tells one SPACE_OTHER from another */
	const char *op;         /* "read", "write", or NULL for a loop */
	const char *style;      /* the kind of load-store unit */
	const char *memory_name;
	bool may_use_any_memory; /* so its width serves for a port that no other access names */
	const char *channel;
	bool is_non_blocking;                 /* so its requests are attempts, not items */
	uint64_t channel_depth;               /* in items; 0: unknown */
	bool fills_when_stalled;              /* its fill counter adds in those cycles too */
	uint64_t width_bits, port_width_bits; /* 0: unknown */
	VEC(struct location) locations;       /* several if the compiler merged lines */
	struct meter meter;
};

/* A kernel's connection to one bank of a board's memory. */
struct port {
	const char *name;
	const char *memory_name; /* NULL: the board's default memory */
	uint64_t bank;
	struct meter meter;
};

/* What the build calls a counter. */
struct counter {
	const char *instance;
	const char *tag;
};

/* One kernel of one build: what the counters in its rows stand for. */
struct layout {
	const char *name; /* as recorded, so perhaps mangled */
	struct build *build;
	bool autorun;                 /* it runs without being launched by the host */
	VEC(struct counter) counters; /* in the order of a row */
	VEC(uint32_t) peak_slots;     /* of those that keep their highest value, not their sum */
	VEC(struct compute_unit *) units;
	VEC(struct access *) accesses;
	VEC(struct port *) ports;
};

struct board_memory {
	const char *name;
	double peak_mb_s; /* of all its banks; NAN: unknown */
	VEC(uint64_t) bank_width_bits;
};

/* A source file whose text a build carries with it. */
struct embedded_source {
	const char *path;
	struct span text;
};

typedef VEC(struct embedded_source) source_table;

/* A counter in the row that all autorun kernels share. */
struct autorun_slot {
	const struct layout *layout;
	size_t index; /* into its counters */
};

/* One compiled design. */
struct build {
	struct input *input;
	/* For each folder in which a form of it lies, the files of those forms: an input_vec. */
	struct map inputs_by_folder;
	input_vec other_inputs; /* those forms, and the files that add to it */
	const char *board, *sdk;
	const char *part;           /* the device on that board; or NULL */
	double clock_mhz;           /* NAN: unknown */
	bool stands_with_its_clock; /* if that is wrong, so is what it says of the counters */
	VEC(struct board_memory) memories; /* the default one first */
	VEC(struct layout *) layouts;
	struct map layouts_by_name;
	VEC(struct autorun_slot) autorun_slots;
	source_table sources;
	VEC(struct source_path *) paths;
	struct map paths_by_name;
	string_vec unknown_counters; /* the names of those with no known role */
	bool derived_counters;       /* worked out from rates, not read from hardware */
	bool used;                   /* by some run */
};

struct build *build_new(struct pool *pool, struct input *input);
/* These find the thing, adding it if it is new. */
struct layout *build_layout(struct pool *pool, struct build *build, const char *name);
struct compute_unit *layout_unit(struct pool *pool, struct layout *layout, uint64_t number);

/* Appends a counter to the kernel's row, and gives its slot. */
uint32_t layout_add_counter(struct pool *pool, struct layout *layout, struct counter counter);
size_t build_counter_count(const struct build *build);

static inline bool build_has_only_autorun_counters(const struct build *build)
{
	return build->autorun_slots.count &&
	       build->autorun_slots.count == build_counter_count(build);
}

/* Whether each counter of the two builds measures the same access on the same line. */
bool builds_count_alike(const struct build *a, const struct build *b);
/* The memory of that name, or the default one for NULL. NULL if the board has no such memory. */
const struct board_memory *build_memory(const struct build *build, const char *name);

/* Sets the space from the vendor's word for it, such as "__global". */
void access_set_space(struct access *access, const char *word);

/* The first of its locations; all unknown if it has none. */
static inline struct location access_location(const struct access *access)
{
	if (!access->locations.count)
		return (struct location){ 0 };
	return access->locations.items[0];
}
