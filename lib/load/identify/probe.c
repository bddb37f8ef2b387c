/*
 * Finding out what a file is: every format's probe is asked, and the best evidence wins.
 *
 * A folder holds all sorts of things, and a fault in one that has nothing to do with a profile is
 * not worth a message. So a file is examined with a log and a pool of its own, which are dropped
 * unless it was stated, or is recognisably a profile's.
 */
#include <errno.h>
#include <unistd.h>

#include "base/bounds.h"
#include "io/folder.h"
#include "io/plain.h"
#include "load/identify/identify.h"

struct best_answer {
	const struct format *format; /* NULL: there was none */
	struct probe_result result;
};

static const struct format *format_by_name(const struct input *input)
{
	return format_of_name(input_plain_name(input));
}

static bool is_backup(const struct profile_file *file)
{
	return !file->is_stated && is_hidden_or_backup(file->input->name);
}

/* A missing profile is the commonest question of all, and "no such file" does not answer it. */
static bool check_exists(const struct input *input)
{
	const struct format *format = format_by_name(input);
	const bool is_missing = input->given_fd < 0 && access(input->name, F_OK) && errno == ENOENT;

	if (is_missing && format && format->if_missing.cause)
		return refuse_with(input->log, format->if_missing, at_file(input->name));
	return true;
}

static void show_text(struct probe_input *probed)
{
	const struct span text = span_trim(probed->input->head);

	if (span_starts(text, "{"))
		probed->json = text;
	else
		probed->text = text;
}

static bool prepare_probe_input(struct probe_input *probed)
{
	struct input *input = probed->file->input;

	if (!check_exists(input) || !input_peek(input))
		return false;
	if (is_elf(input->head)) {
		probed->elf = elf_file_open(probed->scratch, input);
		return probed->elf != NULL;
	}
	show_text(probed);
	return true;
}

static struct best_answer ask_formats(const struct probe_input *probed)
{
	struct best_answer best = { 0 };

	vec_each(format, &all_formats) {
		const struct probe_result result = (*format)->probe(probed);

		if (result.answer != NOT_MINE &&
		    (!best.format || result.evidence > best.result.evidence))
			best = (struct best_answer){ *format, result };
	}
	return best;
}

static bool has_evidence(const struct best_answer *best, enum evidence least)
{
	return best->format && best->result.evidence >= least;
}

/* A tool that sorts the keys of a JSON object may have moved its signature to the very end. */
static bool may_have_later_signature(const struct probe_input *probed,
				     const struct best_answer *best)
{
	const bool is_meant = probed->file->is_stated || format_by_name(probed->input);

	return probed->json.size && !has_evidence(best, BY_SIGNATURE) && is_meant;
}

/* False, with an error, if the file is no format's. */
static bool find_format(struct probe_input *probed, struct best_answer *best)
{
	struct profile_file *file = probed->file;

	*best = ask_formats(probed);
	/* The longer look spares most long files from being held whole. */
	if (may_have_later_signature(probed, best)) {
		if (!input_peek_further(file->input, &probed->json))
			return false;
		*best = ask_formats(probed);
	}
	if (may_have_later_signature(probed, best)) {
		if (!input_read_all(file->input, MAX_TEXT_BYTES, &probed->json))
			return false;
		*best = ask_formats(probed);
	}
	/* A name means nothing if the file is blank, say. */
	if (!has_evidence(best, BY_SHAPE) && !probed->elf && !input_check_plain(file->input))
		return false;
	if (best->format)
		return true;

	const char *packer = plain_other_packer(file->input->head);

	if (packer)
		return refuse(file->input->log, PROBLEM_UNKNOWN_FILE, at_file(file->input->name),
			      "is packed with %s, and only plain gzip is unpacked", packer);
	return refuse(file->input->log, PROBLEM_UNKNOWN_FILE, at_file(file->input->name),
		      "is an unknown file: no kind of profile, build or saved report");
}

static void accept_answer(struct profile_file *file, const struct best_answer *best)
{
	file->format = best->format;
	file->kind = best->result.kind ? best->result.kind : best->format->name;
	file->if_alone = best->format->if_alone;
	file->condition = FILE_SOUND;
}

