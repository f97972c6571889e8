"""Turn documents into data with BROS."""

import os

__version__ = "0.1.0"

# Read by ONNX Runtime as it is imported; every process of ours, workers too, passes here first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
