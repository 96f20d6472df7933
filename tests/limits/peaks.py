"""Checks that work stays within 1.25 times the memory limit.

TERNION_TEST_MIB sets the limit, and the work grows with it. TERNION_TEST_ALL adds the slower kinds
of work, and prints each peak.
"""

import os
import unittest

from program import MIB, SANITIZED, THOROUGH

LIMIT_MIB = int(os.environ.get("TERNION_TEST_MIB", "128"))
LIMIT = ("--memory-limit", f"{LIMIT_MIB}M")
REFUSAL = "not enough memory for"


def each(pattern, size):
    return "".join(pattern.format(i) for i in range(size))


@unittest.skipIf(SANITIZED, "a sanitizer takes memory of its own")
class WithinLimit(unittest.TestCase):
    def check_peak(self, name, peak, note=""):
        if THOROUGH:
            print(f"{name:24} {peak / MIB / LIMIT_MIB:5.2f} of the limit {note}", flush=True)
        self.assertLessEqual(peak / MIB, 1.25 * LIMIT_MIB)

    def check(self, name, outcome, status=None):
        """Without `status`, it may answer or refuse."""
        with self.subTest(name):
            self.check_peak(name, outcome.peak, f"{outcome.seconds:5.1f} s {outcome.error[:70]!r}")
            self.assertIn(outcome.status, (0, 1) if status is None else (status,), outcome.error)
            self.assertEqual(outcome.status == 1, REFUSAL in outcome.error, outcome.error)
