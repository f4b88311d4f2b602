"""What a picture file and its sidecars hold. Plain Python: nothing here knows the database."""
