"""The one source of rows: CSV, workbooks, numpy's files, JSON, and what programs print."""
