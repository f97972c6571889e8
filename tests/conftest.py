import os

from hypothesis import HealthCheck, settings

# Small models gain nothing from threads, and waiting ones spin on cores that workers need.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Seeded, and with no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
