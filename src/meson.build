glib_pch = '../base/pch/bb-glib.h'

# Lowest first: a folder includes only those before it.
subdir('base')
subdir('model')
subdir('sim')
subdir('build')
subdir('draw')
subdir('checks')
subdir('generate')
subdir('bench')
subdir('verify')
subdir('serve')
subdir('setup')
subdir('classroom')
subdir('assistant')
subdir('cli')

# Both programs are made here, so that they sit side by side as they do when installed.
cli = executable(
  'breadbench',
  cli_sources,
  c_pch: 'base/pch/bb-glib.h',
  dependencies: [assistant_dep, classroom_dep, serve_dep, setup_dep],
  install: true,
)
if get_option('gui')
  subdir('app')
  window = executable('breadbench-window', app_main, dependencies: app_dep, install: true)
endif

if meson.can_run_host_binaries()
  manual = custom_target(
    output: 'breadbench.1',
    command: [cli, '--manual'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
