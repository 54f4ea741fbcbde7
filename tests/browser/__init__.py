"""Tests in a real browser. They are a package, so that pytest can keep one browser and one server for them all."""
