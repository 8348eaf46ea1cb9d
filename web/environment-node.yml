# Runs the tools of web/package.json.
name: molt-node
channels:
  - conda-forge
dependencies:
  - nodejs=26.10.0
