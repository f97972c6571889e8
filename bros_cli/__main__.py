"""The `bros` entry point, which does what must come before the slow imports."""

import gc
import signal
import sys


def main() -> None:
    gc.disable()  # loading makes many objects and no garbage
    # Unwinding, as Ctrl-C does, stops the workers and removes unfinished output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if sys.argv[1:2] == ["extract"]:
        from bros_cli.extraction.batch.worker import start_spare

        start_spare(("bros_cli.extraction.pipeline", "bros_cli.ingest.pdf", "onnxruntime"))
    from bros_cli.commands.app import app

    gc.freeze()
    gc.enable()
    try:
        app()
    finally:
        # This spares Python a sweep of every module, but Triton would report the leak.
        if "triton" not in sys.modules:
            gc.freeze()


if __name__ == "__main__":
    main()
