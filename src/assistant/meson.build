assistant_sources = files(
  'bb-circuit-request.c',
  'bb-fix-loop.c',
  'bb-mcp-results.c',
  'bb-mcp.c',
  'bb-model-text.c',
  'bb-rpc-stream.c',
  'bb-schema.c',
  'bb-test-prints.c',
  'bb-tool-overrides.c',
  'bb-tool-run.c',
  'bb-tool-table.c',
  'bb-tools-bench.c',
  'bb-tools-board.c',
  'bb-tools-circuit.c',
  'bb-tools-classroom.c',
  'bb-tools-display.c',
  'bb-tools-files.c',
  'bb-tools-parts.c',
  'bb-tools-project.c',
  'bb-tools-setup.c',
  'bb-tools-verify.c',
  'bb-tools.c',
  'bb-transcript.c',
  'bb-window-link.c',
)

subdir('chat')

assistant_deps = [classroom_dep, generate_dep, setup_dep]
assistant_lib = static_library(
  'bb-assistant',
  assistant_sources,
  c_pch: glib_pch,
  dependencies: assistant_deps,
)
assistant_dep = declare_dependency(link_with: assistant_lib, dependencies: assistant_deps)
