"""How often the higher rating wins, beside Elo, on international football.

    python -m benchmarks.ratings PATH/results.csv [--years 1975 1985]

The file is results.csv from github.com/martj42/international_results (CC0). For each year, the eight before it are
rated by the `ratings` command, which sees only the teams and scores. Drawn matches and unrated teams are left out.
"""

import argparse
import csv
import io
import json
import os
import tempfile
import time
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

import django
from django.core.management import call_command

YEARS = (1965, 1975, 1985, 1995, 2005, 2015, 2025)
YEARS_RATED = 8
ELO_K = 32
LEAST_GAIN = 1.0
TIMED_MATCHES = 50_000
MOST_SECONDS = 10


def read(path):
    """Each match as its year, its teams and their scores."""
    with path.open(encoding="utf-8", newline="") as file:
        return [
            (int(row["date"][:4]), row["home_team"], row["away_team"], int(row["home_score"]), int(row["away_score"]))
            for row in csv.DictReader(file)
            if row["home_score"].isdigit()
        ]


def ours(matches):
    with tempfile.TemporaryDirectory() as folder:
        path, printed = Path(folder, "results.csv"), io.StringIO()
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("player1", "player2", "score1", "score2"), *(each[1:] for each in matches)])
        call_command("ratings", str(path), format="json", stdout=printed, stderr=io.StringIO())
    return {row["player"]: row["rating"] for row in json.loads(printed.getvalue())}


def elo(matches):
    ratings = defaultdict(lambda: 1500.0)
    for _year, home, away, scored, conceded in matches:
        expected = 1 / (1 + 10 ** ((ratings[away] - ratings[home]) / 400))
        change = ELO_K * ((0.5 if scored == conceded else scored > conceded) - expected)
        ratings[home] += change
        ratings[away] -= change
    return dict(ratings)


def picks(ratings, matches):
    """For each decided match of rated teams, 1 if the higher rating won. Equal ratings get a half."""
    return [
        0.5 if ratings[home] == ratings[away] else (ratings[home] > ratings[away]) == (scored > conceded)
        for _year, home, away, scored, conceded in matches
        if scored != conceded and home in ratings and away in ratings
    ]


def compare(matches, year):
    """Prints the year's line, and gives the percentages for Elo and for ours."""
    past = [match for match in matches if year - YEARS_RATED <= match[0] < year]
    coming = [match for match in matches if match[0] == year]
    by_elo, by_ours = picks(elo(past), coming), picks(ours(past), coming)
    print(f"{year}  {len(by_ours):7}  {mean(by_elo):6.1%}  {mean(by_ours):6.1%}")
    return 100 * mean(by_elo), 100 * mean(by_ours)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("--years", type=int, nargs="+", default=YEARS)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    django.setup()

    matches = read(options.results)
    print("year  matches     Elo    ours")
    by_elo, by_ours = map(mean, zip(*(compare(matches, year) for year in options.years), strict=True))
    print(f"mean: Elo {by_elo:.1f}%, ours {by_ours:.1f}%, {by_ours - by_elo:+.1f} points (target: {LEAST_GAIN:+.1f})")

    started = time.process_time()
    ours(islice(cycle(matches), TIMED_MATCHES))
    seconds = time.process_time() - started
    print(f"{TIMED_MATCHES:,} matches, from file to output: {seconds:.1f} s of CPU (target: {MOST_SECONDS})")
    raise SystemExit(by_ours - by_elo < LEAST_GAIN or seconds > MOST_SECONDS)


if __name__ == "__main__":
    main()
