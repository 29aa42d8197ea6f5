# Publishes the notes on each push, and daily for those with a release date. Once, in the
# repository's Settings > Pages, set the source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 5 * * *" # minute and hour, in UTC. Set it a little after your release times
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r requirements.txt
      - id: pages
        uses: actions/configure-pages@v6
      # Figures and widgets that have not changed are not computed again.
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/cutline-cache
          key: cutline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: cutline-
      - run: cutline build --base-url "$BASE_URL"
        env:
          CUTLINE_CACHE_DIR: ${{ runner.temp }}/cutline-cache
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
