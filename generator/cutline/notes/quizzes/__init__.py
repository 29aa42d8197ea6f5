"""Quizzes: their choices, numbers and goals, and the points of a question."""
