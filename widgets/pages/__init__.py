"""A notebook as a web page: prose, with a slot for what each code cell shows.

`reading.read_page` makes a `page.Page`, and `running.PageRun` runs its cells for one reader.
"""
