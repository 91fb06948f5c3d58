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
  - Getting started:
      - index.md
      - contents.md
      - installing.md
      - tutorial.md
      - demos.md
      - comparison.md
      - coming-from.md
  - "Guides: the basics":
      - writing-a-game.md
      - systems.md
      - components.md
      - input.md
      - rooms.md
      - data.md
      - plugins.md
  - "Guides: graphics and sound":
      - drawing.md
      - sheets.md
      - text.md
      - cameras.md
      - fades.md
      - groups.md
      - particles.md
      - lines.md
      - light.md
      - shaders.md
      - window.md
      - audio.md
  - "Guides: physics and levels":
      - physics.md
      - joints.md
      - forces.md
      - tilemaps.md
      - maps.md
  - "Guides: characters":
      - platformer.md
      - combat.md
      - actors.md
      - navigation.md
  - "Guides: interface and story":
      - widgets.md
      - settings.md
      - dragging.md
      - story.md
  - "Guides: saving":
      - saving.md
      - persistent-data.md
      - rewind.md
  - "Guides: testing and shipping":
      - inspector.md
      - replays.md
      - benchmarking.md
      - playtest.md
      - gym.md
      - shipping.md
  - Recipes:
      - recipes/index.md
      - recipes/split-screen.md
      - recipes/minimap.md
      - recipes/options-screen.md
      - recipes/health-bar.md
      - recipes/sword-swing.md
      - recipes/dash.md
      - recipes/chasing.md
      - recipes/day-and-night.md
      - recipes/translation.md
      - recipes/shader.md
  - API reference:
      - reference/game.md
      - reference/components.md
      - reference/drawing.md
      - reference/physics.md
      - reference/maps.md
      - reference/story.md
      - reference/widgets.md
      - reference/saving.md
      - reference/gym.md
  - Reference:
      - command-line.md
      - performance.md
      - compatibility.md
      - save-format.md
      - CHANGELOG.md
      - architecture.md
      - CONTRIBUTING.md
