"""Reads the parts, names and cells of an .xlsx file: a user's data, a workbook to verify, or a student's copy."""
