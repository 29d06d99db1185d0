subdir('avr')
subdir('devices')
subdir('network')
subdir('rv32')
subdir('trace')

sim_deps = [model_dep, dependency('cairo'), dependency('libdw'), dependency('libelf'), dependency('pango')]

sim_lib = static_library(
  'bb-sim',
  files(
    'bb-branch.c',
    'bb-clock.c',
    'bb-coverage.c',
    'bb-device.c',
    'bb-dots.c',
    'bb-firmware-symbols.c',
    'bb-firmware.c',
    'bb-gaps.c',
    'bb-glow.c',
    'bb-hazards.c',
    'bb-i2c-target.c',
    'bb-i2c.c',
    'bb-island-charge.c',
    'bb-island-solve.c',
    'bb-island.c',
    'bb-line-table.c',
    'bb-monitor.c',
    'bb-nets.c',
    'bb-network.c',
    'bb-sim.c',
    'bb-spi.c',
    'bb-uart.c',
  ),
  avr_sources,
  device_sources,
  network_sources,
  rv32_sources,
  trace_sources,
  c_pch: glib_pch,
  dependencies: sim_deps,
)

sim_dep = declare_dependency(link_with: sim_lib, dependencies: sim_deps)
