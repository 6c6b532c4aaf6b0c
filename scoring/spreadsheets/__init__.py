"""CSV, TSV, xlsx and pasted cells, read as people really save them. Only `wording` knows Django."""

from scoring.spreadsheets.columns import Column, Shape
from scoring.spreadsheets.grid import Choices, Grid
from scoring.spreadsheets.match import Result
from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.record import Record
from scoring.spreadsheets.results import Results, read_results
from scoring.spreadsheets.sheet import Sheet, read_sheet
from scoring.spreadsheets.sources import read_grids
from scoring.spreadsheets.writer import csv_file, csv_text, xlsx_file

__all__ = [
    "Choices",
    "Column",
    "Grid",
    "Notice",
    "Record",
    "Result",
    "Results",
    "Shape",
    "Sheet",
    "Unreadable",
    "csv_file",
    "csv_text",
    "read_grids",
    "read_results",
    "read_sheet",
    "xlsx_file",
]
