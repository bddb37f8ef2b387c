# The examples are compiled from the pages themselves, so they cannot go stale.
examples = []
foreach name, example : {
  'libprofreport_example': {'page': 'libprofreport.3.scd', 'number': '1', 'library': libprofreport},
  'libprofreport_diff_example': {'page': 'libprofreport.3.scd', 'number': '2', 'library': libprofreport},
  'libprofmark_example': {'page': 'libprofmark.3.scd', 'number': '1', 'library': libprofmark},
}
  source = custom_target(name + '.c',
    input: example['page'],
    output: name + '.c',
    command: [find_program('example.sh'), '@INPUT@', example['number']],
    capture: true,
  )
  examples += executable(name, source, include_directories: public_headers, link_with: example['library'])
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
      # Meson's own "feed" needs 0.59.
      command: ['sh', '-c', '"$0" <"$1"', scdoc, '@INPUT@'],
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man' + page.split('.')[1],
    )
  endforeach
elif not get_option('man').disabled()
  no_manual = 'The manual is left out, because scdoc was not found. Its pages can be read as text in man/.'
  message(no_manual)
  meson.add_install_script('echo', no_manual)
endif
