import os

from assessor import assessor
from tracing import start_tracing

if os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT"):
    start_tracing("assessor")
assessor.run()