/* False if the file cannot be used. Its input's log then says why. */
static bool examine(struct profile *profile, struct profile_file *file)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct probe_input probed = {
		.profile = profile, .file = file, .input = file->input, .scratch = scratch
	};
	struct best_answer best;

	if (!prepare_probe_input(&probed) || !find_format(&probed, &best))
		return false;
	if (is_backup(file)) {
		if (has_evidence(&best, BY_SHAPE))
			accept_answer(file, &best);
		return true;
	}
	accept_answer(file, &best);
	if (best.result.answer == MINE_BUT_DAMAGED)
		return refuse_with(file->input->log, best.result.complaint,
				   at_file(file->input->name));
	if (best.result.answer == KNOWN_BUT_NOT_READ) {
		file_is_unsupported(file, file->kind, best.result.complaint);
		return true;
	}
	return !file->format->parse || file->format->parse(profile, &probed);
}

/* ---- Whether a file that cannot be used is a profile's ---- */

/* Asks the formats about what can be made out of the file, despite a cut or its encoding. */
static void recognise_remains(const struct profile *profile, struct profile_file *file)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct input remains = *file->input;
	struct probe_input probed = {
		.profile = profile, .file = file, .input = &remains, .scratch = scratch
	};

	remains.head = plain_ascii_of(scratch, remains.head);
	show_text(&probed);

	const struct best_answer best = ask_formats(&probed);

	if (has_evidence(&best, BY_SHAPE) && best.result.answer != KNOWN_BUT_NOT_READ)
		accept_answer(file, &best);
}

/* Without the ending of any packer, as of old.mon.xz. */
static struct span unpacked_name(const struct input *input)
{
	const bool has_other_ending = plain_other_packer(input->head) && !input->gzipped;

	return has_other_ending ? input_stem(input) : input_plain_name(input);
}

/* As a renamed profile would be called. */
static bool has_name_of_data(const struct input *input)
{
	return span_ends(unpacked_name(input), ".csv") || span_ends(unpacked_name(input), ".json");
}

/* Whether it was read well, and is simply something else, such as a user's own summary.csv. */
static bool is_something_else(const struct input *input)
{
	return log_has(input->log, PROBLEM_UNKNOWN_FILE) && !plain_other_packer(input->head);
}

/* Probes go by how a file starts. If that is lost, its name or a later phrase may still tell. */
static const struct format *likely_format(const struct input *input)
{
	const struct format *by_ending = format_of_name(unpacked_name(input));

	if (by_ending || !has_name_of_data(input))
		return by_ending;
	vec_each(format, &all_formats)
		if ((*format)->telltale && span_find(input->head, (*format)->telltale))
			return *format;
	return is_something_else(input) ? NULL : format_with_own_name(unpacked_name(input));
}

static void weigh_damage(const struct profile *profile, struct profile_file *file)
{
	const struct input *input = file->input;

	if (!file->format && input->head.size)
		recognise_remains(profile, file);
	if (!file->format && !is_backup(file))
		file->format = likely_format(input);

	/* Nothing speaks for a profile, but nothing against one either, so it is listed. */
	const bool is_unclear = has_name_of_data(input) && !is_something_else(input);

	if (file->format || file->is_stated || (is_unclear && !is_backup(file))) {
		file->condition = FILE_DAMAGED;
		file->damage = *vec_last(&input->log->entries);
	}
}

void probe_file(struct profile *profile, struct profile_file *file)
{
	struct pool *own_pool = pool_child(profile->pool);
	struct log *own_log = pool_make(own_pool, struct log);
	struct input *input = file->input;

	own_log->pool = own_pool;
	input->log = own_log;
	if (file->format) {
		/* It is known by its place, and its reader will say if it is damaged. */
		input_peek(input);
		accept_answer(file, &(struct best_answer){ .format = file->format });
	} else if (examine(profile, file)) {
		log_append(&profile->log, own_log);
	} else {
		weigh_damage(profile, file);
	}
	input->log = &profile->log;
	if (file->condition == FILE_UNRELATED) {
		input_close(input);
		input->head = (struct span){ NULL, 0 };
		pool_free(own_pool);
	}
}
