"""The widgets of a course: exercises, predictions, worked examples, the coach and the learner's progress."""
