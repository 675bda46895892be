"""Drawing, publishing and reseating rounds."""
