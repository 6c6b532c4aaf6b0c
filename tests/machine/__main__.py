"""Run random events against the model, in a throwaway database, and count the steps that were taken."""

import logging
import os
import random
import sys
import time
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import count

import django
from django.test.utils import setup_databases, setup_test_environment, teardown_databases
from django.utils import translation


def arguments():
    parser = ArgumentParser(prog="scripts/explore", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="start no event after this long (default: 10)")
    parser.add_argument("--steps", type=int, default=40, help="in each event (default: 40)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the first event")
    parser.add_argument(
        "--shrink", action="store_true", help="run only that event, and cut its fault to the fewest steps"
    )
    return parser.parse_args()


def explore(options):
    """Returns the number of faults."""
    from tests.machine.machine import run_day

    tally, faults, deadline = Counter(), 0, time.monotonic() + 60 * options.minutes
    for seed in count(options.seed):
        try:
            run_day(seed, options.steps, tally, options.shrink)
        except Exception:
            faults += 1
            print(traceback.format_exc(limit=-3))
            print(f"To cut it down: scripts/explore --seed {seed} --steps {options.steps} --shrink\n", flush=True)
        if options.shrink or time.monotonic() > deadline:
            break
    for step, times in sorted(tally.items()):
        print(f"{times:7} {step}")
    print(f"{faults} of {1 + seed - options.seed} events found a fault, from seed {options.seed}.")
    return faults


def main():
    options = arguments()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    # Each refusal would be logged as a warning.
    logging.disable(logging.WARNING)
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        with translation.override("en"):
            return 1 if explore(options) else 0
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    sys.exit(main())
