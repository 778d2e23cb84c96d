# What the tests, the checks and the examples need. .ci/run creates it.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - aiohttp=3
  - cryptography
  - opentelemetry-api
  - pydantic=2
  - hatchling
  - hypothesis
  - mypy=2.3
  - pip
  - pytest=9
  - ruff=0.16
  - langgraph=1.1
  - opentelemetry-exporter-otlp-proto-http
  - opentelemetry-sdk
