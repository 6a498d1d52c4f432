"""walkguide eval sa-bench"""

import argparse


def add_eval(parser: argparse.ArgumentParser) -> None:
    pass
