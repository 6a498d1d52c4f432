"""Installs `config/`, `launch/`, `models/` and `msg/` where colcon would."""

from pathlib import Path

from setuptools import setup

shipped = [path for top in ("config", "models") for path in Path(top).rglob("*") if path.is_file()]
shipped += [*Path("launch").glob("*.py"), *Path("msg").glob("*.msg")]
setup(data_files=[(f"share/walkguide_ros/{path.parent}", [str(path)]) for path in shipped])
