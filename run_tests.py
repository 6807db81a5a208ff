"""Runs the tests, installing what they need first. Arguments go to pytest."""

import os
import sys

from scripts.environment import ROOT, prepare, run

python = prepare("dev")
os.chdir(ROOT)
run(python, "-m", "pytest", *sys.argv[1:])
