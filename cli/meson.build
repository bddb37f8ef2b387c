page_assets = custom_target('page_assets.h',
  input: files(
    'page/page.html', 'page/page.css',
    'page/dom.js', 'page/tables.js', 'page/source.js', 'page/graph.js', 'page/timeline.js', 'page/main.js',
  ),
  output: 'page_assets.h',
  command: [find_program('page/embed.sh'), '@INPUT@'],
  capture: true,
)

program_sources = files(
  'budget.c',
  'document.c',
  'editing.c',
  'loading.c',
  'main.c',
  'messages.c',
  'options.c',
  'output.c',
  'commands/annotate.c',
  'commands/diff.c',
  'commands/doctor.c',
  'commands/fix_paths.c',
  'commands/help.c',
  'commands/report.c',
  'commands/sections.c',
  'formats/csv.c',
  'formats/html.c',
  'formats/json.c',
  'formats/junit.c',
  'formats/markdown.c',
  'formats/text.c',
  'formats/text_grid.c',
  'formats/trace.c',
  'layout/diff_page.c',
  'layout/grid.c',
  'layout/lanes.c',
  'layout/listing.c',
  'layout/overview.c',
  'layout/page.c',
  'layout/report_page.c',
  'layout/timeline.c',
)

prof_report = executable('prof-report', program_sources, page_assets,
  dependencies: [internal, dependency('smartcols', include_type: 'system')],
  install: true,
)

install_data('completion/prof-report.bash', rename: 'prof-report',
  install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('completion/prof-report.zsh', rename: '_prof-report',
  install_dir: get_option('datadir') / 'zsh/site-functions')
