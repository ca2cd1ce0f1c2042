"""Private boards for friends, family or a class, joined by link."""
