# Publishes the course website. This workflow has not been run on GitHub.
# First choose Settings > Pages > Source > GitHub Actions. See docs/teaching.md.
name: Website

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The builder itself decides which of the cached files still apply.
      - uses: actions/cache@v4
        with:
          path: |
            build/site/cache
            build/site/.lcdlab-site
          key: site-${{ github.sha }}
          restore-keys: site-
      - run: make site ARGS="--repository $GITHUB_SERVER_URL/$GITHUB_REPOSITORY --ref $GITHUB_REF_NAME"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site/html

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
        uses: actions/deploy-pages@v4
