support = static_library('test-support', 'rows.c', 'seeded.c', 'support.c', dependencies: [fixtures, check])

test_names = [
  'api',
  'builds',
  'cut_files',
  'diff',
  'files',
  'findings',
  'intervals',
  'metrics',
  'mon',
  'pairing',
  'profile_json',
  'rows',
  'runs',
  'saved',
  'scanners',
  'sources',
  'statistics',
  'sums',
  'ti',
  'xrt_events',
  'xrt_summary',
]

foreach name : test_names
  test(name,
    executable('test_' + name, 'test_' + name + '.c',
      c_args: '-DSAMPLES="@0@"'.format(meson.project_source_root() / 'fixtures/samples'),
      link_with: support,
      dependencies: [fixtures, check],
    ),
    suite: 'library',
    timeout: 0,
  )
endforeach
