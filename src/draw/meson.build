draw_deps = [model_dep, dependency('cairo'), dependency('pangocairo')]

draw_lib = static_library(
  'bb-draw',
  files(
    'bb-artwork.c',
    'bb-draft-board.c',
    'bb-draft-moves.c',
    'bb-draft-seats.c',
    'bb-draft-tidy.c',
    'bb-draft-wires.c',
    'bb-drafting.c',
    'bb-pages.c',
    'bb-paint.c',
    'bb-picture.c',
    'bb-plan.c',
    'bb-router.c',
    'bb-scene.c',
  ),
  c_pch: glib_pch,
  dependencies: draw_deps,
)

draw_dep = declare_dependency(link_with: draw_lib, dependencies: draw_deps)
