import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.events import KNOCKOUT, LEAGUE
from tournament.services.example import RESULTS

GROUPS = {"format": "league", "groups": 2, "advance": 1}
SWISS = {"format": "swiss", "rounds": 3, "advance": 2}
TABLES = {"format": "tables", "seats": 3, "rounds": 4, "advance": 3}


def by_seed(match, game):
    """Scores by which the best seed wins."""
    seeds = [int(name[1:]) for name in match["players"]]
    return seeds if game == "ikki" else [20 - seed for seed in seeds]


@pytest.mark.parametrize(
    ("game", "players", "stages", "played"),
    [
        ("moemoe", 4, [LEAGUE], 6),
        ("moemoe", 6, [GROUPS, KNOCKOUT], 7),
        ("moemoe", 5, [KNOCKOUT], 4),
        ("moemoe", 5, [{"format": "double_elimination"}], 8),
        ("moemoe", 7, [SWISS, KNOCKOUT], 10),
        ("ikki", 6, [GROUPS, KNOCKOUT], 7),
        ("ikki", 9, [TABLES, {"format": "tables"}], 13),
    ],
    ids=["league", "groups", "knockout", "double elimination", "swiss", "ikki groups", "ikki tables"],
)
def test_an_event_runs_to_its_champion_through_the_api_alone(api, anyone, game, players, stages, played):
    event = api.create(players, *stages, game=game)
    assert api.ready()
    while event["champion"] is None:
        if ready := api.ready():
            for match in ready:
                api.result(match, by_seed(match, game))
        elif event["awaiting"]:
            tie = event["awaiting"][0]
            api.post(f"/stages/{tie['stage']}/lots", order=sorted(tie["players"]))
        else:
            api.post("/rounds", expect=201)
        event = anyone.get()

    statuses = [match["status"] for match in anyone.get("/matches")]
    assert (event["champion"], statuses.count("finished")) == ("P1", played)
    assert set(statuses) <= {"finished", "bye"}
    first, second, *_ = [row for row in anyone.get("/standings") if row["stage"] == len(stages)]
    assert (first["player"], first["rank"], second["rank"]) == ("P1", 1, 2)


def test_the_2002_groups_give_the_rows_of_the_standings_command(api, tmp_path):
    # In this order, snake seeding makes the groups of 2002.
    api.create(["河上小鉄", "すけぞー", "かいと", "及川", "もきー", "しゅにん", "ますべ", "緋山"], GROUPS, KNOCKOUT)
    lines = ["group,player1,player2,score1,score2"]
    for scores in RESULTS:
        lines.append(",".join([api.play(**scores)["group"], *scores, *map(str, scores.values())]))
    assert api.match("河上小鉄", "及川")["status"] == "ready"
    api.post("/stages/1/cancel", from_round=1)

    (file := tmp_path / "results.csv").write_text("\n".join(lines), encoding="utf-8")
    call_command("standings", str(file), format="json", stdout=(printed := StringIO()))
    assert api.get("/standings")[:8] == [{"stage": 1, **row} for row in json.loads(printed.getvalue())]
    assert [match["players"] for match in api.ready()] == [["河上小鉄", "すけぞー"]]


def test_a_dead_tie_is_announced_and_settled_by_a_lot(api):
    api.create("ABC", LEAGUE)
    for scores in ({"A": 5, "B": 5}, {"A": 6, "C": 0}, {"B": 6, "C": 0}):
        api.play(**scores)
    assert api.get()["awaiting"] == [{"ruling": "lots", "stage": 1, "group": "A", "players": ["A", "B"]}]
    api.post("/stages/1/lots", 409, order=["C", "A"])
    api.post("/stages/1/lots", 422, order=["Z", "A"])
    event = api.post("/stages/1/lots", order=["B", "A"], method="play_off")
    assert (event["champion"], event["awaiting"]) == ("B", [])


def test_a_tie_among_the_best_runners_up_is_settled_the_same_way(api):
    api.create("ABCD", GROUPS | {"wildcards": 1}, KNOCKOUT)
    api.play(A=5, D=1)
    api.play(B=5, C=1)
    assert api.get()["awaiting"] == [{"ruling": "lots", "stage": 1, "group": None, "players": ["D", "C"]}]
    api.post("/stages/1/lots", order=["C", "D"])
    assert [sorted(match["players"]) for match in api.ready()] in ([["A", "C"]], [["B", "C"]])


def test_cancelled_rounds_can_be_restored_or_the_uneven_table_accepted(api):
    api.create("ABC", LEAGUE)
    api.play(A=5, B=1)
    assert api.post("/stages/1/cancel", from_round=2)["awaiting"][0]["ruling"] == "accept"
    assert api.post("/stages/1/restore")["awaiting"] == []
    assert len(api.ready()) == 2
    api.post("/stages/1/cancel", from_round=2, group="A")
    assert api.post("/stages/1/accept", group="A")["champion"] == "A"


def test_a_round_is_not_paired_until_the_last_is_over_nor_after_the_final_one(api):
    api.create(4, {"format": "swiss", "rounds": 2})
    assert "not over" in api.post("/rounds", 409)["detail"]
    for match in api.ready():
        api.result(match, [2, 1])
    paired = api.post("/rounds", 201)
    assert (paired["round"], paired["matches"]) == (2, api.ready())
    for match in paired["matches"]:
        api.result(match, [2, 1])
    assert api.post("/rounds", 409)["detail"] == "Every round has been played."


def test_only_a_swiss_has_rounds_to_pair(api):
    api.create(4, LEAGUE)
    assert "no Swiss stage" in api.post("/rounds", 409)["detail"]


def test_players_are_added_renamed_and_removed_before_play_and_withdrawn_after(api):
    api.create("AB", LEAGUE)
    assert [player["number"] for player in api.post("/players", 201, players=["C", "D"])] == [3, 4]
    assert "already" in api.post("/players", 409, players=["C"])["detail"]
    api.send("PATCH", "/cup/players/3", {"name": "髙橋①", "seed": 1})
    api.send("DELETE", "/cup/players/4", expect=204)
    assert [player["name"] for player in api.get("/players")] == ["髙橋①", "A", "B"]

    api.play(A=5, B=1)
    api.send("DELETE", "/cup/players/2", expect=409)
    assert api.post("/players/2/withdraw", reason="Last train")["status"] == "withdrawn"
    assert api.match("B", "髙橋①")["ending"] == "forfeit"
    assert api.post("/players/2/reinstate")["status"] == "active"
    assert api.match("B", "髙橋①")["status"] == "ready"
