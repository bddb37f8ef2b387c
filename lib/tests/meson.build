samples_folder = '-DSAMPLES="@0@"'.format(meson.project_source_root() / 'fixtures/samples')

support = static_library('test-support', 'rows.c', 'seeded.c', 'support.c',
  c_args: samples_folder,
  dependencies: [fixtures, check],
)

test_names = [
  'api',
  'autorun',
  'builds',
  'changes',
  'compiled',
  'cut_files',
  'diff',
  'files',
  'findings',
  'gate',
  'intervals',
  'joined_files',
  'metrics',
  'misfits',
  'mon',
  'names',
  'pairing',
  'profile_json',
  'rows',
  'runs',
  'saved',
  'scanners',
  'sources',
  'stakes',
  'statistics',
  'sums',
  'ti',
  'work',
  'xrt_device',
  'xrt_events',
  'xrt_host',
  'xrt_missing',
  'xrt_summary',
]

foreach name : test_names
  test(name,
    executable('test_' + name, 'test_' + name + '.c',
      c_args: samples_folder,
      link_with: support,
      dependencies: [fixtures, check],
    ),
    suite: 'library',
    timeout: 0,
  )
endforeach

failing_malloc = static_library('failing-malloc', 'failing_malloc.c',
  c_args: ['-fno-builtin', '-fno-sanitize=all'],
)
test('allocation',
  executable('test_allocation', 'test_allocation.c', 'allocation_cases.c',
    c_args: samples_folder,
    link_with: support,
    link_whole: failing_malloc,
    link_args: '-Wl,--wrap=dwarf_offdie',
    dependencies: [fixtures, check],
  ),
  suite: 'library',
  timeout: 0,
)
