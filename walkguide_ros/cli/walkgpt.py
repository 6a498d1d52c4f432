"""walkguide train walkgpt"""

import argparse


def add_train(parser: argparse.ArgumentParser) -> None:
    pass
