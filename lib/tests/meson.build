samples_folder = '-DSAMPLES="@0@"'.format(meson.project_source_root() / 'fixtures/samples')

# An emulator is many times slower, so there the longest sweeps try only one case in this many.
thinning = '-DTHINNING=@0@'.format(meson.is_cross_build() ? 5 : 1)

support = static_library('test-support', 'rows.c', 'seeded.c', 'support.c',
  c_args: samples_folder,
  dependencies: [fixtures, check],
)

test_names = [
  'amounts',
  'api',
  'autorun',
  'builds',
  'changes',
  'compiled',
  'cut_files',
  'diff',
  'files',
  'findings',
  'fit',
  'gate',
  'intel_report',
  'intervals',
  'joined_files',
  'journal',
  'json',
  'metrics',
  'misfits',
  'mon',
  'names',
  'pairing',
  'passes',
  'profile_json',
  'report_findings',
  'report_gate',
  'rows',
  'runs',
  'saved',
  'scanned_rows',
  'scanners',
  'solution',
  'sources',
  'stakes',
  'statistics',
  'sums',
  'synthesis',
  'ti',
  'units',
  'verdict',
  'work',
  'xrt_device',
  'xrt_events',
  'xrt_host',
  'xrt_missing',
  'xrt_summary',
]

# "./dev quick" leaves these out.
slow_tests = ['cut_files', 'gate', 'mon', 'scanners', 'solution']

foreach name : test_names
  test(name,
    executable('test_' + name, 'test_' + name + '.c',
      c_args: [samples_folder, thinning],
      link_with: support,
      dependencies: [fixtures, check],
    ),
    suite: name in slow_tests ? ['library', 'slow'] : 'library',
    timeout: test_time_limit,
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
  suite: ['library', 'slow', 'too-slow-to-emulate'],
  timeout: test_time_limit,
)
