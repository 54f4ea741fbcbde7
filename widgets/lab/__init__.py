"""The lab on a page: forms for house rules and positions, and answers with their plots."""
