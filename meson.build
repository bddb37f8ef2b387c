project('prof-report', 'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>= 0.56',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  # The same input must give the same digits on every processor.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    # Packing a struct's fields into vectors stalls the loads that follow, once for each row.
    '-fno-tree-slp-vectorize',
    '-Wconversion', '-Wshadow', '-Wformat=2', '-Wmissing-prototypes', '-Wstrict-prototypes',
    '-Wundef', '-Wvla', '-Wwrite-strings', '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

subdir('lib')
subdir('cli')
subdir('fixtures')
subdir('man')
subdir('bench')
subdir('lib/fuzz')

install_data('docs/guide.md', 'docs/ci.md', install_dir: get_option('datadir') / 'doc/prof-report')

# In seconds, for each suite. It is there to end a hang: a slow or busy machine is no failure.
test_time_limit = 900

check = dependency('check', required: get_option('tests'))
if check.found()
  subdir('lib/tests')
  subdir('cli/tests')
endif
