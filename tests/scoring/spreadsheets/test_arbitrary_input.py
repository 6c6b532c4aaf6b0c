from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.spreadsheets import Unreadable, read_results
from scoring.spreadsheets.players import PLAYER_LIST, Lengths, read_players
from scoring.spreadsheets.survey import survey
from scoring.spreadsheets.wording import describe
from tests.scoring.spreadsheets.samples import CHAMPIONSHIP, HEADER, PLAIN_ROWS, xlsx

SOUND_FILES = [*(CHAMPIONSHIP.encode(name) for name in ("utf-8", "cp932", "utf-16")), xlsx(results=PLAIN_ROWS)]
HEADERS = [HEADER, "match,player,score,place\n", "group,round,player1,player2,score1,score2,place1,place2\n"]


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(SOUND_FILES))
    start = len(data) * draw(st.integers(0, 1000)) // 1000
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 4)) :]


@st.composite
def careless_tables(draw):
    header = draw(st.sampled_from(HEADERS))
    cells = st.sampled_from(["", "0", "1", "2", "A", "-1", "9e99", "１"]) | st.text(max_size=3)
    rows = draw(st.lists(st.lists(cells, min_size=3, max_size=header.count(",") + 1), max_size=4))
    return header + "\n".join(",".join(row) for row in rows)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.binary() | st.binary().map(HEADER.encode().__add__) | damaged_files() | careless_tables())
def test_any_input_gives_matches_or_a_sentence(source):
    try:
        results = read_results(source)
    except Unreadable as error:
        problems = [error]
    else:
        problems = results.notices
        assert all((match.meeting() is None) == (match.scores is None) for match in results.matches)
    assert all(describe(problem).endswith(".") for problem in problems)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.binary() | st.binary().map(b"name,seed,group\n".__add__) | damaged_files() | careless_tables())
def test_any_input_gives_a_list_of_distinct_players_or_a_sentence(source):
    try:
        found = survey(source, [PLAYER_LIST])
        listed = read_players(source, Lengths(), found.choices)
    except Unreadable as error:
        problems = [error]
    else:
        problems = [*found.notices, *listed.notices]
        assert len({player.name for player in listed.players}) == len(listed.players) > 0
    assert all(describe(problem).endswith(".") for problem in problems)
