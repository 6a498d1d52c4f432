"""The `walkguide` command. Each subcommand imports only what it needs."""
