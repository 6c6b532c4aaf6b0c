from tournament.announcement.models import Answer, Question
from tournament.models.accounts import Attempt, Invitation
from tournament.models.events import Change, Milestone, Player, Tournament
from tournament.models.matches import Match, Removal, Seat
from tournament.models.places import Occupant, Place, Vacancy
from tournament.models.referees import RefereeLink
from tournament.models.rulings import Adjustment, Lot
from tournament.models.series import Series
from tournament.models.signup import Registration, SignUp
from tournament.models.sit_outs import SitOut
from tournament.models.stages import Group, Slot, Stage
from tournament.models.submissions import Submission
from tournament.models.timing import Absence, Clock, Period, Schedule, Sitting
from tournament.models.tokens import ApiToken
from tournament.own_page.models import Attestation, CalledOff, HelpRequest, Notice, PlayerLink
from tournament.people.models import Identity, Person
from tournament.pictures.models import Picture
from tournament.play.models.live import Heartbeat, LiveMatch
from tournament.play.models.practice import Guest, PracticeClosure, PracticeGame
from tournament.report.models import Commentary, Photo

__all__ = [
    "Absence",
    "Adjustment",
    "Answer",
    "ApiToken",
    "Attempt",
    "Attestation",
    "CalledOff",
    "Change",
    "Clock",
    "Commentary",
    "Group",
    "Guest",
    "Heartbeat",
    "HelpRequest",
    "Identity",
    "Invitation",
    "LiveMatch",
    "Lot",
    "Match",
    "Milestone",
    "Notice",
    "Occupant",
    "Period",
    "Person",
    "Photo",
    "Picture",
    "Place",
    "Player",
    "PlayerLink",
    "PracticeClosure",
    "PracticeGame",
    "Question",
    "RefereeLink",
    "Registration",
    "Removal",
    "Schedule",
    "Seat",
    "Series",
    "SignUp",
    "SitOut",
    "Sitting",
    "Slot",
    "Stage",
    "Submission",
    "Tournament",
    "Vacancy",
]
