"""walkguide dataset pave, and walkguide eval pave"""

import argparse


def add_dataset(parser: argparse.ArgumentParser) -> None:
    pass


def add_eval(parser: argparse.ArgumentParser) -> None:
    pass
