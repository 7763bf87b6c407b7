site_name: Statistical Learning, Proved and Run
site_description: An executable book that derives each result and then checks it with code.

nav:
  - Home: index.md
  - Foundations:
      - foundations/learning-problem.md
      - foundations/loss-and-risk.md
      - foundations/bernoulli.md
      - foundations/log-loss-and-mle.md
  - Generalization:
      - generalization/overfitting.md
      - generalization/regularization.md
      - generalization/hoeffding.md
      - generalization/finite-class-bound.md
  - Reference:
      - reference/notation.md
      - Library:
          - reference/api.md
          - reference/api/model.md
          - reference/api/strategy.md
          - reference/api/algorithm.md
          - reference/api/method.md
          - reference/api/theory.md
          - reference/api/datasets.md
          - reference/api/plot.md
      - reference/datasets.md
      - reference/writing-a-chapter.md

theme:
  name: material
  custom_dir: theme
  font: false # the default fonts come from a third party, as would the figures behind repo_url
  icon:
    logo: material/book-open-page-variant
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark palette }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light palette }

extra:
  # Material's support ends in May 2027. It says so on every build unless this variable is set
  # before the theme loads, which is earlier than any hook.
  quiet_theme: !!python/object/apply:operator.setitem [!!python/name:os.environ "", NO_MKDOCS_2_WARNING, "1"]
  words:
    plotting_code: Plotting code
    folded_code: Show the code

extra_css: [assets/book.css]
extra_javascript: [assets/book.js]

# mkdocs-jupyter executes the cells, and MkDocs renders the Markdown. It is called from the hooks
# and not listed here: as a plugin it would render whole pages through nbconvert, let a failing
# cell pass, and keep its cache after an edit to slm_core.
hooks: [hooks/book.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: numpy
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 2
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_toc_entry: false
            show_source: false

watch: [slm_core]

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: { permalink: true }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.blocks.caption
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.snippets: { check_paths: true }
  - pymdownx.superfences

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
