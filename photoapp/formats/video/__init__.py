"""Videos, read as streams with PyAV. No file is ever held in memory."""
