"""The reader's errors and notices as sentences in the active language."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.record import CONTROL_CHARACTER

LONGEST_QUOTE = 60

SENTENCES = {
    # The file as a whole
    "empty": _("The file is empty."),
    "too_large": _("The file is larger than %(megabytes)s MB."),
    "too_many_cells": _("The file has more than %(rows)s rows or %(cells)s cells."),
    "workbook_too_large": _("The workbook holds too much data or formatting. Save just the sheet you need as CSV."),
    "not_a_workbook": _("This is not a readable xlsx workbook. Save it again as xlsx or CSV, without a password."),
    "json": _("This is a JSON file. Use xlsx or CSV here."),
    "unknown_worksheet": _("There is no worksheet called “%(text)s”. The workbook has: %(names)s."),
    "unknown_encoding": _("“%(text)s” is not a known encoding. Try utf-8, cp932 or cp1252."),
    "wrong_encoding": _("The text cannot be read as %(encoding)s. Choose the file's encoding, or save it as UTF-8."),
    "no_plausible_encoding": _(
        "The file does not read as text in UTF-8, CP932 or Windows-1252. Choose its encoding, or save it as UTF-8 CSV."
    ),
    "unknown_delimiter": _("Cells must be separated by commas, semicolons or tabs."),
    "broken_quotes": _("A quotation mark is not closed, or text follows the closing one."),
    # Headings
    "no_header": _("No row of headings was found. Add one above the data, with: %(names)s."),
    "missing_columns": _("These columns are missing: %(names)s."),
    "missing_columns_or": _(
        "These columns are missing: %(names)s. Or, if each row is a whole match, use the headings: %(usual)s."
    ),
    "missing_columns_turned": _(
        "These columns are missing: %(names)s. A score with no side in its heading is read only if player 1 stands to "
        "the left of player 2."
    ),
    "repeated_heading": _("More than one column is headed “%(text)s”. Give each its own heading."),
    "several_likely": _("More than one column could be meant: %(names)s. Say which to read."),
    "unknown_heading": _("No column is headed “%(text)s”. The headings are: %(names)s."),
    "mixed_layouts": _("No layout has all of these columns: %(names)s."),
    "column_chosen_twice": _("The same column is chosen for two things."),
    "no_rows": _("There is nothing below the headings."),
    "more_cells_than_headings": _(
        "There are more cells than headings. Put quotation marks around any text that holds the separator."
    ),
    # Cells
    "empty_cell": _(
        "%(column)s is empty. Fill it in, without merging cells, or delete the row if it only holds totals or notes."
    ),
    "uncalculated": _(
        "%(column)s is a formula with no saved value. Open the file in a spreadsheet program and save it again."
    ),
    "spreadsheet_error": _("%(column)s holds the spreadsheet error %(text)s."),
    "date": _("%(column)s has become a date, “%(text)s”. Format the column as text and type the value again."),
    "long_name": _("%(column)s is longer than %(most)s characters."),
    "control_character": _("%(column)s holds a line break or a control character: “%(text)s”."),
    "not_whole": _("%(column)s must be a plain whole number, not “%(text)s”."),
    "negative": _("%(column)s is %(text)s, but cannot be negative."),
    "out_of_range": _("%(column)s is %(text)s, but must be from %(least)s to %(most)s."),
    # Results
    "no_matches": _("The file lists no matches."),
    "score_missing": _("%(column)s is missing. Give every score of the match, or none if it has not been played."),
    "plays_themselves": _("“%(text)s” appears twice in one match, and cannot play against themselves."),
    "no_opponent": _(
        "“%(text)s” has a score but no opponent. Check the other player or the match number. For a bye, give 1 in a "
        "place column."
    ),
    "too_many_seats": _("This match has more than %(most)s players. Give each match its own number."),
    "nobody_first": _("Nobody in this match has place 1."),
    "not_a_scoreline": _("%(column)s must hold both scores, such as 21-4, not “%(text)s”."),
    "dash_or_minus": _("%(column)s is “%(text)s”, where the dash could be a minus sign. Write it like 5-3 or 5:-3."),
    "mark_disagrees": _("%(column)s is “%(text)s”, whose mark does not agree with its scores."),
    "winner_lost": _("“%(text)s” is named as the winner, but has the worse result. Correct the names or the scores."),
    "winner_without_scores": _("“%(text)s” is named as the winner, but the scores are missing."),
    "too_many_matches": _("The file has more than %(most)s matches."),
    # Cross-tables
    "no_cross_table": _(
        "No cross-table was found. It needs the same players down the side and across the top, and at least one result."
    ),
    "too_many_rows_below": _("There are %(most)s or more other rows below the cross-table. Delete them."),
    "halves_disagree": _(
        "%(column)s says “%(text)s”, but %(other)s in row %(other_row)s says “%(other_text)s” of the same match. "
        "Correct one of them. Each gives the score of its own row first."
    ),
    "row_without_column": _(
        "“%(text)s” has results, but no column of its own. Spell the name as it is across the top, or delete the row."
    ),
    "column_without_row": _(
        "The column “%(text)s” has results, but no row. Spell the name as it is down the side, or delete the column."
    ),
    # Players
    "repeated_name": _("“%(text)s” is also in row %(first_row)s. Add something that tells the two apart."),
    # Notices
    "headless": _("No row of headings was found, so every row is read. If there is one, give its number."),
    "unknown_headings": _("Row %(header_row)s was taken for the headings. If the file has none, give 0."),
    "encoding_taken": _("The file was read as %(taken)s. If names look wrong, choose another encoding."),
    "scores_taken": _("The column “%(text)s” was read as both players' scores."),
    "bye": _("“%(text)s” is not a player, so “%(player)s” has a bye."),
    "empty_seat": _("“%(text)s” was read as an empty seat."),
    "player_called_bye": _("“%(text)s” outscores an opponent, so it was read as a player's name and not as a bye."),
    "level_winner": _(
        "“%(text)s” is named as the winner, but the scores are level. It is a draw, unless the match needs a winner."
    ),
    "marks_only": _("Results that have a mark but no scores were read as 0-0, with the winner as marked."),
    "outside_the_table": _("Left out, as it is not part of the cross-table."),
    "column_not_read": _("The column “%(text)s” was not read, as no row has that name."),
    "numbered_list": _("The numbers before the names were left out."),
    "other_worksheets": _("Only the worksheet “%(text)s” was read, and not: %(names)s."),
    "title": _("The headings are in row %(header_row)s, and what stands above them was not read."),
    "no_name": _("Left out, as it has no name."),
    "annulled": _("Left out, as the match was annulled."),
    "not_a_match": _("Left out, as it has no score and fewer than two players."),
    "repeated_match": _("This looks like the match in row %(first_row)s again. Both were counted."),
    "similar_names": _("“%(text)s” and “%(other)s” look alike, but were kept apart."),
}


def describe(problem: Unreadable | Notice) -> str:
    """Plain text, which quotes the file: a page must escape it."""
    sentence = SENTENCES[problem.code] % {name: _shown(value) for name, value in problem.values.items()}
    if row := problem.values.get("row"):
        return gettext("Row %(row)s: %(sentence)s") % {"row": row, "sentence": sentence}
    return sentence


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    text = str(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    # Spelt out, so that they can be seen and cannot drive a terminal.
    return CONTROL_CHARACTER.sub(lambda found: ascii(found[0]).strip("'"), text)
