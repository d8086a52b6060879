"""Choosing an analysis: one tree of questions, for `xlkappa choose` and for a live workbook."""
