# The prof-report program. The HTML page's own files are compiled into it as strings.
page_assets = custom_target('page_assets.h',
  input: files(
    'page/page.html',
    'page/page.css', 'page/tables.css', 'page/source.css', 'page/pictures.css', 'page/print.css',
    # The scripts share one scope, and each may use those before it at once.
    'page/data.js', 'page/dom.js', 'page/measure.js', 'page/links.js', 'page/place.js',
    'page/router.js', 'page/drawing.js', 'page/frame.js', 'page/outcomes.js', 'page/labels.js',
    'page/columns.js', 'page/cells.js', 'page/tables.js',
    'page/answers.js', 'page/margin.js', 'page/source.js', 'page/graph_ranks.js',
    'page/graph_places.js', 'page/pipeline.js', 'page/lanes.js', 'page/timeline.js',
    'page/chart.js', 'page/history.js', 'page/front.js', 'page/main.js',
  ),
  output: 'page_assets.h',
  command: [find_program('page/embed.sh'), '@INPUT@'],
  capture: true,
)

program_sources = files(
  'batches.c',
  'budget.c',
  'command_line.c',
  'document.c',
  'editing.c',
  'labels.c',
  'loading.c',
  'main.c',
  'messages.c',
  'name_order.c',
  'option_file.c',
  'option_values.c',
  'options.c',
  'outcome.c',
  'output.c',
  'overwrite.c',
  'spelling.c',
  'table_choice.c',
  'temporary.c',
  'commands/annotate.c',
  'commands/command.c',
  'commands/compare.c',
  'commands/diff.c',
  'commands/doctor.c',
  'commands/fix_paths.c',
  'commands/help.c',
  'commands/history.c',
  'commands/record.c',
  'commands/report.c',
  'commands/sections.c',
  'formats/csv.c',
  'formats/formats.c',
  'formats/html/answers.c',
  'formats/html/cells.c',
  'formats/html/data.c',
  'formats/html/front.c',
  'formats/html/page.c',
  'formats/html/parts.c',
  'formats/html/pipeline.c',
  'formats/html/source.c',
  'formats/html/tables.c',
  'formats/html/timeline.c',
  'formats/html/trends.c',
  'formats/json.c',
  'formats/junit.c',
  'formats/markdown.c',
  'formats/quickfix.c',
  'formats/sarif.c',
  'formats/terminal.c',
  'formats/text.c',
  'formats/text_grid.c',
  'formats/trace.c',
  'layout/budgets.c',
  'layout/compiled.c',
  'layout/design_summary.c',
  'layout/diff_cells.c',
  'layout/diff_growth.c',
  'layout/diff_listing.c',
  'layout/diff_page.c',
  'layout/diff_reasons.c',
  'layout/diff_verdict.c',
  'layout/findings.c',
  'layout/grid.c',
  'layout/history_page.c',
  'layout/lanes.c',
  'layout/listing.c',
  'layout/long_grid.c',
  'layout/margin.c',
  'layout/overview.c',
  'layout/page.c',
  'layout/places.c',
  'layout/report_page.c',
  'layout/timeline.c',
  'layout/trends.c',
  'layout/values.c',
  'layout/variants_page.c',
  'layout/work.c',
  'record/disk.c',
  'record/environment.c',
  'record/find_builds.c',
  'record/host.c',
  'record/keep_builds.c',
  'record/lock.c',
  'record/outcome.c',
  'record/recording.c',
  'record/result_files.c',
  'record/runner.c',
  'record/say.c',
  'record/work_folder.c',
  'record/xrt_ini.c',
)

prof_report = executable('prof-report', program_sources, page_assets,
  dependencies: internal,
  install: true,
)

# The same objects, linked once more.
if get_option('static')
  static_libraries = [threads]
  foreach name : ['libdw', 'libelf', 'libxml-2.0', 'zlib']
    static_libraries += dependency(name, static: true)
  endforeach
  foreach name : ['yajl_s', 'unistring', 'stdc++']
    static_libraries += cc.find_library(name)
  endforeach
  static_arguments = ['-static', '-s', '-Wl,--gc-sections']

  # libxml2 may bring ICU, whose tables of encodings take 30 MB. base/xml.c gives it only UTF-8.
  icu = dependency('icu-uc', static: true, required: false)
  if icu.found()
    static_arguments += '-Wl,--defsym=icudt@0@_dat=0'.format(icu.version().split('.')[0])
  endif

  executable('prof-report-static',
    objects: [prof_report.extract_all_objects(recursive: false), internal_library.extract_all_objects(recursive: false)],
    dependencies: static_libraries,
    link_args: static_arguments,
    # The linker warns of getaddrinfo() and dlopen(), in parts of libxml2 and ICU that never run.
    override_options: 'werror=false',
  )
endif

install_data('completion/prof-report.bash', rename: 'prof-report',
  install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('completion/prof-report.zsh', rename: '_prof-report',
  install_dir: get_option('datadir') / 'zsh/site-functions')
