"""What guests see away from play: the schedule, results and their own reservations."""
