site_name: Tickwork
strict: true
use_directory_urls: false
theme:
  name: readthedocs
  navigation_depth: 2
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
hooks: [tools/manual/hooks.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [engine]
          options:
            extensions: [tools/manual/as_used.py]
            docstring_style: null
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            line_length: 88
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            show_labels: false
nav:
  - Start:
      - index.md
      - tutorial.md
      - demos.md
      - coming-from.md
  - The basics:
      - writing-a-game.md
      - components.md
      - systems.md
      - input.md
      - drawing.md
      - text.md
      - window.md
      - cameras.md
      - audio.md
      - rooms.md
      - widgets.md
      - plugins.md
  - Looks:
      - sheets.md
      - groups.md
      - lines.md
      - particles.md
      - light.md
      - shaders.md
      - fades.md
  - Worlds:
      - physics.md
      - joints.md
      - forces.md
      - tilemaps.md
      - platformer.md
      - combat.md
      - maps.md
      - actors.md
      - navigation.md
      - dragging.md
      - story.md
      - data.md
  - State:
      - saving.md
      - persistent-data.md
      - settings.md
      - rewind.md
      - replays.md
      - save-format.md
  - Tools:
      - command-line.md
      - inspector.md
      - benchmarking.md
      - playtest.md
      - gym.md
      - shipping.md
      - performance.md
  - The project:
      - compatibility.md
      - architecture.md
  - API reference:
      - reference/game.md
      - reference/components.md
      - reference/drawing.md
      - reference/physics.md
      - reference/maps.md
      - reference/story.md
      - reference/widgets.md
      - reference/saving.md
