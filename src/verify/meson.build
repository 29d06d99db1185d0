subdir('debug')

verify_deps = [bench_dep, build_dep, checks_dep, draw_dep, generate_dep, sim_dep, dependency('libsecret-1'), dependency('sqlite3')]

verify_lib = static_library(
  'bb-verify',
  files(
    'bb-board-engine.c',
    'bb-database.c',
    'bb-history.c',
    'bb-interpreter.c',
    'bb-live-boot.c',
    'bb-live-controls.c',
    'bb-live-frame.c',
    'bb-live-handover.c',
    'bb-live-pilot.c',
    'bb-live.c',
    'bb-local-engine.c',
    'bb-minutes.c',
    'bb-network-steps.c',
    'bb-observe.c',
    'bb-report-json.c',
    'bb-report-junit.c',
    'bb-review.c',
    'bb-runner.c',
    'bb-screenshot.c',
    'bb-secret.c',
    'bb-serial-log.c',
    'bb-simulate.c',
    'bb-upload.c',
    'bb-verdict.c',
    'bb-verify.c',
    'instruments/bb-dump.c',
    'instruments/bb-instruments.c',
    'instruments/bb-logbook.c',
    'instruments/bb-take.c',
    'wokwi/bb-recording.c',
    'wokwi/bb-scenario.c',
    'wokwi/bb-token.c',
    'wokwi/bb-wokwi-cli.c',
    'wokwi/bb-wokwi-engine.c',
    'wokwi/bb-wokwi-lint.c',
  ),
  debug_sources,
  c_pch: glib_pch,
  dependencies: verify_deps,
)

verify_dep = declare_dependency(link_with: verify_lib, dependencies: verify_deps)
