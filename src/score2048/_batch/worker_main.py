"""A worker process: pickled jobs in on standard input, pickled results out on standard output."""

import os
import pickle
from contextlib import suppress


def main() -> None:
    # The pipes move to other descriptors, so that nothing a library prints or reads can get between the pickles.
    jobs, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    import cv2

    cv2.setNumThreads(1)  # OpenCV's builds for macOS and Windows may not heed the environment
    with suppress(EOFError, OSError, pickle.UnpicklingError), jobs, results:  # until the parent is gone
        while True:
            pickle.dump(pickle.load(jobs).perform(), results)
            results.flush()


if __name__ == "__main__":
    main()
