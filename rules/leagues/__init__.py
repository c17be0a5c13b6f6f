"""League points: the formula language, an event's points, and a season's standings."""
