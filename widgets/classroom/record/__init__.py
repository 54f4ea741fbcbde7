"""The class's record: the SQLite file, and the classes, students, sittings and tables that it holds."""
