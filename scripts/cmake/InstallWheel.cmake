# What a wheel holds, besides the Python packages and commands that pyproject.toml names.
install(TARGETS clvet DESTINATION "${SKBUILD_SCRIPTS_DIR}")
install(PROGRAMS scripts/board scripts/board-agent DESTINATION clvet_scripts) # for clvet-profile
