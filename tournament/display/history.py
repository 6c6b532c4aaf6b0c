"""An event's history in words."""

from collections import defaultdict

from django.utils.translation import gettext_lazy as _

from scoring.wording import Words
from tournament.models import Change, Tournament

ACTIONS: Words = {
    "event_created": _("Created the event"),
    "event_copied": _("Copied the settings of “%(name)s”"),
    "event_changed": _("Changed the event's settings"),
    "report_written": _("Edited the report: %(subject)s"),
    "rules_changed": _("Changed the house rules"),
    "equipment_set": _("Entered the card list"),
    "equipment_reset": _("Went back to the default card list"),
    "organisers_changed": _("Set the organisers: %(names)s"),
    "players_added": _("Added %(names)s"),
    "players_imported": _("Imported players from a spreadsheet: %(count)s added or changed"),
    "results_imported": _("Imported results from a spreadsheet: %(count)s"),
    "event_picture_changed": _("Changed the event's picture"),
    "signup_changed": _("Changed the sign-up form"),
    "signup_question_added": _("Added the sign-up question “%(label)s”"),
    "signup_question_changed": _("Changed the sign-up question “%(label)s”"),
    "signup_question_removed": _("Removed the sign-up question “%(label)s”"),
    "signup_paid": _("Marked %(name)s as paid"),
    "signup_unpaid": _("Marked %(name)s as not paid"),
    "signed_up": _("%(name)s signed up"),
    "signup_cancelled": _("Cancelled the sign-up of %(name)s"),
    "checked_in": _("Checked in %(name)s"),
    "checked_out": _("Took back the check-in of %(name)s"),
    "all_checked_in": _("Checked in all who have a place"),
    "drawn_from_present": _("Made the draw from the %(count)s present"),
    "player_edited": _("Edited %(before)s, now %(name)s"),
    "player_seeded": _("Made %(name)s seed %(seed)s"),
    "player_removed": _("Removed %(name)s"),
    "stage_added": _("Added “%(stage)s”"),
    "stage_changed": _("Changed “%(stage)s”"),
    "stage_removed": _("Removed “%(stage)s”"),
    "drawn_random": _("Drew the groups at random, with seed %(seed)s"),
    "drawn_seeded": _("Filled the groups by seed"),
    "drawn_by_hand": _("Filled the groups by hand"),
    "groups_renamed": _("Renamed the groups of “%(stage)s”"),
    "draw_fixed": _("Fixed the draw"),
    "draw_freed": _("Made the draw provisional again"),
    "reseating_seen": _("%(players)s: checked who is at the table"),
    "latecomers_paired": _("Paired %(players)s in round %(round)s"),
    "entry": _("%(players)s: %(kind)s"),
    "rounds_cancelled": _("Cancelled “%(where)s” from round %(round)s"),
    "matches_restored": _("Restored the cancelled matches of “%(stage)s”"),
    "uneven_accepted": _("Let the table of “%(group)s” stand"),
    "lot_recorded": _("Settled a tie in “%(group)s”: %(names)s"),
    "lots_withdrawn": _("Withdrew the lots of “%(group)s”"),
    "restructured": _("Chose the stages again"),
    "player_withdrawn": _("%(name)s withdrew. %(reason)s"),
    "player_disqualified": _("Disqualified %(name)s. %(reason)s"),
    "player_reinstated": _("Brought back %(name)s"),
    "player_replaced": _("%(name)s took the place of %(before)s"),
    "points_adjusted": _("Gave %(name)s %(what)s"),
    "adjustment_removed": _("Took back from %(name)s: %(what)s"),
    "round_proposed": _("Previewed round %(round)s"),
    "round_paired": _("Published round %(round)s"),
    "round_taken_back": _("Took back round %(round)s"),
    "players_swapped": _("Swapped %(names)s in round %(round)s"),
    "result_confirmed": _("%(players)s: confirmed the result"),
    "kept_replayed": _("Seated everyone by the corrected results"),
    "hall_changed": _("Changed the hall's hours or tables"),
    "timetable_changed": _("Changed the timetable or the breaks"),
    "timetable_withdrawn": _("Withdrew the timetable"),
    "started_late": _("Shifted the start by %(minutes)s minutes"),
    "match_moved": _("Moved %(players)s to table %(table)s"),
    "player_away": _("%(name)s is away until %(time)s"),
    "player_back": _("%(name)s is back"),
    "play_dealt": _("%(players)s: the site dealt the cards"),
    "play_no_show": _("%(players)s: %(names)s did not come"),
    "play_timed_out": _("%(players)s: %(names)s ran out of time"),
    "play_started": _("Opened “%(stage)s” for play on the site"),
    "play_paused": _("Paused %(what)s"),
    "play_resumed": _("Resumed %(what)s"),
    "clock_started": _("Started the clock for %(minutes)s minutes"),
    "clock_paused": _("Paused the clock"),
    "clock_resumed": _("Resumed the clock"),
    "clock_cleared": _("Cleared the clock"),
    "clock_extended": _("Gave %(players)s %(minutes)s more minutes"),
    "link_given": _("Made a private link for %(name)s"),
    "link_renewed": _("Renewed the private link of %(name)s"),
    "link_issued": _("Made a referee's link for “%(scope)s”"),
    "link_revoked": _("Revoked a referee's link for “%(scope)s”"),
}


def tell(change: Change, event: Tournament) -> str:
    details = defaultdict(str, change.details)
    if form := event.scorer.forms.get(details["kind"]):
        details["kind"] = str(form.logged_as or form.title)
    if details["score"]:
        details["kind"] += f" → {details['score']}"
    return str(ACTIONS.get(change.action, change.action)) % details
