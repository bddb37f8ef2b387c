/* The list of all commands. */
#include "commands/command.h"

#include "spelling.h"

static const struct command *const registered[] = {
#define COMMAND(descriptor) &descriptor,
#include "commands/commands.def"
#undef COMMAND
};

const struct command_registry all_commands = { registered, COUNT_OF(registered) };

const struct command *command_named(const char *word)
{
	vec_each(command, &all_commands)
		if (same_text((*command)->word, word))
			return *command;
	return NULL;
}

const char *command_meant_by(struct pool *pool, const char *word)
{
	string_vec words = { 0 };

	vec_each(command, &all_commands)
		if ((*command)->word)
			*vec_push(pool, &words) = (*command)->word;
	return nearest_word(span_of(word), &words);
}
