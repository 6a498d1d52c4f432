"""walkguide train savlm"""

import argparse


def add_train(parser: argparse.ArgumentParser) -> None:
    pass
