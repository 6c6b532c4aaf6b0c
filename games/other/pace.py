from games.pace import Pace

PACE = Pace(minutes_per_hand=20)
