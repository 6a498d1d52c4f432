"""walkguide dataset sait"""

import argparse


def add_dataset(parser: argparse.ArgumentParser) -> None:
    pass
