import os

# Small models gain nothing from threads, and waiting ones spin on cores that workers need.
os.environ.setdefault("OMP_NUM_THREADS", "1")
