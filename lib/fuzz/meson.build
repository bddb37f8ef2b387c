if get_option('fuzzers')
  executable('fuzz', 'fuzz.c', dependencies: internal, link_args: '-fsanitize=fuzzer')
else
  # So that it keeps compiling, and the linter knows its flags.
  static_library('fuzz', 'fuzz.c', dependencies: internal)
endif
