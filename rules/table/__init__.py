"""One table: its seats, its hands, and where the button and blinds go."""
