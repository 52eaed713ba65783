name: Test and publish the page

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Install R and a Korean font
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends r-cran-mass r-cran-pscl r-cran-sandwich fonts-noto-cjk
      - name: Build the page and run every check
        run: python build.py test -m ""  # the exhaustive tests too
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
