from games.registry import GAMES
from scoring.models import Sheet
from scoring.writing import Draft, first_entry


def test_a_first_entry_is_headed_and_added_up_without_the_database():
    sheet = Sheet(game="ikki", rules=GAMES["ikki"].read_rules({}), seats=2)
    entry = first_entry(sheet, Draft("scores", {"plays": [{"score": 10}, {"score": 12}]}, sheet.version), "Ref")
    assert (entry.number, entry.heading, entry.author) == (1, "game:1", "Ref")
    assert (sheet.scores, sheet.places, sheet.version) == ([10, 12], [1, 2], entry.uuid)
