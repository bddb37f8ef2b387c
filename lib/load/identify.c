/*
 * Finding out what a file is: every format is asked, and the claim with the best evidence wins.
 *
 * A folder holds all sorts of things, and a fault in one that has nothing to do with a profile is
 * not worth a message. So while a file is examined its messages go to a log of its own, which is
 * passed on only once it is known that they concern the user. A file that cannot be used is an
 * error if it was named, has the name of a profile's file, or a probe says so. damaged.c decides
 * about the others.
 */
#include <errno.h>
#include <unistd.h>

#include "base/bounds.h"
#include "io/plain.h"
#include "load/steps.h"

struct best_claim {
	const struct format *format; /* NULL: there was none */
	struct probe_result claim;
};

static const struct format *format_by_name(const struct input *input)
{
	return format_of_name(input_plain_name(input));
}

/* Whether the user must mean this file, whatever turns out to be in it. */
static bool is_meant(const struct profile_file *file)
{
	return file->named || (!file->is_backup && format_by_name(file->input));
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
	const struct span text = span_trim(span_without_bom(probed->input->head));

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

static struct best_claim ask_formats(const struct probe_input *probed)
{
	struct best_claim best = { 0 };

	vec_each(format, &all_formats) {
		const struct probe_result claim = (*format)->probe(probed);

		if (claim.answer != NOT_MINE &&
		    (!best.format || claim.evidence > best.claim.evidence))
			best = (struct best_claim){ *format, claim };
	}
	return best;
}

static bool has_evidence(const struct best_claim *best, enum evidence least)
{
	return best->format && best->claim.evidence >= least;
}

/* A tool that sorts the keys of a JSON object may have moved its signature back, even to the end.
 */
static bool may_have_later_signature(const struct probe_input *probed,
				     const struct best_claim *best)
{
	return probed->json.size && !has_evidence(best, BY_SIGNATURE) && is_meant(probed->file);
}

/* False, with an error, if no format claims the file. */
static bool find_claim(struct probe_input *probed, struct best_claim *best)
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
	file->kind = "unknown";

	const char *packer = plain_other_packer(file->input->head);

	if (packer)
		return refuse(file->input->log, PROBLEM_UNKNOWN_FILE, at_file(file->input->name),
			      "is packed with %s, and only plain gzip is unpacked", packer);
	return refuse(file->input->log, PROBLEM_UNKNOWN_FILE, at_file(file->input->name),
		      "is an unknown file: no kind of profile, build or saved report");
}

/* Why a file of that format is not read, though nothing need be wrong with it; or NULL. */
static const char *why_set_aside(const struct profile_file *file, const struct format *format)
{
	if (file->is_backup)
		return "a hidden file or a backup is read only if it is named";
	if (file->named || !format->why_only_if_named)
		return NULL;
	return format->why_only_if_named(file->input);
}

/* False if the file is to be read. */
static bool set_aside_if_unwanted(struct profile_file *file)
{
	const char *cause = why_set_aside(file, file->format);

	if (cause) {
		file->status = file->is_backup ? FILE_STALE : FILE_SET_ASIDE;
		file->why_not_read = (struct complaint){ PROBLEM_NOT_READ, cause };
	}
	return cause != NULL;
}

static void accept_claim(struct profile_file *file, const struct best_claim *best)
{
	file->format = best->format;
	file->kind = best->claim.kind ? best->claim.kind : best->format->name;
	file->if_alone = best->format->if_alone;
	file->is_guess = best->claim.evidence == BY_GUESS;
}

/* False if the file is unusable. Its input's log then says why. */
static bool examine(struct profile *profile, struct profile_file *file, bool *is_damaged_profile)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct probe_input probed = {
		.profile = profile, .file = file, .input = file->input, .scratch = scratch
	};
	struct best_claim best;

	if (!prepare_probe_input(&probed) || !find_claim(&probed, &best))
		return false;
	if (file->is_backup && !has_evidence(&best, BY_SHAPE)) {
		file->status = FILE_FOREIGN;
		return true;
	}
	accept_claim(file, &best);
	if (set_aside_if_unwanted(file))
		return true;
	*is_damaged_profile = best.claim.answer == MINE_BUT_DAMAGED;
	if (*is_damaged_profile)
		return refuse_with(file->input->log, best.claim.complaint,
				   at_file(file->input->name));
	if (best.claim.answer == KNOWN_BUT_NOT_READ) {
		file_is_not_read(file, file->kind, best.claim.complaint);
		return true;
	}
	file->status = FILE_IN_USE;
	return !file->format->read_build || file->format->read_build(profile, &probed);
}

/* Asks the formats about what can be made out of the file, despite a cut or its encoding. */
static void recognise_remains(const struct profile *profile, struct profile_file *file)
{
	SCRATCH_POOL(scratch, profile->pool);
	struct input remains = *file->input;
	struct probe_input probed = {
		.profile = profile, .file = file, .input = &remains, .scratch = scratch
	};

	if (!remains.head.size)
		return;
	remains.head = plain_ascii_of(scratch, remains.head);
	show_text(&probed);

	const struct best_claim best = ask_formats(&probed);

	if (has_evidence(&best, BY_SHAPE) && best.claim.answer != KNOWN_BUT_NOT_READ)
		accept_claim(file, &best);
}

bool identify_file(struct profile *profile, struct profile_file *file)
{
	struct log *own_log = pool_make(profile->pool, struct log);
	bool is_damaged_profile = false;

	own_log->pool = profile->pool;
	file->input->log = own_log;

	const bool is_usable = examine(profile, file, &is_damaged_profile);

	if (!is_usable && !file->format)
		recognise_remains(profile, file);
	file->input->log = &profile->log;
	if (!is_usable && !is_damaged_profile && !is_meant(file)) {
		file->status = FILE_FOREIGN;
		if (file->format && set_aside_if_unwanted(file))
			return true;
		if (!file->is_backup)
			weigh_found_file(profile, file, own_log);
		return true;
	}
	if (!is_usable)
		file->status = FILE_UNUSABLE;
	log_append(&profile->log, own_log);
	return is_usable;
}
