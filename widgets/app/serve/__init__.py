"""`tabletop-lab serve`: the web server of a class, with its shared tables, its desk and the students' lessons."""
