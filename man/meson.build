# The examples are compiled from the pages themselves, so they cannot go stale.
examples = []
foreach name, library : {'libprofreport': libprofreport, 'libprofmark': libprofmark}
  source = custom_target(name + '_example.c',
    input: name + '.3.scd',
    output: name + '_example.c',
    command: [find_program('example.sh'), '@INPUT@'],
    capture: true,
  )
  examples += executable(name + '_example', source, include_directories: public_headers, link_with: library)
endforeach

scdoc = find_program('scdoc', required: get_option('man'))
if scdoc.found()
  foreach page : [
    'prof-report.1', 'libprofreport.3', 'libprofmark.3', 'prof-report-formats.5',
    'prof-report-metrics.7', 'prof-report-troubleshooting.7',
  ]
    custom_target(page,
      input: page + '.scd',
      output: page,
      command: scdoc,
      feed: true,
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man' + page.split('.')[1],
    )
  endforeach
endif
