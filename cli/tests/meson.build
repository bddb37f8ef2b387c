profmark_host = executable('profmark-host', 'profmark_host.c', dependencies: profmark)

if find_program('jq', required: get_option('tests')).found() and find_program('xmllint', required: get_option('tests')).found()
  foreach name : ['answers', 'compiled', 'diff', 'exact', 'files', 'folders', 'history', 'limits', 'manual',
                  'profmark', 'report', 'xrt']
    test(name, find_program(name + '.sh'),
      args: meson.project_build_root(),
      depends: [prof_report, make_fixture, profmark_host, demo, examples],
      suite: 'program',
      timeout: 0,
    )
  endforeach
endif
