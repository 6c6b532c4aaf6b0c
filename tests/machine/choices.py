"""What Hypothesis chooses for the actors. Few values, so that ties and identical entries are common."""

from dataclasses import dataclass

from hypothesis import strategies as st

from tests.machine.model.games import YAKU


@dataclass(frozen=True)
class Deal:
    """What happened at a table, in a form that suits whatever entry is due there."""

    winner: int = 0
    size: int = 0
    is_level: bool = False

    def told_as(self, kind, state):
        seat = self.winner % 2
        match kind:
            case "dealer":
                return seat
            case "hand":
                return (None, None) if self.is_level else (seat, list(YAKU)[self.size])
            case "totals":
                high = 2 + 3 * self.size
                return (1, 1) if self.is_level else (1, high) if seat else (high, 1)
            case "scores":
                due = state.due_to_play
                lowest = {due[self.winner % len(due)], due[(self.winner + self.is_level) % len(due)]}
                rows = {seat: 6 * self.size + (0 if seat in lowest else 10 + 5 * seat) for seat in due}
                return tuple(rows.get(seat) for seat in state.seats)
            case "forfeit":
                return (0, 1) if self.is_level else (self.winner % len(state.scores),)


@dataclass(frozen=True)
class Answers:
    """What a person will say if they are asked."""

    # To another phone's account: keep, replace or add.
    clash: str = "keep"
    # To a confirming page: go ahead, keep or leave.
    preview: str = "go ahead"
    # They choose now, and the answer is sent some steps later.
    are_late: bool = False


def pick(options, which):
    return options[which % len(options)]


seldom = st.sampled_from([False, False, False, True])
whiches = st.integers(0, 11)
deals = st.builds(Deal, st.integers(0, 2), st.integers(0, 2), seldom)
answers = st.builds(
    Answers,
    st.sampled_from(["keep", "replace", "replace", "add"]),
    st.sampled_from(["go ahead", "go ahead", "keep", "keep", "leave"]),
    seldom,
)
