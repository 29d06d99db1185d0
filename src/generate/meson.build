generate_sources = files(
  'bb-arrange.c',
  'bb-code-names.c',
  'bb-composer.c',
  'bb-dialect.c',
  'bb-kit.c',
  'bb-link-use.c',
  'bb-new-files.c',
  'bb-piece-values.c',
  'bb-pin-block.c',
  'bb-pinout.c',
  'bb-starter-manifest.c',
  'bb-starter.c',
  'bb-template-circuit.c',
  'bb-template.c',
)

subdir('display')
subdir('parts')

generate_deps = [build_dep, checks_dep]
generate_lib = static_library(
  'bb-generate',
  generate_sources,
  c_pch: glib_pch,
  dependencies: generate_deps,
)
generate_dep = declare_dependency(link_with: generate_lib, dependencies: generate_deps)
