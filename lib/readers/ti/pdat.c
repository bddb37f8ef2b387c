/*
 * .pdat: the file's magic, and then one data set of counters for each dump. A set is
 *
 *	magic, byte order, version   6 bytes, 1 byte, a word
 *	length                       a word: the bytes that follow it
 *	header words                 a word: how many follow it before the counters
 *	counter size, ...            those words
 *	counters
 *
 * A program can halt in mid-dump and append again later, so damage may lie anywhere. Reading then
 * goes on at the next magic. A raw dump from the debugger has the counters of one set, and no more.
 */
#include <endian.h>
#include <inttypes.h>

#include "base/bounds.h"
#include "readers/ti/ti.h"

#define FILE_MAGIC "TI_PDD"
#define SET_MAGIC "TIPPRD"

enum {
	MAGIC_BYTES = 6,
	WORD_BYTES = 4,
	/* Offsets in a set. */
	AT_ORDER = 6,
	AT_VERSION = 7,
	AT_LENGTH = 11,
	AT_HEADER_WORDS = 15,
	AT_COUNTER_SIZE = 19,
	SHORTEST_HEADER = 31,
	/* Values. */
	ORDER_LITTLE_ENDIAN = 1,
	ORDER_BIG_ENDIAN = 2,
	KNOWN_VERSION = 1,
	/* A set may be padded to a multiple of this many counters. */
	PADDING_COUNTERS = 32 / WORD_BYTES
};

struct set {
	size_t offset, size;
	bool big_endian;
	bool lands_well; /* its length leads to a magic, or to the end of the file */
	uint32_t counter_size;
	const char *counters;
	size_t count;
};

struct pdat {
	struct profile *profile;
	struct input *input;
	struct span bytes;
	VEC(struct set) sets;
	size_t damaged;      /* how many sets are */
	size_t first_damage; /* as an offset */
};

static bool is_pdat(struct span head)
{
	while (head.size && !head.at[0])
		head = span_after(head, 1);
	return span_starts(head, FILE_MAGIC) || span_starts(head, SET_MAGIC);
}

static uint32_t word_at(const char *at, bool big_endian)
{
	uint32_t word;

	memcpy(&word, at, sizeof word);
	return big_endian ? be32toh(word) : le32toh(word);
}

static uint32_t counter_of(const struct set *set, size_t index)
{
	return word_at(set->counters + index * WORD_BYTES, set->big_endian);
}

static struct span from(const struct pdat *pdat, size_t offset)
{
	return span_after(pdat->bytes, offset);
}

/* The offset of the next magic of either kind, or the end of the file. */
static size_t next_magic(const struct pdat *pdat, size_t offset)
{
	for (;; offset++) {
		const char *found = span_find(from(pdat, offset), "TI");

		if (!found)
			return pdat->bytes.size;
		offset = (size_t)(found - pdat->bytes.at);
		if (span_starts(from(pdat, offset), SET_MAGIC) ||
		    span_starts(from(pdat, offset), FILE_MAGIC))
			return offset;
	}
}

/* Whether only zeros lie between here and the end of a file, as in a buffer that was not full. */
static bool is_padding(const struct pdat *pdat, size_t offset)
{
	const size_t next = next_magic(pdat, offset);

	return span_is_all_nul((struct span){ pdat->bytes.at + offset, next - offset }) &&
	       !span_starts(from(pdat, next), SET_MAGIC);
}

static bool parse_set(const struct pdat *pdat, size_t offset, struct set *set)
{
	const struct span rest = from(pdat, offset);

	if (rest.size < SHORTEST_HEADER || !span_starts(rest, SET_MAGIC))
		return false;
	if (rest.at[AT_ORDER] != ORDER_LITTLE_ENDIAN && rest.at[AT_ORDER] != ORDER_BIG_ENDIAN)
		return false;

	const bool big = rest.at[AT_ORDER] == ORDER_BIG_ENDIAN;
	const uint64_t size = AT_HEADER_WORDS + (uint64_t)word_at(rest.at + AT_LENGTH, big);
	const uint64_t header =
		AT_COUNTER_SIZE + WORD_BYTES * (uint64_t)word_at(rest.at + AT_HEADER_WORDS, big);

	if (word_at(rest.at + AT_VERSION, big) != KNOWN_VERSION)
		return false;
	if (header < SHORTEST_HEADER || size < header || size > rest.size)
		return false;

	/* A set that was cut short has the next one's magic inside its length. */
	const size_t next = next_magic(pdat, offset + MAGIC_BYTES);

	*set = (struct set){ .offset = offset,
			     .size = (size_t)size,
			     .big_endian = big,
			     .lands_well = next == offset + size ||
					   is_padding(pdat, offset + (size_t)size),
			     .counter_size = word_at(rest.at + AT_COUNTER_SIZE, big),
			     .counters = rest.at + header,
			     .count = (size_t)(size - header) / WORD_BYTES };

	const bool is_cut_short = next < offset + size;
	/* Another counter size is no damage, and gets an error of its own. */
	const bool ends_in_mid_counter =
		set->counter_size == WORD_BYTES && (size - header) % WORD_BYTES != 0;

	return !is_cut_short && !ends_in_mid_counter;
}

