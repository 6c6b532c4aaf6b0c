from tournament.models import series, signup, timing, tokens  # noqa: F401
from tournament.models.accounts import Attempt, Invitation
from tournament.models.events import Change, Milestone, Player, Tournament
from tournament.models.matches import Match, Seat
from tournament.models.places import Occupant, Place, Vacancy
from tournament.models.referees import RefereeLink
from tournament.models.rulings import Adjustment, Lot
from tournament.models.stages import Group, Slot, Stage

__all__ = [
    "Adjustment",
    "Attempt",
    "Change",
    "Group",
    "Invitation",
    "Lot",
    "Match",
    "Milestone",
    "Occupant",
    "Place",
    "Player",
    "RefereeLink",
    "Seat",
    "Slot",
    "Stage",
    "Tournament",
    "Vacancy",
]
