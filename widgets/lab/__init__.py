"""The lab on a page: the what-if form, forms for house rules and positions, and answers with their plots."""