/* A dump that was halted in a zeroed buffer looks whole, with zeros for its last counters. */
static void note_padding(const struct pdat *pdat, size_t offset)
{
	const struct set *last = vec_last(&pdat->sets);
	const bool ends_in_zero =
		last->count &&
		span_is_all_nul((struct span){ pdat->bytes.at + offset - WORD_BYTES, WORD_BYTES });

	if (ends_in_zero)
		log_note(
			&pdat->profile->log, PROBLEM_PDAT_PADDED,
			at_offset(pdat->input->name, offset),
			"has zeros after a data set, which may also have taken the place of its last counters");
}

static void find_sets(struct pool *scratch, struct pdat *pdat)
{
	struct log *log = &pdat->profile->log;
	bool joined = false;
	struct set set;

	if (span_starts(pdat->bytes, SET_MAGIC))
		log_note(log, PROBLEM_PDAT_NO_HEADER, at_offset(pdat->input->name, 0),
			 "starts without TI_PDD, because an empty file existed already; it is "
			 "readable all the same");
	for (size_t offset = 0; offset < pdat->bytes.size;) {
		if (span_starts(from(pdat, offset), FILE_MAGIC)) {
			if (offset && !joined) {
				log_note(log, PROBLEM_PDAT_JOINED,
					 at_offset(pdat->input->name, offset),
					 "has TI_PDD again in mid-file: several files were "
					 "concatenated");
				joined = true;
			}
			offset += MAGIC_BYTES;
		} else if (pdat->sets.count && is_padding(pdat, offset)) {
			note_padding(pdat, offset);
			offset = next_magic(pdat, offset);
		} else if (parse_set(pdat, offset, &set)) {
			*vec_push(scratch, &pdat->sets) = set;
			offset += set.size;
		} else {
			if (!pdat->damaged)
				pdat->first_damage = offset;
			pdat->damaged++;
			offset = next_magic(pdat, offset + 1);
		}
	}
}

static bool check_sets(const struct pdat *pdat)
{
	struct log *log = &pdat->profile->log;
	const char *name = pdat->input->name;

	if (pdat->damaged)
		log_add(log, pdat->sets.count ? PROF_WARNING : PROF_ERROR, PROBLEM_DAMAGED_SET,
			at_offset(name, pdat->first_damage),
			"%zu short or damaged data %s left out (a halt in mid-dump, or not "
			"version 1); %zu whole %s",
			pdat->damaged, plural(pdat->damaged, "set is", "sets are"),
			pdat->sets.count, plural(pdat->sets.count, "one remains", "ones remain"));
	else if (!pdat->sets.count)
		log_error(log, PROBLEM_PDAT_BLANK, at_file(name),
			  "has a header and no data set: C I/O failed during the dump");
	vec_each(set, &pdat->sets)
		if (set->counter_size != WORD_BYTES)
			return refuse(log, PROBLEM_OTHER_EXECUTABLE, at_offset(name, set->offset),
				      "has a counter size of %" PRIu32 " bytes; only 4 is known",
				      set->counter_size);
	return pdat->sets.count > 0;
}

/*
 * How many counters a set must have. The executable knows best, then the files read earlier, and
 * then the newest set of this one.
 */
static size_t wanted_count(const struct pdat *pdat)
{
	const struct profile *profile = pdat->profile;

	if (profile->program)
		return profile->program->counter_count;
	vec_each(run, &profile->runs)
		if ((*run)->execution.data_sets.count)
			return (*run)->execution.counters.count;
	for (size_t i = pdat->sets.count; i--;)
		if (pdat->sets.items[i].lands_well)
			return pdat->sets.items[i].count;
	return vec_last(&pdat->sets)->count;
}

