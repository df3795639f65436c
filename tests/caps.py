"""Limit what a command under test may use, so that a test fails before it exhausts the machine."""

import sys


def capped(memory, seconds):
    """Give the options for `subprocess.run`. Only Linux enforces both limits, so elsewhere it runs without."""
    if sys.platform != "linux":
        return {}
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    return {"preexec_fn": cap}
