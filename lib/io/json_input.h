/* Reading a JSON file that may be long, without holding its text. */
#pragma once

#include "base/json_read.h"
#include "io/input.h"

/* As json_parse_long(), from the start of the input. */
const struct json *json_input_parse(struct pool *pool, struct input *input);
