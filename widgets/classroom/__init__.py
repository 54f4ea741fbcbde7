"""A class at shared tables: its file, its server, the students' pages and the teacher's desk.

See docs/teachers/classroom.md.
"""
