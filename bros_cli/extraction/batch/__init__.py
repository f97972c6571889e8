"""Many files at once: workers, a cluster, and results in the order of the inputs."""
