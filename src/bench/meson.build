bench_deps = [build_dep, checks_dep, generate_dep, sim_dep, dependency('gio-unix-2.0'), dependency('libserialport')]

subdir('diagnose')

bench_lib = static_library(
  'bb-bench',
  files(
    'bb-approval.c',
    'bb-bench-log.c',
    'bb-flash-drive.c',
    'bb-flash-files.c',
    'bb-flash-output.c',
    'bb-flash.c',
    'bb-flashers.c',
    'bb-listener.c',
    'bb-plot.c',
    'bb-port.c',
    'bb-ports.c',
    'bb-spool.c',
  ),
  diagnose_sources,
  c_pch: glib_pch,
  dependencies: bench_deps,
)

bench_dep = declare_dependency(link_with: bench_lib, dependencies: bench_deps)
