"""The checks of `walkguide doctor`."""
