"""Opens PDFs, XLS and ODS workbooks, web pages and Markdown as pages of cells.

It runs in a process of its own (see `sheet/isolated.py`), and imports no Django, so that it starts quickly.
"""