static size_t with_padding(size_t count)
{
	return (count + PADDING_COUNTERS - 1) / PADDING_COUNTERS * PADDING_COUNTERS;
}

/* Only a count that comes from the executable is known to be without padding. */
static bool keep_sets_that_fit(struct pdat *pdat, size_t wanted)
{
	const struct counted_program *program = pdat->profile->program;
	const size_t padded = program ? with_padding(wanted) : wanted;
	const size_t total = pdat->sets.count;
	struct set misfit = { 0 };

	pdat->sets.count = 0;
	for (size_t i = 0; i < total; i++) {
		const struct set set = pdat->sets.items[i];

		if (set.count == wanted || set.count == padded)
			pdat->sets.items[pdat->sets.count++] = set;
		else
			misfit = set;
	}
	if (!pdat->sets.count)
		return refuse(&pdat->profile->log, PROBLEM_OTHER_EXECUTABLE,
			      at_offset(pdat->input->name, misfit.offset),
			      "is from another build, of another counter size: it has %zu counters "
			      "(%zu bytes), and %s has %zu (%zu bytes)",
			      misfit.count, misfit.count * WORD_BYTES,
			      program ? program->input->name : "an earlier .pdat", wanted,
			      wanted * WORD_BYTES);
	if (pdat->sets.count < total)
		log_warning(&pdat->profile->log, PROBLEM_MIXED_SETS,
			    at_offset(pdat->input->name, misfit.offset),
			    "has data sets of different sizes: a rebuilt program appended to an "
			    "old file. Only the %zu of %zu with %zu counters count",
			    pdat->sets.count, total, wanted);
	return true;
}

static bool counted_anything(const struct run *run)
{
	vec_each(counter, &run->execution.counters)
		if (*counter > 0)
			return true;
	return false;
}

/* Whether there are several sets, and no counter ever falls from one to the next. */
static bool sets_only_grow(const struct pdat *pdat, size_t counter_count)
{
	const struct set *sets = pdat->sets.items;

	for (size_t later = 1; later < pdat->sets.count; later++)
		for (size_t i = 0; i < counter_count; i++)
			if (counter_of(&sets[later], i) < counter_of(&sets[later - 1], i))
				return false;
	return pdat->sets.count > 1;
}

/* Of sets that only grow: if they are all alike, their mean is right whatever the cause. */
static bool mean_is_right(const struct pdat *pdat, size_t counter_count)
{
	for (size_t i = 0; i < counter_count; i++)
		if (counter_of(pdat->sets.items, i) != counter_of(vec_last(&pdat->sets), i))
			return false;
	return true;
}

static bool may_count_twice(const struct pdat *pdat, size_t counter_count)
{
	return sets_only_grow(pdat, counter_count) &&
	       !(pdat->profile->options.average && mean_is_right(pdat, counter_count));
}

static void check_counts(const struct pdat *pdat, const struct run *run)
{
	if (!counted_anything(run))
		log_warning(&pdat->profile->log, PROBLEM_PDAT_ALL_ZERO, at_file(pdat->input->name),
			    "its data sets are valid and every counter is zero, which is when "
			    "armpdd leaves an empty .prf");
	else if (may_count_twice(pdat, run->execution.counters.count))
		log_warning(&pdat->profile->log, PROBLEM_GROWING_SETS, at_file(pdat->input->name),
			    "every data set is at least the one before: if stop was called again "
			    "with no start between, their sum counts twice");
}

/* Fewer than 2^32 sets fit in the file, so these sums of 32-bit counters cannot wrap. */
static void add_sets(const struct pdat *pdat, struct run *run, size_t count)
{
	struct pool *pool = pdat->profile->pool;

	while (run->execution.counters.count < count)
		*vec_push(pool, &run->execution.counters) = 0;
	vec_each(set, &pdat->sets) {
		struct data_set entry = {
			.file = basename(pdat->input->name),
			.number = run->execution.data_sets.count + 1,
			.offset = set->offset,
			.counters = count,
			.big_endian = set->big_endian,
		};

		for (size_t i = 0; i < count; i++) {
			const uint32_t counter = counter_of(set, i);

			run->execution.counters.items[i] += counter;
			if (counter > 0)
				entry.nonzero++;
		}
		*vec_push(pool, &run->execution.data_sets) = entry;
	}
}

