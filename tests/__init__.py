import os

# As the app and the commands do. It must be set before any test imports NumPy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
