"""What happens at the tables and on the floor during play."""
