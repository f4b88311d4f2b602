"""HTTP, with no knowledge of photos: the server, host names and ZIP archives."""
