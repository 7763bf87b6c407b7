name: Check and publish

# A push to another branch is checked through its pull request, and so only once.
on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# One run at a time for a branch, so that an older site cannot replace a newer one.
concurrency: ${{ github.workflow }}-${{ github.ref }}

env:
  PYODIDE_PACKAGES: https://cdn.jsdelivr.net/pyodide/v0.27.7/full/

jobs:
  quick-tests:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13" # the newest for which hmmlearn has wheels
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: python run.py test

  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read
    env:
      PUBLISH: ${{ github.ref == format('refs/heads/{0}', github.event.repository.default_branch) }}
    outputs:
      publish: ${{ env.PUBLISH }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check this workflow
        uses: docker://rhysd/actionlint:1.7.12
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      # .ci/run installs what it misses only as root. Ubuntu's chromium package is a snap, which
      # cannot read /tmp, so the runner's own Chrome stands in for it.
      - name: Provide the fonts and a browser
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends fonts-dejavu-core fonts-liberation fonts-noto-cjk
          mkdir "$RUNNER_TEMP/bin"
          ln -s "$(command -v google-chrome)" "$RUNNER_TEMP/bin/chromium"
          "$RUNNER_TEMP/bin/chromium" --version
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - run: .ci/run
      - if: env.PUBLISH == 'true'
        id: pages
        uses: actions/configure-pages@v6
      - if: env.PUBLISH == 'true'
        run: python3 run.py publish
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: check
    if: needs.check.outputs.publish == 'true'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