/* A .pdat does not name its executable, so there must be no choice. */
static bool check_one_program(const struct profile *profile, const struct input *pdat)
{
	const struct counted_program *program = profile->program;

	if (!program || !program->rival)
		return true;
	return refuse(pdat->log, PROBLEM_OTHER_EXECUTABLE, at_file(pdat->name),
		      "could be from %s or from %s", program->input->name, program->rival->name);
}

static bool holds_only_nul(struct span bytes)
{
	span_skip(&bytes, FILE_MAGIC);
	return span_is_all_nul(bytes);
}

/* Nothing in such a file says what it is, so only the executable's size can vouch for it. */
static bool take_as_raw_dump(struct pool *scratch, struct pdat *pdat)
{
	static const char looks[] =
		"has no TI_PDD header, like a raw dump of .ppdata from the debugger";
	const struct counted_program *program = pdat->profile->program;
	const struct place place = at_file(pdat->input->name);
	const size_t size = pdat->bytes.size;
	struct log *log = &pdat->profile->log;

	if (!program)
		return refuse(log, PROBLEM_RAW_DUMP, place,
			      "%s, which cannot be read without its executable", looks);
	if (size != WORD_BYTES * program->counter_count &&
	    size != WORD_BYTES * with_padding(program->counter_count))
		return refuse(log, PROBLEM_RAW_DUMP, place,
			      "%s; but it has %zu bytes, and .ppdata of %s has %zu", looks, size,
			      program->input->name, WORD_BYTES * program->counter_count);
	log_note(log, PROBLEM_PDAT_RAW, place, "%s, and has the size of that in %s", looks,
		 program->input->name);
	*vec_push(scratch, &pdat->sets) = (struct set){
		.size = size,
		.big_endian = program->big_endian,
		.counter_size = WORD_BYTES,
		.counters = pdat->bytes.at,
		.count = size / WORD_BYTES,
	};
	return true;
}

static bool read_pdat(struct profile *profile, struct run *run, struct input *input)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct pdat pdat = { .profile = profile, .input = input };

	if (!input_read_all(input, MAX_TEXT_BYTES, &pdat.bytes))
		return false;
	if (!pdat.bytes.size || holds_only_nul(pdat.bytes))
		return refuse(&profile->log, PROBLEM_PDAT_BLANK, at_file(input->name),
			      "%s: the program's C I/O does not work",
			      pdat.bytes.size ? "holds only NUL bytes" : "is empty (0 bytes)");
	if (!check_one_program(profile, input))
		return false;
	if (next_magic(&pdat, 0) < pdat.bytes.size)
		find_sets(scratch, &pdat);
	else if (!take_as_raw_dump(scratch, &pdat))
		return false;
	if (!check_sets(&pdat))
		return false;

	const size_t count = wanted_count(&pdat);

	if (!keep_sets_that_fit(&pdat, count))
		return false;
	add_sets(&pdat, run, count);
	check_counts(&pdat, run);
	return true;
}

static bool has_executable(const struct profile *profile)
{
	vec_each(file, &profile->files)
		if (input_has_ending((*file)->input, ".out"))
			return true;
	return profile->program != NULL;
}

/* Counters are seldom so high that none has a zero byte. */
static bool may_be_raw_dump(const struct probe_input *probed)
{
	const struct input *input = probed->input;

	if (probed->elf || !span_has_nul(input->head))
		return false;
	return input_has_ending(input, ".pdat") ||
	       (probed->file->named && has_executable(probed->profile));
}

static struct probe_result probe(const struct probe_input *probed)
{
	const struct input *input = probed->input;
	/* That is how it looks when the target's C I/O fails, which the reader then explains. */
	const bool is_blank = !input->head.size || span_is_all_nul(input->head);

	if (is_pdat(input->head))
		return mine_if(true, BY_SIGNATURE);
	if (is_blank)
		return mine_if(input_has_ending(input, ".pdat"), BY_SHAPE);
	return mine_if(may_be_raw_dump(probed), BY_GUESS);
}

static bool is_own_name(struct span name)
{
	return span_is(name, "pprofout.pdat");
}

const struct format ti_pdat_format = {
	.name = "TI profile data",
	.role = FORMAT_MEASUREMENT,
	.probe = probe,
	.read_run = read_pdat,
	.is_own_name = is_own_name,
	.endings = ENDINGS(".pdat"),
	.if_missing = { PROBLEM_NO_PDAT, "there is no such file" },
};
