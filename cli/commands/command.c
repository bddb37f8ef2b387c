/* The list of all commands. */
#include "commands/command.h"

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
