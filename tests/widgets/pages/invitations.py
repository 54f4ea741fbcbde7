"""Words that ask a reader for what a page can't do. Only tests look for words: the pages go by tags."""

import re

ASKS_FOR_CODE = re.compile(
    r"Shift\+Enter|Run All|Change one thing|\bcells?\b|\brun (the|this) (\w+ )?(page|notebook)|Remove the #"
    r"|\b(raise|lower|change|edit) (n|the code)\b",
    re.I,
)
ASKS_TO_CLICK = re.compile(r"\bsliders\b|\bclick\b|progress is kept", re.I)
