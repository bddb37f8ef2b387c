profmark_host = executable('profmark-host', 'profmark_host.c', dependencies: profmark)
profmark_shim = shared_module('profmark-shim', 'profmark_shim.c', override_options: 'b_sanitize=none',
  dependencies: cc.find_library('dl', required: false))

# "./dev quick" leaves these out.
slow_tests = ['diff', 'files', 'limits', 'manual', 'profmark', 'record']

if find_program('jq', required: get_option('tests')).found() and find_program('xmllint', required: get_option('tests')).found()
  foreach name : ['answers', 'compare', 'compiled', 'diff', 'exact', 'files', 'folders', 'history', 'limits', 'manual',
                  'profmark', 'record', 'report', 'rules', 'runs', 'stored', 'xrt']
    test(name, find_program(name + '.sh'),
      args: meson.project_build_root(),
      depends: [prof_report, make_fixture, profmark_host, profmark_shim, demo, examples],
      suite: name in slow_tests ? ['program', 'slow'] : 'program',
      timeout: test_time_limit,
    )
  endforeach
endif
