"""Fit the small files in `clustering/fitted`. See `python -m clustering.training --help`."""
