setup_deps = [verify_dep, dependency('gmodule-no-export-2.0'), dependency('libsoup-3.0')]

setup_lib = static_library(
  'bb-setup',
  files(
    'bb-bench-report.c',
    'bb-doctor.c',
    'bb-download.c',
    'bb-export.c',
    'bb-flat-sketch.c',
    'bb-library-manager.c',
    'bb-library-plan.c',
    'bb-library-record.c',
    'bb-library-shelf.c',
    'bb-report-lists.c',
  ),
  c_pch: glib_pch,
  dependencies: setup_deps,
)

setup_dep = declare_dependency(link_with: setup_lib, dependencies: setup_deps)
