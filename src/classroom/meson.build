classroom_deps = [verify_dep]

classroom_lib = static_library(
  'bb-classroom',
  files(
    'bb-arrange.c',
    'bb-assignment.c',
    'bb-bundle.c',
    'bb-example.c',
    'bb-feedback.c',
    'bb-grade.c',
    'bb-gradebook-export.c',
    'bb-gradebook.c',
    'bb-hand-out.c',
    'bb-mark.c',
    'bb-marker.c',
    'bb-matching.c',
    'bb-mutants.c',
    'bb-overrides.c',
    'bb-roster.c',
    'bb-stage.c',
  ),
  c_pch: glib_pch,
  dependencies: classroom_deps,
)

classroom_dep = declare_dependency(link_with: classroom_lib, dependencies: classroom_deps)
