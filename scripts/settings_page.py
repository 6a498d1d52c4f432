"""Prints docs/settings.md from the settings' declaration."""

from typing import get_args

from walkguide_ros.cli.options import SHORT_NAMES
from walkguide_ros.settings import Settings

print("""# Settings

Each setting is a parameter of every node, a `--set NAME=VALUE` option of `walkguide run` and
`scripts/demo`, and a name for `Settings.from_names`. A running node takes a valid change at once
and refuses any other. `python scripts/settings_page.py > docs/settings.md` writes this page.

| Name | Option | Default | Values | Meaning |
| --- | --- | --- | --- | --- |""")
for name, field in Settings.declared():
    bounds = [
        getattr(bound, key)
        for bound in field.metadata
        for key in ("ge", "gt", "le")
        if hasattr(bound, key)
    ]
    values = " to ".join(map(str, bounds)) or ", ".join(get_args(field.annotation))
    option = f"`{SHORT_NAMES[name]}`" if name in SHORT_NAMES else ""
    default = str(field.default).lower()
    print(f"| `{name}` | {option} | {default} | {values} | {field.description} |")
