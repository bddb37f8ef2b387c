support = static_library('test-support', 'rows.c', 'support.c', dependencies: [fixtures, check])

foreach name : ['diff', 'files', 'findings', 'metrics', 'mon', 'profile_json', 'properties', 'rows', 'sources', 'ti', 'xrt']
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
