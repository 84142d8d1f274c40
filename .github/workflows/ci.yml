name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:12
      # buildah mounts folders. The volume is for tests' https servers, which refuse a container's own disk.
      options: --privileged --init --shm-size 1g --volume scratch:/scratch
    env:
      TMPDIR: /scratch
    steps:
      - run: chmod 1777 /scratch
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run
      # Not in .ci/run, which needs no network but for packages, and no package has Render's schema.
      - run: .venv/bin/check-jsonschema --schemafile https://render.com/schema/render.yaml.json render.yaml
