with_display = find_program('with-display')
app_test_deps = [app_dep, index_dep, model_test_dep, tools_test_dep]
driver = static_library(
  'bb-driver',
  'bb-cable.c',
  'bb-canvas-driver.c',
  'bb-chat-driver.c',
  'bb-driver.c',
  '../cli/bb-pty-board.c',
  random_edit,
  dependencies: app_test_deps,
)
leak_shim = shared_module('leak-shim', 'leak-shim.c', override_options: ['b_sanitize=none'])

test(
  'serial-text',
  executable('test-serial-text', 'test-serial-text.c', dependencies: app_test_deps),
  suite: 'app',
  kwargs: test_options,
)

test(
  'text-format',
  executable('test-text-format', 'test-text-format.c', dependencies: app_test_deps),
  suite: 'app',
  kwargs: test_options,
)

foreach name : ['access', 'assistant', 'bench-page', 'canvas', 'chat', 'debugger', 'drawing', 'editing', 'editor', 'flashing', 'grading', 'journey', 'keyboard', 'mcp', 'monitor', 'part-editor', 'projects', 'recovery', 'running', 'setup', 'sidebar', 'signals', 'starter', 'studio', 'tests-page', 'verifying', 'welcome', 'wokwi']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    dependencies: [app_test_deps, name == 'debugger' ? debug_rig_dep : []],
    link_with: driver,
  )
  test(
    'window-' + name,
    with_display,
    # Tests start in the build folder, and LD_PRELOAD cannot take a path with spaces.
    args: ['env', 'LD_PRELOAD=tests/app/libleak-shim.so', program],
    depends: [cli, leak_shim, window],
    suite: 'app',
    kwargs: test_options,
  )
endforeach

test(
  'camera',
  executable('test-camera', 'test-camera.c', dependencies: app_test_deps),
  suite: 'app',
  kwargs: test_options,
)

scene_view_test = executable(
  'test-scene-view',
  'test-scene-view.c',
  dependencies: app_test_deps,
  link_with: driver,
)
# GTK 4.16 moved these switches to a variable of their own.
has_gdk_disable = dependency('gtk4').version().version_compare('>= 4.16')
foreach name, variables : {
  'gl': [],
  'gles-hidpi': [has_gdk_disable ? 'GDK_DISABLE=gl-api' : 'GDK_DEBUG=gl-gles', 'GDK_SCALE=2'],
  'no-gl': [has_gdk_disable ? 'GDK_DISABLE=gl' : 'GDK_DEBUG=gl-disable', 'BB_TEST_NO_GL=1'],
}
  test(
    'scene-view-' + name,
    with_display,
    args: ['env', 'LD_PRELOAD=tests/app/libleak-shim.so', variables, scene_view_test],
    depends: leak_shim,
    suite: 'app',
    kwargs: test_options,
  )
endforeach
