serve_deps = [verify_dep, dependency('libsoup-3.0')]

serve_lib = static_library(
  'bb-serve',
  files('bb-api-run.c', 'bb-api-session.c', 'bb-baselines.c', 'bb-pause-points.c', 'bb-server.c'),
  c_pch: glib_pch,
  dependencies: serve_deps,
)

serve_dep = declare_dependency(link_with: serve_lib, dependencies: serve_deps)
