"""Will it finish in time? Plain Python over minutes: nothing here knows the database, the clock or which game it is."""
