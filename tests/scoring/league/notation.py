from scoring.league import Meeting, Scheme, rank


def meetings(text):
    """Reads "A-B 5-4, B-C 0-0"; the higher score wins."""
    found = []
    for item in text.split(","):
        names, result = item.split()
        scores = tuple(int(score) for score in result.split("-"))
        places = tuple(1 + sum(other > score for other in scores) for score in scores)
        found.append(Meeting(tuple(names.split("-")), scores, places))
    return found


def table_of(text, *tiebreaks, **options):
    played = meetings(text)
    players = sorted({player for meeting in played for player in meeting.players})
    return rank(players, played, Scheme(tiebreaks=tiebreaks or ("difference",)), **options)


def ranks(table):
    return " ".join(f"{row.rank}{row.player}" for row in table.rows)


def column(table, name):
    return {row.player: row.values[name] if name in row.values else getattr(row, name) for row in table.rows}
