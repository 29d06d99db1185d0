base_deps = [
  cc.find_library('m'),
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0'),
  dependency('libarchive'),
  dependency('yaml-0.1'),
]

base_lib = static_library(
  'bb-base',
  files(
    'bb-confine.c',
    'bb-contents.c',
    'bb-csv.c',
    'bb-deadline.c',
    'bb-error.c',
    'bb-files.c',
    'bb-foreign-text.c',
    'bb-json.c',
    'bb-junit.c',
    'bb-lexer.c',
    'bb-parallel.c',
    'bb-paths.c',
    'bb-process.c',
    'bb-replacement.c',
    'bb-sandbox.c',
    'bb-text.c',
    'bb-time.c',
    'bb-user-settings.c',
    'bb-yaml-edit.c',
    'bb-yaml.c',
    'bb-zip.c',
  ),
  c_pch: glib_pch,
  dependencies: base_deps,
  include_directories: includes,
)

base_dep = declare_dependency(
  link_with: base_lib,
  dependencies: base_deps,
  include_directories: includes,
)
